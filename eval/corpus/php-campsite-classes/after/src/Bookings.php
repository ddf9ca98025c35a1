<?php

declare(strict_types=1);

namespace Campsite;

use DateTimeImmutable;
use DomainException;

final class Bookings
{
    public static function quote(array $booking): array
    {
        Party::check($booking['pitch'], $booking['ages']);
        $nights = Calendar::nights($booking['arrival'], $booking['departure']);

        $pitch = 0;
        foreach ($nights as $night) {
            $pitch += Rates::pitch($booking['pitch'], $night);
        }
        $lines = [
            'pitch' => $pitch,
            'discount' => -Rates::longStayDiscount(count($nights), $pitch),
            'extras' => Rates::extras($booking['extras']) * count($nights),
            'tax' => Party::touristTax($booking['ages'], count($nights)),
        ];

        return ['lines' => $lines, 'total' => array_sum($lines)];
    }

    public static function dueNow(array $booking, DateTimeImmutable $today): int
    {
        $total = self::quote($booking)['total'];
        $isFarOff = Calendar::daysUntil($today, $booking['arrival']) > 30;

        return max(0, ($isFarOff ? intdiv($total, 4) : $total) - $booking['paid']);
    }

    public static function cancel(array $booking, DateTimeImmutable $today): array
    {
        if ($booking['status'] !== 'confirmed') {
            throw new DomainException('Only a confirmed booking can be cancelled');
        }
        $notice = Calendar::daysUntil($today, $booking['arrival']);
        $refund = Cancellation::refund($notice, $booking['paid']);

        return ['status' => 'cancelled', 'refund' => $refund] + $booking;
    }
}
