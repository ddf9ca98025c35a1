<?php

final class Moderation
{
    /** @param list<non-empty-string> $watchedTerms */
    public function __construct(private array $watchedTerms = [])
    {
    }

    public function statusFor(string $advert, int $sellerRating): string
    {
        if ($sellerRating < 2) {
            return 'held';
        }
        foreach ($this->watchedTerms as $term) {
            if (mb_stripos($advert, $term) !== false) {
                return 'held';
            }
        }

        return 'published';
    }
}
