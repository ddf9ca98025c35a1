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
        $select = $this->db->prepare('SELECT remaining FROM vouchers WHERE code = ?');
        $select->execute([$code]);
        $remaining = (int) $select->fetchColumn();
        if ($remaining <= 0) {
            return false;
        }
        $update = $this->db->prepare('UPDATE vouchers SET remaining = ? WHERE code = ?');

        return $update->execute([$remaining - 1, $code]);
    }
}
