<?php

final class Moderation
{
    public function statusFor(string $advert, int $sellerRating): string
    {
        if ($sellerRating < 2) {
            return 'held';
        }

        return 'published';
    }
}
