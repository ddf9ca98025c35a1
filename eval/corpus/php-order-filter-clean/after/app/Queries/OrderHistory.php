<?php

namespace App\Queries;

use App\Models\Order;
use Illuminate\Database\Eloquent\Builder;
use Illuminate\Support\Collection;

final class OrderHistory
{
    public function forCustomer(int $customerId, ?string $search = null): Collection
    {
        $query = Order::query()->where('customer_id', $customerId);

        if ($search !== null && $search !== '') {
            $query->where(function (Builder $matches) use ($search) {
                $matches->where('reference', $search)->orWhere('delivery_town', $search);
            });
        }

        return $query->latest('id')->limit(50)->get();
    }
}
