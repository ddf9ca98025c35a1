<?php

declare(strict_types=1);

namespace Inventory;

final class StockLevel
{
    public function __construct(
        public readonly string $sku,
        public readonly int $qty,
    ) {
    }

    public function isAvailable(): bool
    {
        return $this->qty > 0;
    }
}
