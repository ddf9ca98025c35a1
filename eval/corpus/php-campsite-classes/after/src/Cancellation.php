<?php

declare(strict_types=1);

namespace Campsite;

final class Cancellation
{
    private const HANDLING_FEE_CENTS = 500;

    private static function percent(int $noticeDays): int
    {
        return match (true) {
            $noticeDays >= 30 => 100,
            $noticeDays >= 14 => 50,
            $noticeDays >= 3 => 20,
            default => 0,
        };
    }

    public static function refund(int $paidCents, int $noticeDays): int
    {
        $refund = intdiv($paidCents * self::percent($noticeDays), 100);

        return max(0, $refund - self::HANDLING_FEE_CENTS);
    }
}
