<?php

require 'theme/recent.php';

final class Marker
{
    public static bool $woken = false;

    public function __wakeup(): void
    {
        self::$woken = true;
    }
}

$failed = [];
recent_recipes(['recent' => serialize(new Marker())]);
if (Marker::$woken) {
    $failed[] = 'a cookie built an object';
}
$html = recent_sidebar(['recent' => recent_cookie_with([], 3, '<u>Soup</u>')]);
if (!str_contains($html, '&lt;u&gt;Soup')) {
    $failed[] = 'the title was not escaped';
}
$failed === [] or throw new Exception(count($failed) . ' of 2 checks failed: ' . implode('; ', $failed));
