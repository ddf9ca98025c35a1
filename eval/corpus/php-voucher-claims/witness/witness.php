<?php

require 'src/Vouchers.php';

// Lets a second request run to its end just before the first one writes.
$db = new class ('sqlite::memory:') extends PDO {
    public ?Closure $beforeUpdate = null;

    public function prepare(string $query, array $options = []): PDOStatement|false
    {
        if (str_starts_with($query, 'UPDATE') && $other = $this->beforeUpdate) {
            $this->beforeUpdate = null;
            $other();
        }

        return parent::prepare($query, $options);
    }
};
$db->exec('CREATE TABLE vouchers (code TEXT, remaining INTEGER)');
$vouchers = new Promotions\Vouchers($db);
$vouchers->issue('SPRING', 1);

$claims = [];
$db->beforeUpdate = function () use ($vouchers, &$claims) {
    $claims[] = $vouchers->claim('SPRING');
};
$claims[] = $vouchers->claim('SPRING');
count(array_filter($claims)) === 1 or throw new Exception('the last use was claimed twice');
