<?php

declare(strict_types=1);

namespace Inventory;

final class PartnerFeed
{
    /** GET /v1/stock, which resellers poll: [{"sku": "A-1", "qty": 4}], the fullest shelf first. */
    public function render(StockLevel ...$levels): string
    {
        usort($levels, fn (StockLevel $a, StockLevel $b) => $b->onHand <=> $a->onHand);
        $rows = array_map(fn (StockLevel $level) => ['sku' => $level->sku, 'qty' => $level->onHand], $levels);

        return json_encode($rows, JSON_THROW_ON_ERROR);
    }
}
