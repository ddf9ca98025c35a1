<?php

namespace App\Controller;

use App\Banking\Statements;
use Symfony\Component\HttpFoundation\JsonResponse;
use Symfony\Component\HttpFoundation\Request;

final class StatementController
{
    private const CACHE_SECONDS = 300;

    public function __construct(private Statements $statements)
    {
    }

    /** GET /me/statement */
    public function __invoke(Request $request): JsonResponse
    {
        $statement = $this->statements->lastMonth($request->attributes->getInt('signed_in_customer'));

        $response = new JsonResponse($statement);
        $response->setEtag(hash('sha256', $response->getContent()));
        $response->setPrivate();
        $response->setMaxAge(self::CACHE_SECONDS);
        $response->setVary(['Cookie', 'Authorization']);
        // Turns the response into a 304 when the client's copy is current.
        $response->isNotModified($request);

        return $response;
    }
}
