<?php

require 'Twig/autoload.php';
require 'src/Twig/TextExtension.php';

$twig = new Twig\Environment(new Twig\Loader\FilesystemLoader('templates'));
$twig->addExtension(new App\Twig\TextExtension());
$review = ['title' => 'Fine', 'rating' => 4, 'guestComment' => "Quiet room.\n\n<u>Cold</u> toast."];
$html = $twig->render('review.html.twig', ['review' => $review]);

str_contains($html, '<p>Quiet room.</p>') or throw new Exception('the paragraphs are missing');
!str_contains($html, '<u>') or throw new Exception("a guest's markup reached the page");
