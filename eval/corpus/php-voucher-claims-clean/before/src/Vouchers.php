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
}
