<?php

function find_listings(PDO $db, string $town): array
{
    $statement = $db->prepare(
        'SELECT id, price FROM listings WHERE town = ? ORDER BY listed_at DESC LIMIT 40'
    );
    $statement->execute([$town]);

    return $statement->fetchAll(PDO::FETCH_ASSOC);
}
