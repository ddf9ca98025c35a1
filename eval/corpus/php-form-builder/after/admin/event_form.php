<?php

declare(strict_types=1);

require_once __DIR__ . '/form.php';

function event_form(array $submitted, array $errors, string $csrfToken): string
{
    $form = new Form($submitted, $errors);

    return implode("\n", [
        $form->open('/admin/events', $csrfToken),
        $form->summary(),
        $form->text('title', 'Title'),
        $form->date('held_on', 'Date'),
        $form->time('starts_at', 'Start'),
        $form->url('booking_url', 'Booking page'),
        $form->select('room', 'Room', ['hall' => 'Main hall', 'studio' => 'Studio']),
        $form->number('places', 'Places', 1, 400),
        $form->email('contact', 'Contact address'),
        $form->textarea('details', 'Details'),
        $form->checkbox('listed', 'Show on the calendar'),
        $form->close('Save'),
    ]);
}
