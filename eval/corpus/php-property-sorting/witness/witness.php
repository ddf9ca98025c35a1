<?php

require 'includes/listings.php';

$db = new PDO('sqlite::memory:');
$db->exec("CREATE TABLE listings (id, town, price, listed_at); INSERT INTO listings VALUES (1, 'Hull', 90, 1), (2, 'Hull', 70, 2)");
$ids = fn (string $dir) => array_column(find_listings($db, 'Hull', ['sort' => 'price', 'dir' => $dir]), 'id');

$ids('asc') === [2, 1] or throw new Exception('the order is wrong');
count($ids('asc LIMIT 1 --')) === 2 or throw new Exception('the direction was run as SQL');
