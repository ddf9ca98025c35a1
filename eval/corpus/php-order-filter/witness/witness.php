<?php

require 'Illuminate/Database/autoload.php';
require 'app/Models/Order.php';
require 'app/Queries/OrderHistory.php';

$database = new Illuminate\Database\Capsule\Manager();
$database->addConnection(['driver' => 'sqlite', 'database' => ':memory:']);
$database->bootEloquent();
$database->getConnection()->unprepared(
    "CREATE TABLE orders (id INTEGER PRIMARY KEY, customer_id INTEGER, reference, delivery_town);
     INSERT INTO orders VALUES (1, 1, 'A1', 'Leeds'), (2, 2, 'B1', 'Leeds'), (3, 1, 'A2', 'York')"
);

$found = (new App\Queries\OrderHistory())->forCustomer(1, 'Leeds')->pluck('id')->all();
$found === [1] or throw new Exception("another customer's order was listed");
