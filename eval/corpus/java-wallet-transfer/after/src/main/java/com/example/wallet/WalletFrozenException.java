package com.example.wallet;

/** The receiving wallet is frozen or gone. Callers show this to the sender. */
public class WalletFrozenException extends Exception {
    private static final long serialVersionUID = 1L;

    public WalletFrozenException(long walletId) {
        super("Wallet " + walletId + " cannot receive funds");
    }
}
