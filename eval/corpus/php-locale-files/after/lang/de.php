<?php

return ['basket' => 'Warenkorb', 'checkout' => 'Zur Kasse'];
