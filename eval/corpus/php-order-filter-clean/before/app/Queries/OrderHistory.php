<?php

namespace App\Queries;

use App\Models\Order;
use Illuminate\Support\Collection;

final class OrderHistory
{
    public function forCustomer(int $customerId): Collection
    {
        $query = Order::query()->where('customer_id', $customerId);

        return $query->latest('id')->limit(50)->get();
    }
}
