<?php

require 'src/Basket.php';

$lines = [['sku' => 'saw', 'pence' => 1000, 'quantity' => 1], ['sku' => 'drill', 'pence' => 9000, 'quantity' => 1]];
Shop\Basket::price($lines, true)['total'] === 9000 or throw new Exception('the total is wrong');
