<?php

declare(strict_types=1);

final class Wallets
{
    public function __construct(private PDO $db)
    {
    }

    public function transfer(int $from, int $to, int $cents): void
    {
        $this->db->beginTransaction();
        try {
            $this->adjust($from, -$cents);
            $this->adjust($to, $cents);
            $this->db
                ->prepare('INSERT INTO ledger (from_wallet, to_wallet, cents) VALUES (?, ?, ?)')
                ->execute([$from, $to, $cents]);
        } catch (Throwable $error) {
            $this->db->rollBack();
            error_log(sprintf('Transfer from wallet %d to %d failed: %s', $from, $to, $error::class));
            throw $error;
        }
        $this->db->commit();
    }

    private function adjust(int $wallet, int $cents): void
    {
        $update = $this->db->prepare('UPDATE wallets SET cents = cents + ? WHERE id = ?');
        $update->execute([$cents, $wallet]);
        if ($update->rowCount() !== 1) {
            throw new DomainException("There is no wallet $wallet");
        }
    }
}
