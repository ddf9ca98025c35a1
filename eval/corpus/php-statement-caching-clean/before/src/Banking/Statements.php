<?php

namespace App\Banking;

interface Statements
{
    public function lastMonth(int $customerId): array;
}
