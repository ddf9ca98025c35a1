<?php

require_once __DIR__ . '/Account.php';

final class TrialSummary
{
    public static function of(Account $account): array
    {
        return [
            'ends' => $account->trialEnd()->format('Y-m-d'),
            'reminder' => $account->trialEnd()->modify('-3 days')->format('Y-m-d'),
        ];
    }
}
