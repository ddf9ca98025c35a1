package com.example.wallet;

record SendMoneyScreen(TransferService transfers, long ownWallet) {
    String submit(long to, long cents) {
        try {
            transfers.transfer(ownWallet, to, cents);
        } catch (WalletFrozenException e) {
            return e.getMessage();
        }
        return "Sent";
    }
}
