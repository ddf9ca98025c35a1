<?php

declare(strict_types=1);

namespace Campsite;

use DateTimeImmutable;
use InvalidArgumentException;

final class Rates
{
    private const PITCH_RATES = [
        'tent' => ['low' => 1400, 'middle' => 1900, 'high' => 2600],
        'caravan' => ['low' => 2000, 'middle' => 2700, 'high' => 3600],
        'cabin' => ['low' => 5500, 'middle' => 7000, 'high' => 9500],
    ];

    private const EXTRA_RATES = [
        'dog' => 250,
        'electricity' => 450,
        'second_car' => 400,
    ];

    public static function pitch(string $pitch, DateTimeImmutable $night): int
    {
        $rates = self::PITCH_RATES[$pitch] ?? throw new InvalidArgumentException('Unknown pitch');
        $cents = $rates[Calendar::season($night)];

        return Calendar::isWeekendNight($night) ? $cents + intdiv($cents, 10) : $cents;
    }

    public static function extras(array $extras): int
    {
        $cents = 0;
        foreach ($extras as $extra) {
            $cents += self::EXTRA_RATES[$extra] ?? throw new InvalidArgumentException('Unknown extra');
        }

        return $cents;
    }

    public static function longStayDiscount(int $nights, int $cents): int
    {
        $percent = match (true) {
            $nights >= 14 => 15,
            $nights >= 7 => 10,
            default => 0,
        };

        return intdiv($cents * $percent, 100);
    }
}
