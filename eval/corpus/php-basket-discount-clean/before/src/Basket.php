<?php

declare(strict_types=1);

namespace Shop;

final class Basket
{
    /** @param list<array{sku: string, pence: int, quantity: int}> $lines */
    public static function price(array $lines): array
    {
        $total = 0;
        foreach ($lines as $line) {
            $total += $line['pence'] * $line['quantity'];
        }

        return ['lines' => $lines, 'total' => $total];
    }
}
