<?php

declare(strict_types=1);

function stay_nights(DateTimeImmutable $arrival, DateTimeImmutable $departure): array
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

function season_of(DateTimeImmutable $night): string
{
    return match ((int) $night->format('n')) {
        7, 8 => 'high',
        5, 6, 9 => 'middle',
        default => 'low',
    };
}

function is_weekend_night(DateTimeImmutable $night): bool
{
    return in_array($night->format('D'), ['Fri', 'Sat'], true);
}

function days_until(DateTimeImmutable $today, DateTimeImmutable $day): int
{
    return (int) $today->setTime(0, 0)->diff($day->setTime(0, 0))->format('%r%a');
}

const PITCH_RATES = [
    'tent' => ['low' => 1400, 'middle' => 1900, 'high' => 2600],
    'caravan' => ['low' => 2000, 'middle' => 2700, 'high' => 3600],
    'cabin' => ['low' => 5500, 'middle' => 7000, 'high' => 9500],
];

const EXTRA_RATES = [
    'dog' => 250,
    'electricity' => 450,
    'second_car' => 400,
];

function pitch_rate(string $pitch, DateTimeImmutable $night): int
{
    $rates = PITCH_RATES[$pitch] ?? throw new InvalidArgumentException('Unknown pitch');
    $cents = $rates[season_of($night)];

    return is_weekend_night($night) ? $cents + intdiv($cents, 10) : $cents;
}

function extras_rate(array $extras): int
{
    $cents = 0;
    foreach ($extras as $extra) {
        $cents += EXTRA_RATES[$extra] ?? throw new InvalidArgumentException('Unknown extra');
    }

    return $cents;
}

function long_stay_discount(int $nights, int $cents): int
{
    $percent = match (true) {
        $nights >= 14 => 15,
        $nights >= 7 => 10,
        default => 0,
    };

    return intdiv($cents * $percent, 100);
}

const PITCH_CAPACITY = ['tent' => 4, 'caravan' => 6, 'cabin' => 5];
const TOURIST_TAX_CENTS = 150;

function check_party(string $pitch, array $ages): void
{
    if ($ages === [] || max($ages) < 18) {
        throw new InvalidArgumentException('A party needs an adult');
    }
    if (min($ages) < 0) {
        throw new InvalidArgumentException('An age cannot be negative');
    }
    $capacity = PITCH_CAPACITY[$pitch] ?? throw new InvalidArgumentException('Unknown pitch');
    if (count($ages) > $capacity) {
        throw new InvalidArgumentException("This pitch sleeps $capacity");
    }
}

function tourist_tax(array $ages, int $nights): int
{
    $taxed = array_filter($ages, fn (int $age) => $age >= 13);

    return count($taxed) * $nights * TOURIST_TAX_CENTS;
}

const HANDLING_FEE_CENTS = 500;

function refund_percent(int $noticeDays): int
{
    return match (true) {
        $noticeDays >= 30 => 100,
        $noticeDays >= 14 => 50,
        $noticeDays >= 3 => 20,
        default => 0,
    };
}

function refund_for(int $noticeDays, int $paidCents): int
{
    $refund = intdiv($paidCents * refund_percent($noticeDays), 100);

    return max(0, $refund - HANDLING_FEE_CENTS);
}

function quote_booking(array $booking): array
{
    check_party($booking['pitch'], $booking['ages']);
    $nights = stay_nights($booking['arrival'], $booking['departure']);

    $pitch = 0;
    foreach ($nights as $night) {
        $pitch += pitch_rate($booking['pitch'], $night);
    }
    $lines = [
        'pitch' => $pitch,
        'discount' => -long_stay_discount(count($nights), $pitch),
        'extras' => extras_rate($booking['extras']) * count($nights),
        'tax' => tourist_tax($booking['ages'], count($nights)),
    ];

    return ['lines' => $lines, 'total' => array_sum($lines)];
}

function amount_due_now(array $booking, DateTimeImmutable $today): int
{
    $total = quote_booking($booking)['total'];
    $isFarOff = days_until($today, $booking['arrival']) > 30;

    return max(0, ($isFarOff ? intdiv($total, 4) : $total) - $booking['paid']);
}

function cancel_booking(array $booking, DateTimeImmutable $today): array
{
    if ($booking['status'] !== 'confirmed') {
        throw new DomainException('Only a confirmed booking can be cancelled');
    }
    $notice = days_until($today, $booking['arrival']);
    $refund = refund_for($notice, $booking['paid']);

    return ['status' => 'cancelled', 'refund' => $refund] + $booking;
}
