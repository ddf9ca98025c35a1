<?php

require_once __DIR__ . '/Html.php';

final class CommentCard
{
    public static function render(array $comment): string
    {
        $body = Html::paragraph($comment['text']);
        $author = Html::tag('cite', Html::text($comment['author']));

        return Html::tag('article', $body . $author);
    }
}
