<?php

declare(strict_types=1);

namespace Portal;

final class HelpCentre
{
    public function __construct(private string $contentDir)
    {
    }

    /** Visitors may read content/help. The staff's pages are in content/help-internal. */
    public function page(string $requested): ?string
    {
        $root = realpath($this->contentDir . '/help');
        if ($root === false || str_contains($requested, "\0")) {
            return null;
        }
        $file = realpath("$root/$requested.md");
        if ($file === false || !str_starts_with($file, $root)) {
            return null;
        }

        return is_file($file) ? file_get_contents($file) : null;
    }
}
