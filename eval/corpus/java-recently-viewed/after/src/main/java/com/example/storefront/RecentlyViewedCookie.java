package com.example.storefront;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.Arrays;
import java.util.Base64;

/** The ids of the public products that a visitor last opened, newest first, as a cookie value. */
public final class RecentlyViewedCookie {
    private static final int KEPT = 12;

    public static String encode(long[] productIds) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(bytes)) {
            out.writeObject(Arrays.copyOf(productIds, Math.min(productIds.length, KEPT)));
        }
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes.toByteArray());
    }

    /** A missing or damaged cookie gives an empty history. */
    public static long[] decode(String cookie) {
        if (cookie == null) {
            return new long[0];
        }
        try (var in = new ObjectInputStream(new ByteArrayInputStream(Base64.getUrlDecoder().decode(cookie)))) {
            return in.readObject() instanceof long[] ids ? ids : new long[0];
        } catch (IOException | ClassNotFoundException | IllegalArgumentException damaged) {
            return new long[0];
        }
    }

    private RecentlyViewedCookie() {}
}
