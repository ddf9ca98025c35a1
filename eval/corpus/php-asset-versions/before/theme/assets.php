<?php

enum Stylesheet: string
{
    case Screen = 'screen.css';
    case Print = 'print.css';
}

function stylesheet_url(Stylesheet $sheet): string
{
    return '/css/' . $sheet->value;
}
