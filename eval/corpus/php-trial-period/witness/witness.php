<?php

require 'src/TrialSummary.php';

$account = new Account('2026-03-01');
TrialSummary::of($account);
if (!$account->isOnTrial(new DateTime('2026-03-14'))) {
    echo "showing the summary shortened the trial\n";
    exit(1);
}
