<?php

declare(strict_types=1);

/** @return array<string, string> */
function load_messages(): array
{
    return require __DIR__ . '/../lang/en.php';
}
