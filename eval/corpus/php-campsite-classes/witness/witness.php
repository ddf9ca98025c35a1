<?php

foreach (glob('src/*.php') as $file) {
    require $file;
}
$actions = require 'config/actions.php';
$booking = [
    'pitch' => 'tent',
    'ages' => [30],
    'extras' => ['dog'],
    'arrival' => new DateTimeImmutable('2024-07-01'),
    'departure' => new DateTimeImmutable('2024-07-03'),
    'status' => 'confirmed',
    'paid' => 6000,
];
$actions['quote']($booking)['total'] === 6000 or throw new Exception('the quote is wrong');
$actions['cancel']($booking, new DateTimeImmutable('2024-05-01'))['refund'] === 5500 or throw new Exception('the refund is wrong');
