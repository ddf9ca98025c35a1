<?php

require 'src/Calendar.php';
require 'src/Enrolment.php';

$plan = (new Academy\Enrolment(new DateTime('2024-03-01'), 10000))->payInInstalments();
array_column($plan, 'due') === ['2024-03-08', '2024-03-15', '2024-03-22'] or throw new Exception('the due dates are wrong');
