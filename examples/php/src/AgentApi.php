<?php

declare(strict_types=1);

namespace App;

final class AgentApi
{
    private const ATTEMPTS = 3;
    private const TIMEOUT_MS = 1500;

    /**
     * Sends a stored transfer of a fixed amount. After a timeout or an error nobody knows whether money moved,
     * so it sends the same number again, and in the end leaves the order to its webhook.
     */
    public static function submit(Db $db, Transfer $transfer): string
    {
        for ($attempt = 1; $attempt <= self::ATTEMPTS; $attempt++) {
            $reply = self::call('transfer', [
                'agentOrderNo' => $transfer->orderNo,
                'agentUserId' => "U$transfer->userId",
                'direction' => $transfer->direction,
                'currency' => 'USDT',
                'amount' => Money::format($transfer->amount),
                'environment' => Config::get('AGENT_ENVIRONMENT'),
            ]);
            $answer = ($reply['code'] ?? null) === 0 ? $reply['orderStatus'] : 'UNKNOWN';
            Log::write('transfer', ['orderNo' => $transfer->orderNo, 'code' => $reply['code'] ?? null, 'result' => $answer]);
            if ($answer !== 'UNKNOWN') {
                break;
            }
        }
        // The webhook may have come first, so the order is read afresh.
        $next = in_array($answer, ['SUCCESS', 'FAILED'], true) ? Status::fromPlatform($answer) : Status::Sent;
        $db->transaction(static fn (): bool => Transfer::lock($db, $transfer->orderNo)->advance($next));
        return $answer;
    }

    /**
     * @param array<string, string> $fields
     * @return array<string, mixed> the reply, or nothing if none came
     */
    private static function call(string $path, array $fields): array
    {
        $fields += ['agentCode' => Config::get('AGENT_CODE'), 'timestamp' => time(), 'nonce' => bin2hex(random_bytes(16))];
        ksort($fields, SORT_STRING);
        $signed = implode('&', array_map(static fn (string $name): string => "$name=$fields[$name]", array_keys($fields)));
        $fields['sign'] = hash_hmac('sha256', $signed, Config::get('AGENT_SECRET'));

        $curl = curl_init(Config::get('AGENT_API_URL') . "/v1/agent/$path");
        curl_setopt_array($curl, [
            CURLOPT_POSTFIELDS => json_encode($fields),
            CURLOPT_HTTPHEADER => ['Content-Type: application/json'],
            CURLOPT_RETURNTRANSFER => true,
            CURLOPT_FAILONERROR => true,
            CURLOPT_TIMEOUT_MS => self::TIMEOUT_MS,
        ]);
        return (array) json_decode((string) curl_exec($curl), true);
    }
}
