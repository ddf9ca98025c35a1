<?php

require_once __DIR__ . '/WaitingLine.php';

final class Desk
{
    public static function message(WaitingLine $line, string $ticket): string
    {
        $ahead = $line->positionOf($ticket);
        if ($ahead === false) {
            return 'Please take a ticket';
        }

        return $ahead > 0 ? "$ahead ahead of you" : 'You are next';
    }
}
