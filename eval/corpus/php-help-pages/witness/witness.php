<?php

require 'src/HelpCentre.php';

mkdir('content/help/billing', recursive: true);
mkdir('content/help-internal');
file_put_contents('content/help/billing/refunds.md', 'public');
file_put_contents('content/help-internal/refunds.md', 'staff');

$help = new Portal\HelpCentre('content');
$help->page('billing/refunds') === 'public' or throw new Exception('the nested page is missing');
$help->page('../help-internal/refunds') === null or throw new Exception('a page outside the public folder was served');
