<?php

declare(strict_types=1);

namespace App;

/** A notification's body, with its fields checked as they are read. */
final class Event
{
    /** @param array<string, mixed> $fields */
    private function __construct(public readonly array $fields)
    {
    }

    public static function parse(string $body): self
    {
        // json_decode refuses half of a surrogate pair, which a reason cut short in Java can end with.
        $json = preg_replace_callback(
            '/\\\\(?:ud[89ab]\w\w\\\\ud[c-f]\w\w|(ud[89a-f]\w\w)|.)/i',
            static fn (array $escape): string => isset($escape[1]) ? '\ufffd' : $escape[0],
            $body,
        );
        $fields = json_decode($json, true, flags: JSON_INVALID_UTF8_SUBSTITUTE);
        if (!is_array($fields) || array_is_list($fields)) {
            throw new Refusal('not a JSON object', 400);
        }
        return new self($fields + ['environment' => 'PRODUCTION']);
    }

    /** Reads a name or a number, in a form that is safe in any column and log. */
    public function word(string $name): ?string
    {
        $value = $this->fields[$name] ?? null;
        return (is_string($value) || is_int($value)) && preg_match('/^[\w.-]{1,64}$/D', (string) $value) ? (string) $value : null;
    }

    public function id(string $name): string
    {
        return preg_match('/^[1-9]\d*$/D', $this->word($name) ?? '') ? $this->word($name) : throw new Refusal("bad $name", 400);
    }
}
