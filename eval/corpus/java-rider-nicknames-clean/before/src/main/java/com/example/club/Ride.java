package com.example.club;

import java.util.HashSet;
import java.util.Set;

public class Ride {
    private final Set<Rider> signedUp = new HashSet<>();

    public void signUp(Rider rider) {
        signedUp.add(rider);
    }

    public boolean hasPlace(Rider rider) {
        return signedUp.contains(rider);
    }
}
