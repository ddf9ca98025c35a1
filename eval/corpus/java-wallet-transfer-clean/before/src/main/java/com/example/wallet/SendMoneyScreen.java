package com.example.wallet;

record SendMoneyScreen(TransferService transfers, long ownWallet) {
    String submit(long to, long cents) {
        transfers.transfer(ownWallet, to, cents);
        return "Sent";
    }
}
