<?php

require 'src/Desk.php';

if (Desk::message(new WaitingLine(['A1']), 'Z9') !== 'Please take a ticket') {
    echo "a missing ticket was called up\n";
    exit(1);
}
