<?php

declare(strict_types=1);

namespace App;

final class Config
{
    private const DEFAULTS = [
        'AGENT_CODE' => 'LUCKY01',
        'AGENT_ID' => '207',
        'AGENT_ENVIRONMENT' => 'PRODUCTION',
        'AGENT_API_URL' => 'http://127.0.0.1:9090',
        'APP_LOG' => __DIR__ . '/../app.log',
    ];

    public static function get(string $name): string
    {
        return getenv($name) ?: self::DEFAULTS[$name] ?? throw new \RuntimeException("$name is not set");
    }
}
