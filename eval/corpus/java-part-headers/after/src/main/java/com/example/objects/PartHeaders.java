package com.example.objects;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Map;

final class PartHeaders {
    static Map<String, String> of(byte[] part) {
        return Map.of("Content-Type", "application/octet-stream", "Content-MD5", contentMd5(part));
    }

    /** The store requires this RFC 1864 header on buckets with retention, to catch parts damaged on the way. */
    private static String contentMd5(byte[] part) {
        try {
            return Base64.getEncoder().encodeToString(MessageDigest.getInstance("MD5").digest(part));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("This Java runtime offers no MD5", e);
        }
    }

    private PartHeaders() {}
}
