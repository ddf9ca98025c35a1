package com.example.objects;

import java.util.Map;

final class PartHeaders {
    static Map<String, String> of(byte[] part) {
        return Map.of("Content-Type", "application/octet-stream");
    }

    private PartHeaders() {}
}
