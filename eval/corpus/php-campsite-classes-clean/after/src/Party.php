<?php

declare(strict_types=1);

namespace Campsite;

use InvalidArgumentException;

final class Party
{
    private const PITCH_CAPACITY = ['tent' => 4, 'caravan' => 6, 'cabin' => 5];
    private const TOURIST_TAX_CENTS = 150;

    public static function check(string $pitch, array $ages): void
    {
        if ($ages === [] || max($ages) < 18) {
            throw new InvalidArgumentException('A party needs an adult');
        }
        if (min($ages) < 0) {
            throw new InvalidArgumentException('An age cannot be negative');
        }
        $capacity = self::PITCH_CAPACITY[$pitch] ?? throw new InvalidArgumentException('Unknown pitch');
        if (count($ages) > $capacity) {
            throw new InvalidArgumentException("This pitch sleeps $capacity");
        }
    }

    public static function touristTax(array $ages, int $nights): int
    {
        $taxed = array_filter($ages, fn (int $age) => $age >= 13);

        return count($taxed) * $nights * self::TOURIST_TAX_CENTS;
    }
}
