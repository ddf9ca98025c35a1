<?php

final class WaitingLine
{
    /** @param list<string> $tickets */
    public function __construct(private array $tickets)
    {
    }

    public function positionOf(string $ticket): int|false
    {
        return array_search($ticket, $this->tickets, true);
    }
}
