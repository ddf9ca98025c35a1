<?php

return ['basket' => 'Basket', 'checkout' => 'Check out'];
