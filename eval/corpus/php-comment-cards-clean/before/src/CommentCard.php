<?php

require_once __DIR__ . '/Html.php';

final class CommentCard
{
    public static function render(array $comment): string
    {
        $body = Html::paragraph($comment['text']);

        return Html::tag('article', $body);
    }
}
