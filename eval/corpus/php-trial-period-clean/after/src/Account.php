<?php

final class Account
{
    private DateTime $trialEnd;

    public function __construct(string $signedUpOn)
    {
        $this->trialEnd = (new DateTime($signedUpOn))->modify('+14 days');
    }

    public function trialEnd(): DateTime
    {
        return $this->trialEnd;
    }

    public function isOnTrial(DateTimeInterface $now): bool
    {
        return $now < $this->trialEnd;
    }
}
