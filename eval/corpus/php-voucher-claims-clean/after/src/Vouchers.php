<?php

declare(strict_types=1);

namespace Promotions;

final class Vouchers
{
    public function __construct(private \PDO $db)
    {
    }

    public function issue(string $code, int $uses): void
    {
        $this->db->prepare('INSERT INTO vouchers (code, remaining) VALUES (?, ?)')->execute([$code, $uses]);
    }

    /** Takes one use of the voucher for a checkout request. False when it is unknown or used up. */
    public function claim(string $code): bool
    {
        $update = $this->db->prepare('UPDATE vouchers SET remaining = remaining - 1 WHERE code = ? AND remaining > 0');
        $update->execute([$code]);

        return $update->rowCount() === 1;
    }
}
