package com.example.stock;

import java.util.Objects;

final class StockKey {
    private final String warehouse;
    private final String sku;

    StockKey(String warehouse, String sku) {
        this.warehouse = Objects.requireNonNull(warehouse);
        this.sku = Objects.requireNonNull(sku);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof StockKey key && warehouse.equals(key.warehouse) && sku.equals(key.sku);
    }

    @Override
    public int hashCode() {
        return Objects.hash(warehouse, sku);
    }

    @Override
    public String toString() {
        return sku + " in " + warehouse;
    }
}
