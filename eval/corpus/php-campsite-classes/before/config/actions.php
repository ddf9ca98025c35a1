<?php

return [
    'quote' => quote_booking(...),
    'due' => amount_due_now(...),
    'cancel' => cancel_booking(...),
];
