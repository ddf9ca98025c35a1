<?php

declare(strict_types=1);

namespace Shop;

final class Basket
{
    private const TRADE_DISCOUNT_PERCENT = 10;

    /** @param list<array{sku: string, pence: int, quantity: int}> $lines */
    public static function price(array $lines, bool $isTrade = false): array
    {
        if ($isTrade) {
            foreach ($lines as &$line) {
                $line['pence'] = self::tradePrice($line['pence']);
            }
        }

        $total = 0;
        foreach ($lines as $line) {
            $total += $line['pence'] * $line['quantity'];
        }

        return ['lines' => $lines, 'total' => $total];
    }

    /** The discount is rounded down to a whole penny. */
    private static function tradePrice(int $pence): int
    {
        return $pence - intdiv($pence * self::TRADE_DISCOUNT_PERCENT, 100);
    }
}
