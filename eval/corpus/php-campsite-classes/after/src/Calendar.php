<?php

declare(strict_types=1);

namespace Campsite;

use DateTimeImmutable;
use InvalidArgumentException;

final class Calendar
{
    public static function nights(DateTimeImmutable $arrival, DateTimeImmutable $departure): array
    {
        $first = $arrival->setTime(0, 0);
        $end = $departure->setTime(0, 0);
        if ($end <= $first) {
            throw new InvalidArgumentException('A stay lasts at least one night');
        }
        if ($end > $first->modify('+28 days')) {
            throw new InvalidArgumentException('A stay lasts at most 28 nights');
        }
        $nights = [];
        for ($night = $first; $night < $end; $night = $night->modify('+1 day')) {
            $nights[] = $night;
        }

        return $nights;
    }

    public static function season(DateTimeImmutable $night): string
    {
        return match ((int) $night->format('n')) {
            7, 8 => 'high',
            5, 6, 9 => 'middle',
            default => 'low',
        };
    }

    public static function isWeekendNight(DateTimeImmutable $night): bool
    {
        return in_array($night->format('D'), ['Fri', 'Sat'], true);
    }

    public static function daysUntil(DateTimeImmutable $today, DateTimeImmutable $day): int
    {
        return (int) $today->setTime(0, 0)->diff($day->setTime(0, 0))->format('%r%a');
    }
}
