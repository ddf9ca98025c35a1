package com.example.stock;

import java.util.HashMap;
import java.util.Map;

public class StockCounts {
    private final Map<String, Long> units = new HashMap<>();

    public synchronized void receive(String warehouse, String sku, long quantity) {
        units.merge(warehouse + "-" + sku, quantity, Math::addExact);
    }

    public synchronized long onHand(String warehouse, String sku) {
        return units.getOrDefault(warehouse + "-" + sku, 0L);
    }
}
