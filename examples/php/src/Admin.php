<?php

declare(strict_types=1);

namespace App;

/** The back office's API. It answers HTTP 200 with a code that is 0 on success. */
final class Admin
{
    /**
     * Records a pending transfer that an operator submits to the platform by other means.
     *
     * @return array{int, array<string, mixed>} the status and the body of the reply
     */
    public static function recordTransfer(string $authorization, string $body): array
    {
        if (!hash_equals('Bearer ' . Config::get('ADMIN_TOKEN'), $authorization)) {
            return [401, ['code' => 401, 'message' => 'bad token']];
        }
        $input = (array) json_decode($body, true);
        try {
            if (!is_int($input['user_id'] ?? null) || !is_string($input['direction'] ?? null)) {
                throw new Refusal('user_id must be a number, and direction IN or OUT', 400);
            }
            $amount = ($input['mode'] ?? null) === 'ALL_OUT' ? null : Money::parse($input['amount'] ?? null);
            $db = Db::connect();
            $transfer = $db->transaction(static fn (): Transfer => Transfer::create($db, $input['user_id'], $input['direction'], $amount));
        } catch (Refusal $refusal) {
            return [200, ['code' => $refusal->getCode(), 'message' => $refusal->getMessage()]];
        }
        return [200, ['code' => 0, 'data' => ['order_no' => $transfer->orderNo]]];
    }
}
