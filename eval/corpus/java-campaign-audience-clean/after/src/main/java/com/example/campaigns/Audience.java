package com.example.campaigns;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

public final class Audience<C> {
    /** Both lists are loaded whole, and reach several hundred thousand contacts for large senders. */
    public interface Contacts<C> {
        List<C> subscribers(long listId);

        List<C> optedOut(long listId);
    }

    private final Contacts<C> contacts;

    public Audience(Contacts<C> contacts) {
        this.contacts = contacts;
    }

    public List<C> of(long listId) {
        Set<C> optedOut = new HashSet<>(contacts.optedOut(listId));
        return contacts.subscribers(listId).stream()
                .distinct()
                .filter(contact -> !optedOut.contains(contact))
                .toList();
    }
}
