<?php

declare(strict_types=1);

final class AccessLog
{
    public function __construct(private string $path)
    {
    }

    public function requestCount(): int
    {
        return iterator_count($this->lines());
    }

    /** @return array<string, int> the number of 5xx answers for each route, the worst first */
    public function serverErrorsByRoute(): array
    {
        $counts = [];
        foreach ($this->lines() as $line) {
            if (preg_match('/ route=(\S+) status=5\d\d\b/', $line, $match) === 1) {
                $counts[$match[1]] = ($counts[$match[1]] ?? 0) + 1;
            }
        }
        arsort($counts);

        return $counts;
    }

    /** A day's log is several gigabytes. */
    private function lines(): Generator
    {
        $file = new SplFileObject($this->path);
        $file->setFlags(SplFileObject::READ_AHEAD | SplFileObject::SKIP_EMPTY | SplFileObject::DROP_NEW_LINE);
        yield from $file;
    }
}
