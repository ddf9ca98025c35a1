package com.example.storefront;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Base64;

/** The ids of the public products that a visitor last opened, newest first, as a cookie value. */
public final class RecentlyViewedCookie {
    private static final int KEPT = 12;

    public static String encode(long[] productIds) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new DataOutputStream(bytes)) {
            for (long id : Arrays.copyOf(productIds, Math.min(productIds.length, KEPT))) {
                out.writeLong(id);
            }
        }
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes.toByteArray());
    }

    /** A missing or damaged cookie gives an empty history. */
    public static long[] decode(String cookie) {
        if (cookie == null) {
            return new long[0];
        }
        try (var in = new DataInputStream(new ByteArrayInputStream(Base64.getUrlDecoder().decode(cookie)))) {
            long[] ids = new long[Math.min(in.available() / Long.BYTES, KEPT)];
            for (int i = 0; i < ids.length; i++) {
                ids[i] = in.readLong();
            }
            return ids;
        } catch (IOException | IllegalArgumentException damaged) {
            return new long[0];
        }
    }

    private RecentlyViewedCookie() {}
}
