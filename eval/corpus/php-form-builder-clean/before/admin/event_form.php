<?php

declare(strict_types=1);

require_once __DIR__ . '/form.php';

function event_form(array $submitted, array $errors, string $csrfToken): string
{
    $form = ['values' => $submitted, 'errors' => $errors];

    return implode("\n", [
        form_open('/admin/events', $csrfToken),
        form_summary($form),
        form_text($form, 'title', 'Title'),
        form_date($form, 'held_on', 'Date'),
        form_time($form, 'starts_at', 'Start'),
        form_url($form, 'booking_url', 'Booking page'),
        form_select($form, 'room', 'Room', ['hall' => 'Main hall', 'studio' => 'Studio']),
        form_number($form, 'places', 'Places', 1, 400),
        form_email($form, 'contact', 'Contact address'),
        form_textarea($form, 'details', 'Details'),
        form_checkbox($form, 'listed', 'Show on the calendar'),
        form_close('Save'),
    ]);
}
