-- Amounts count hundred-millionths. Times are Unix seconds.

CREATE TABLE users (
    id          TEXT PRIMARY KEY,
    platform_id TEXT NOT NULL,
    balance     INTEGER NOT NULL,
    held        INTEGER NOT NULL DEFAULT 0,
    warnings    INTEGER NOT NULL DEFAULT 0,
    broken      INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;

-- The probe's break-user: the write itself fails, in the middle of its transaction.
CREATE TRIGGER broken_user BEFORE UPDATE OF balance ON users WHEN old.broken
BEGIN
    SELECT RAISE(ABORT, 'the balance of this user cannot be written');
END;

CREATE TABLE orders (
    order_no       TEXT PRIMARY KEY,
    user_id        TEXT NOT NULL,
    currency       TEXT NOT NULL,
    direction      TEXT NOT NULL,
    mode           TEXT NOT NULL,
    original       TEXT NOT NULL,
    amount         INTEGER NOT NULL,
    status         TEXT NOT NULL,
    booked_balance INTEGER NOT NULL,
    booked_held    INTEGER NOT NULL,
    started        INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE INDEX awaited_orders ON orders (order_no) WHERE started AND status = 'PROCESSING';

-- One row for each notification that was accepted, with its raw body.
CREATE TABLE events (
    key      TEXT PRIMARY KEY,
    order_no TEXT NOT NULL,
    status   TEXT NOT NULL,
    hash     BLOB NOT NULL,
    body     BLOB NOT NULL,
    received INTEGER NOT NULL
) STRICT;

-- Signed bodies that had no effect: conflicts, unknown events and refusals.
CREATE TABLE unapplied (
    reason   TEXT NOT NULL,
    body     BLOB,
    received INTEGER NOT NULL
) STRICT;

CREATE TABLE nonces (
    nonce   TEXT PRIMARY KEY,
    expires INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

PRAGMA user_version = 1;
