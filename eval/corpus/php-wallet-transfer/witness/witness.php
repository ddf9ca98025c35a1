<?php

require 'src/Wallets.php';

$db = new PDO('sqlite::memory:');
$db->exec('CREATE TABLE wallets (id INTEGER, cents INTEGER); CREATE TABLE ledger (from_wallet, to_wallet, cents)');
$db->exec('INSERT INTO wallets VALUES (1, 500), (2, 0)');
$wallets = new Wallets($db);
$wallets->transfer(1, 2, 100);
try {
    $wallets->transfer(1, 99, 100);
} catch (DomainException) {
}
$db->query('SELECT SUM(cents) FROM wallets')->fetchColumn() === 500 or throw new Exception('money vanished in a failed transfer');
