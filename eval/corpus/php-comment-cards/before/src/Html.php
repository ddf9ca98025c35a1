<?php

final class Html
{
    public static function text(string $text): string
    {
        return htmlspecialchars($text, ENT_QUOTES);
    }

    public static function tag(string $name, string $content): string
    {
        return "<$name>$content</$name>";
    }

    public static function paragraph(string $text): string
    {
        return self::tag('p', self::text($text));
    }
}
