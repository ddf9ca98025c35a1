package com.example.campaigns;

import java.util.List;

public final class Audience<C> {
    /** Both lists are loaded whole, and reach several hundred thousand contacts for large senders. */
    public interface Contacts<C> {
        List<C> subscribers(long listId);
    }

    private final Contacts<C> contacts;

    public Audience(Contacts<C> contacts) {
        this.contacts = contacts;
    }

    public List<C> of(long listId) {
        return contacts.subscribers(listId).stream().distinct().toList();
    }
}
