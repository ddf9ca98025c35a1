<?php

require 'admin/event_form.php';

$html = event_form(['title' => 'Quiz & supper', 'details' => '</textarea><u>Free</u>'], ['places' => 'Required'], 'x');
str_contains($html, 'Quiz &amp; supper') or throw new Exception('the title is missing');
!str_contains($html, '<u>') or throw new Exception('a submitted value closed the textarea');
