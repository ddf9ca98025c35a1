<?php

use App\Models\Subscription;

require 'Illuminate/Database/autoload.php';
require 'app/Models/Subscription.php';
require 'app/Jobs/SendRenewalReminders.php';

$database = new Illuminate\Database\Capsule\Manager();
$database->addConnection(['driver' => 'sqlite', 'database' => ':memory:']);
$database->bootEloquent();
$database->getConnection()->unprepared('CREATE TABLE subscriptions (id INTEGER PRIMARY KEY, renews_on, reminded INTEGER)');
Subscription::query()->insert(array_fill(0, 450, ['renews_on' => '2024-06-01', 'reminded' => 0]));

$sent = 0;
(new App\Jobs\SendRenewalReminders())->handle(function () use (&$sent) {
    $sent++;
}, '2024-06-01');
$sent === 450 or throw new Exception('some subscriptions got no reminder');
