<?php

use Campsite\Bookings;

return [
    'quote' => Bookings::quote(...),
    'due' => Bookings::dueNow(...),
    'cancel' => Bookings::cancel(...),
];
