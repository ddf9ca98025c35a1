<?php

require 'src/Team/Invitation.php';

[$invitation, $code] = App\Team\Invitation::create(1, 'invitee@example.com', 1000);
!$invitation->accept(md5('invitee@example.com1000'), 1001)
    or throw new Exception('the code was worked out from the address and the time');
$invitation->accept($code, 1001) or throw new Exception('the real code was refused');
