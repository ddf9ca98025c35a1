<?php

const LISTING_SORTS = ['price', 'bedrooms', 'listed_at'];

function find_listings(PDO $db, string $town, array $query = []): array
{
    $column = in_array($query['sort'] ?? null, LISTING_SORTS, true) ? $query['sort'] : 'listed_at';
    $direction = ($query['dir'] ?? null) === 'asc' ? 'ASC' : 'DESC';

    $statement = $db->prepare(
        "SELECT id, price FROM listings WHERE town = ? ORDER BY $column $direction LIMIT 40"
    );
    $statement->execute([$town]);

    return $statement->fetchAll(PDO::FETCH_ASSOC);
}
