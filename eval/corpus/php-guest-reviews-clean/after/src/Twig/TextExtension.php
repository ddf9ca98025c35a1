<?php

namespace App\Twig;

use Twig\Extension\AbstractExtension;
use Twig\TwigFilter;

final class TextExtension extends AbstractExtension
{
    public function getFilters(): array
    {
        return [
            new TwigFilter('stars', fn (int $rating) => str_repeat('★', $rating)),
            new TwigFilter('paragraphs', $this->paragraphs(...), ['pre_escape' => 'html', 'is_safe' => ['html']]),
        ];
    }

    public function paragraphs(string $text): string
    {
        $blocks = preg_split('/(?:\r?\n){2,}/', trim($text), flags: PREG_SPLIT_NO_EMPTY);

        return implode("\n", array_map(fn (string $block) => '<p>' . nl2br($block) . '</p>', $blocks));
    }
}
