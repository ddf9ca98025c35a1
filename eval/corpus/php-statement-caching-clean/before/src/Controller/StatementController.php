<?php

namespace App\Controller;

use App\Banking\Statements;
use Symfony\Component\HttpFoundation\JsonResponse;
use Symfony\Component\HttpFoundation\Request;

final class StatementController
{
    public function __construct(private Statements $statements)
    {
    }

    /** GET /me/statement */
    public function __invoke(Request $request): JsonResponse
    {
        $statement = $this->statements->lastMonth($request->attributes->getInt('signed_in_customer'));

        return new JsonResponse($statement);
    }
}
