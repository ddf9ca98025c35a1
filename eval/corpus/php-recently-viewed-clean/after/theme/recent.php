<?php

const RECENT_LIMIT = 5;

/** @return array<int, string> titles by recipe id, the newest first */
function recent_recipes(array $cookies): array
{
    $stored = $cookies['recent'] ?? null;
    $recipes = is_string($stored) ? json_decode($stored, true, 2) : null;
    if (!is_array($recipes)) {
        return [];
    }
    $isEntry = fn ($title, $id) => is_int($id) && is_string($title);

    return array_slice(array_filter($recipes, $isEntry, ARRAY_FILTER_USE_BOTH), 0, RECENT_LIMIT, true);
}

/** The cookie's value after a recipe has been viewed. */
function recent_cookie_with(array $cookies, int $id, string $title): string
{
    $recipes = array_slice([$id => $title] + recent_recipes($cookies), 0, RECENT_LIMIT, true);

    return json_encode($recipes, JSON_THROW_ON_ERROR | JSON_INVALID_UTF8_SUBSTITUTE);
}

function recent_sidebar(array $cookies): string
{
    $items = '';
    foreach (recent_recipes($cookies) as $id => $title) {
        $items .= sprintf('<li><a href="/recipes/%d">%s</a></li>', $id, htmlspecialchars($title, ENT_QUOTES | ENT_SUBSTITUTE));
    }

    return $items === '' ? '' : "<ul class=\"recent\">$items</ul>";
}
