<?php

declare(strict_types=1);

namespace App;

// A stack trace must never carry the secret into a log, nor a notice into a reply.
ini_set('zend.exception_ignore_args', '1');
ini_set('display_errors', '0');

spl_autoload_register(static function (string $class): void {
    require __DIR__ . '/' . substr($class, strlen('App\\')) . '.php';
});
