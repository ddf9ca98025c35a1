<?php

declare(strict_types=1);

namespace Academy;

final class Calendar
{
    /** @return list<\DateTimeInterface> $count dates, the first of them a week after $start */
    public static function weekly(\DateTime $start, int $count): array
    {
        $dates = [];
        $origin = \DateTimeImmutable::createFromMutable($start);
        for ($week = 1; $week <= $count; $week++) {
            $dates[] = $origin->modify("+$week weeks");
        }

        return $dates;
    }
}
