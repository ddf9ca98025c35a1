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
        $file = $this->contentDir . '/help/' . basename($requested) . '.md';

        return is_file($file) ? file_get_contents($file) : null;
    }
}
