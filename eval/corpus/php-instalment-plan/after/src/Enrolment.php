<?php

declare(strict_types=1);

namespace Academy;

final class Enrolment
{
    private const INSTALMENTS = 3;

    public function __construct(private \DateTime $startsOn, private int $feeCents)
    {
    }

    public function payInFull(): array
    {
        return [['due' => $this->startsOn->format('Y-m-d'), 'cents' => $this->feeCents]];
    }

    public function payInInstalments(): array
    {
        $share = intdiv($this->feeCents, self::INSTALMENTS);
        $plan = array_map(
            fn (\DateTimeInterface $due) => ['due' => $due->format('Y-m-d'), 'cents' => $share],
            Calendar::weekly($this->startsOn, self::INSTALMENTS),
        );
        $plan[0]['cents'] += $this->feeCents % self::INSTALMENTS;

        return $plan;
    }
}
