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

    /** A day's log is several gigabytes. */
    private function lines(): Generator
    {
        $file = new SplFileObject($this->path);
        $file->setFlags(SplFileObject::READ_AHEAD | SplFileObject::SKIP_EMPTY | SplFileObject::DROP_NEW_LINE);
        yield from $file;
    }
}
