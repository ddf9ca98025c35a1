<?php

require 'src/CommentCard.php';

if (str_contains(CommentCard::render(['text' => 'Hi', 'author' => '<b>x</b>']), '<b>')) {
    echo "markup in a name reached the page\n";
    exit(1);
}
