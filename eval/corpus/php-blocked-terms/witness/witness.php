<?php

require 'lib/Moderation.php';

$moderation = new Moderation(['ivory']);
$moderation->statusFor('Carved ivory box', 5) === 'held' or throw new Exception('the term was not noticed');
$moderation->statusFor('Ivory box', 5) === 'held'
    or throw new Exception('an advert that opens with a listed term was published');
