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
        } catch (Throwable $error) {
            $this->db->rollBack();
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
