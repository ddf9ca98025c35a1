<?php

require 'src/AccessLog.php';

for ($block = 0; $block < 100; $block++) {
    file_put_contents('access.log', str_repeat("12:00:00 route=/cart status=502 ms=12\n", 1000), FILE_APPEND);
}
ini_set('memory_limit', '4M');
(new AccessLog('access.log'))->serverErrorsByRoute() === ['/cart' => 100000] or throw new Exception('the counts are wrong');
