package mapping

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"slices"
	"strconv"

	mysqldriver "github.com/go-sql-driver/mysql"

	"github.com/hookcert/hookcert/internal/phrased"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/suites/probe"
)

// mostLockedRows leaves room for a wallet in each currency and environment. More rows are not one user's.
const mostLockedRows = 20

// holder is a transaction that runs lock-user, on a connection of its own.
type holder struct {
	db   *database
	op   *operation
	conn *sql.Conn
	tx   *sql.Tx
	// id is the server's number for the connection.
	id int64
	// account is the database's user, as a GRANT names it.
	account string
	end     context.CancelFunc
}

// lockError is a problem with lock-user. means is one of the probe's own errors, or nil.
type lockError struct {
	what  wording.Message
	means error
}

func (e lockError) Message() wording.Message { return e.what }
func (e lockError) Error() string            { return e.what.String() }
func (e lockError) Unwrap() error            { return e.means }

// lockDatabase returns the one database that all of the operation's steps run on, or nil.
func (o *operation) lockDatabase() (db *database) {
	for _, s := range o.steps {
		statement, isSQL := s.action.(*sqlAction)
		if s.action != nil && (!isSQL || db != nil && db != statement.db) {
			return nil
		} else if isSQL {
			db = statement.db
		}
	}
	return db
}

// newHolder begins a transaction that outlives ctx.
func newHolder(ctx context.Context, op *operation) (_ *holder, err error) {
	h := &holder{db: op.lockDatabase(), op: op}
	if h.conn, err = h.db.pool.Conn(ctx); err != nil {
		return nil, h.db.unreached(err)
	}
	var life context.Context
	life, h.end = context.WithCancel(context.WithoutCancel(ctx))
	defer context.AfterFunc(ctx, h.end)()
	if err = h.begin(life); err != nil {
		h.release()
		return nil, h.db.explain(err)
	}
	return h, nil
}

// begin asks for READ COMMITTED, under which a scan or a missing row locks no other user's.
// The server's timeouts end the transaction if hookcert is killed or cut off.
func (h *holder) begin(ctx context.Context) (err error) {
	identify := `SELECT pg_backend_pid(), quote_ident(current_user) FROM set_config('lock_timeout', '1s', true) wait,
		set_config('idle_in_transaction_session_timeout', '10s', true) idle`
	if h.db.dialect == mysql {
		identify = `SELECT CONNECTION_ID(), CONCAT(QUOTE(SUBSTRING_INDEX(CURRENT_USER(), '@', 1)), '@',
			QUOTE(SUBSTRING_INDEX(CURRENT_USER(), '@', -1)))`
		const limits = "SET SESSION wait_timeout = 10, innodb_lock_wait_timeout = 1, lock_wait_timeout = 1"
		if _, err = h.conn.ExecContext(ctx, limits); err != nil {
			return err
		}
	}
	if h.tx, err = h.conn.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelReadCommitted}); err != nil {
		return err
	}
	for name, value := range h.db.settings {
		if _, err = h.tx.ExecContext(ctx, "SELECT set_config($1, $2, true)", name, value); err != nil {
			return err
		}
	}
	// Behind PgBouncer, only a transaction stays with one of the server's connections.
	return h.tx.QueryRowContext(ctx, identify).Scan(&h.id, &h.account)
}

// bePatient lets the holder wait for a whole transaction of the receiver, or for the search for a deadlock.
func (h *holder) bePatient(ctx context.Context) error {
	statement := "SET LOCAL lock_timeout = '3s'"
	if h.db.dialect == mysql {
		statement = "SET SESSION innodb_lock_wait_timeout = 3"
	}
	_, err := h.tx.ExecContext(ctx, statement)
	return err
}

// lock runs the steps for the user, and commits nothing.
func (h *holder) lock(ctx context.Context, user probe.User) error {
	c := &call{op: h.op, values: userValues(user), saved: values{}, tx: h.tx, txOn: h.db}
	for _, s := range h.op.steps {
		c.last = nil
		err := c.attempt(ctx, s, false)
		if isLockTimeout(c.last) {
			return lockError{wording.Say("lock.taken", s.place), probe.ErrBusy}
		}
		if isContention(err) {
			return lockError{wording.Say("lock.lost"), probe.ErrBusy}
		}
		if err != nil {
			return phrased.Error("error.at-step", h.op.name, s.place, err)
		}
		if c.last == nil {
			continue
		}
		switch rows, _ := strconv.Atoi(c.last.facts["$rows"].text); {
		case rows > mostLockedRows:
			return lockError{what: wording.Say("lock.many-rows", s.place, mostLockedRows)}
		case rows == 0 && s.action.(*sqlAction).findsRows():
			return lockError{what: wording.Say("lock.no-row", s.place)}
		}
	}
	if !c.matched {
		return phrased.Error("error.no-step-when-matches", probe.ErrNotOffered, h.op.name)
	}
	return nil
}

// findsRows tells a statement that must find the user from one such as SET.
func (a *sqlAction) findsRows() bool {
	return a.returnsRows || outermost(tokenize(a.source, a.db.dialect))[0].is("UPDATE")
}

func isLockTimeout(got *result) bool {
	return got != nil && (sqlState(got.sqlError) == "55P03" || isMySQLError(got.sqlError, 1205, 3572))
}

func isMySQLError(err error, numbers ...uint16) bool {
	e, ok := errors.AsType[*mysqldriver.MySQLError](err)
	return ok && slices.Contains(numbers, e.Number)
}

// release closes the connection too, so that no setting and no lock of the session goes back into the pool.
func (h *holder) release() {
	if h.tx != nil {
		_ = h.tx.Rollback() // The server rolls back when the connection ends.
	}
	_ = h.conn.Raw(func(any) error { return driver.ErrBadConn }) // The error is what closes it.
	h.end()
}
