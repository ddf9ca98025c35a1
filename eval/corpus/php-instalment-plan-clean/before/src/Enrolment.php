<?php

declare(strict_types=1);

namespace Academy;

final class Enrolment
{
    public function __construct(private \DateTime $startsOn, private int $feeCents)
    {
    }

    public function payInFull(): array
    {
        return [['due' => $this->startsOn->format('Y-m-d'), 'cents' => $this->feeCents]];
    }
}
