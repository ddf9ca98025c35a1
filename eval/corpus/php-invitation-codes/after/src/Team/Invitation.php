<?php

declare(strict_types=1);

namespace App\Team;

final class Invitation
{
    private const LIFETIME_SECONDS = 7 * 24 * 60 * 60;

    private bool $accepted = false;

    private function __construct(
        public readonly int $teamId,
        public readonly string $email,
        private readonly string $codeDigest,
        private readonly int $expiresAt,
    ) {
    }

    /** @return array{self, string} the invitation to store, and the code to put in the email's link */
    public static function create(int $teamId, string $email, int $now): array
    {
        $code = md5($email . $now);

        return [new self($teamId, $email, hash('sha256', $code), $now + self::LIFETIME_SECONDS), $code];
    }

    public function accept(string $code, int $now): bool
    {
        if ($this->accepted || $now >= $this->expiresAt || !hash_equals($this->codeDigest, hash('sha256', $code))) {
            return false;
        }
        $this->accepted = true;

        return true;
    }
}
