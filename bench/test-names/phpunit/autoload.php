<?php
// Loads the classes of the package in the working directory, as its composer.json lays them out.
$manifest = json_decode(file_get_contents('composer.json'), true);
$folders = array_merge_recursive($manifest['autoload']['psr-4'], $manifest['autoload-dev']['psr-4'] ?? []);
spl_autoload_register(function (string $class) use ($folders) {
    foreach ($folders as $prefix => $places) {
        foreach (str_starts_with($class, $prefix) ? (array) $places : [] as $folder) {
            $file = $folder . '/' . strtr(substr($class, strlen($prefix)), '\\', '/') . '.php';
            if (is_file($file)) require_once $file;
        }
    }
});
// Monolog's own bootstrap does this.
class_alias(PHPUnit\Framework\TestCase::class, 'PHPUnit_Framework_TestCase');
// Debian's packages of what they depend on: php-psr-log and php-symfony-translation.
require_once 'Psr/Log/autoload.php';
require_once 'Symfony/Component/Translation/autoload.php';
