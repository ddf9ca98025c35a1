<?php

namespace App\Jobs;

use App\Models\Subscription;

final class SendRenewalReminders
{
    private const CHUNK_SIZE = 200;

    public function handle(callable $remind, string $renewalDate): void
    {
        $due = Subscription::query()
            ->where('renews_on', $renewalDate)
            ->where('reminded', false);

        $due->chunk(self::CHUNK_SIZE, function ($subscriptions) use ($remind) {
            foreach ($subscriptions as $subscription) {
                $remind($subscription);
                $subscription->update(['reminded' => true]);
            }
        });
    }
}
