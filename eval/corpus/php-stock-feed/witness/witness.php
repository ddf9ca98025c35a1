<?php

require 'src/StockLevel.php';
require 'src/PartnerFeed.php';

$json = (new Inventory\PartnerFeed())->render(new Inventory\StockLevel('A-1', 4));
$json === '[{"sku":"A-1","qty":4}]' or throw new Exception('the published field changed');
