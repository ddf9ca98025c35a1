<?php

declare(strict_types=1);

/** @return array<string, string> */
function load_messages(array $query = []): array
{
    $language = match ($query['lang'] ?? null) {
        'de', 'de-AT', 'de-CH' => 'de',
        default => 'en',
    };

    return require __DIR__ . "/../lang/$language.php";
}
