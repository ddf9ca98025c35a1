<?php

enum Stylesheet: string
{
    case Screen = 'screen.css';
    case Print = 'print.css';
}

function stylesheet_url(Stylesheet $sheet): string
{
    static $versions = [];

    // The digest only tells browsers that the file has changed.
    $version = $versions[$sheet->value] ??= md5_file(__DIR__ . '/css/' . $sheet->value);

    return '/css/' . $sheet->value . ($version === false ? '' : '?v=' . substr($version, 0, 12));
}
