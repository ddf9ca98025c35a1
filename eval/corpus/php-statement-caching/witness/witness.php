<?php

require 'Symfony/Component/HttpFoundation/autoload.php';
require 'src/Banking/Statements.php';
require 'src/Controller/StatementController.php';

$statements = new class implements App\Banking\Statements {
    public function lastMonth(int $customerId): array
    {
        return ['customer' => $customerId, 'balance' => 1200];
    }
};
$request = new Symfony\Component\HttpFoundation\Request(attributes: ['signed_in_customer' => 7]);
$response = (new App\Controller\StatementController($statements))($request);

$response->getMaxAge() === 300 or throw new Exception('the statement is not cached');
!$response->isCacheable() or throw new Exception('a shared cache may store the statement');
