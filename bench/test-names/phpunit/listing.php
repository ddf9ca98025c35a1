<?php
// Writes down a package's test files, and the tests in the list that PHPUnit made of them.
[, $package] = $argv;
foreach (new RecursiveIteratorIterator(new RecursiveDirectoryIterator("$package/tests")) as $file) {
    if (str_ends_with($file, 'Test.php')) echo json_encode(['file' => "$file", 'scope' => '']), "\n";
}
preg_match_all('/^ - ([\w\\\\]+)::(\w+)/m', file_get_contents("$package/tests.txt"), $tests, PREG_SET_ORDER);
foreach ($tests as [, $class, $method]) {
    echo json_encode(['runner' => 'PHPUnit', 'scope' => '', 'id' => "$class#$method"]), "\n";
}
