<?php

namespace App\Jobs;

use App\Models\Subscription;

final class SendRenewalReminders
{
    public function handle(callable $remind, string $renewalDate): void
    {
        $due = Subscription::query()
            ->where('renews_on', $renewalDate)
            ->where('reminded', false);

        foreach ($due->get() as $subscription) {
            $remind($subscription);
            $subscription->update(['reminded' => true]);
        }
    }
}
