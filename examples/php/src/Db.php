<?php

declare(strict_types=1);

namespace App;

use PDO;
use PDOException;

final class Db
{
    private function __construct(private readonly PDO $pdo, public readonly string $driver)
    {
    }

    public static function connect(): self
    {
        try {
            return self::open();
        } catch (PDOException) {
            // The worker's persistent connection may have died with a restart of the database.
            return self::open();
        }
    }

    private static function open(): self
    {
        $url = array_map(static fn (int|string $part): string => rawurldecode((string) $part), parse_url(Config::get('DATABASE_URL')));
        $driver = str_starts_with($url['scheme'], 'postgres') ? 'pgsql' : 'mysql';
        $dsn = "$driver:host={$url['host']};dbname=" . ltrim($url['path'], '/') . (isset($url['port']) ? ";port={$url['port']}" : '');
        $pdo = new PDO($dsn, $url['user'] ?? null, $url['pass'] ?? null, [
            PDO::ATTR_PERSISTENT => true,
            PDO::ATTR_EMULATE_PREPARES => true,
            PDO::ATTR_TIMEOUT => 2,
        ]);
        // After waiting for a lock, a transaction must see what the lock's last holder wrote.
        $pdo->exec(($driver === 'pgsql' ? 'SET SESSION CHARACTERISTICS AS' : 'SET SESSION') . ' TRANSACTION ISOLATION LEVEL READ COMMITTED');
        return new self($pdo, $driver);
    }

    public function run(string $sql, int|string|null ...$values): \PDOStatement
    {
        $statement = $this->pdo->prepare($sql);
        foreach ($values as $i => $value) {
            $statement->bindValue($i + 1, $value, is_int($value) ? PDO::PARAM_INT : PDO::PARAM_STR);
        }
        $statement->execute();
        return $statement;
    }

    /** @return array<string, mixed>|null */
    public function row(string $sql, int|string|null ...$values): ?array
    {
        return $this->run($sql, ...$values)->fetch(PDO::FETCH_ASSOC) ?: null;
    }

    /** Inserts a row unless its key is taken. If another transaction is inserting the same key, it waits for the outcome. */
    public function insertOnce(string $into, int|string|null ...$values): bool
    {
        $sql = $this->driver === 'pgsql' ? "INSERT INTO $into ON CONFLICT DO NOTHING" : "INSERT IGNORE INTO $into";
        return $this->run($sql, ...$values)->rowCount() === 1;
    }

    /**
     * @template T
     * @param callable(): T $work
     * @return T
     */
    public function transaction(callable $work): mixed
    {
        for ($attempt = 1;; $attempt++) {
            $this->pdo->beginTransaction();
            try {
                $result = $work();
                $this->pdo->commit();
                return $result;
            } catch (\Throwable $error) {
                if ($this->pdo->inTransaction()) {
                    $this->pdo->rollBack();
                }
                $deadlocked = $error instanceof PDOException && in_array($error->getCode(), ['40001', '40P01'], true);
                if (!$deadlocked || $attempt === 10) {
                    throw $error;
                }
                usleep(random_int(1000, 5000 * $attempt));
            }
        }
    }
}
