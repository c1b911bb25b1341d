package mapping

import (
	"context"
	"crypto/rand"
	"database/sql"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/hookcert/hookcert/internal/probe/optional"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/suites/probe"
)

// InnoDB renews its lock tables only after nobody has read them for 100 ms.
const lockTablesRest = 110 * time.Millisecond

// mysqlLocks is the one reader of a server's lock tables.
type mysqlLocks struct {
	mu      sync.Mutex
	version string
	// read is when the tables were last read, and idle since when no row lock has been seen waited for.
	read, idle time.Time
}

const (
	// The last row is the query itself. If it is an earlier one, the tables are stale.
	innodbWaits = `/* %s */
SELECT r.trx_mysql_thread_id, b.trx_mysql_thread_id, r.trx_id, r.trx_query FROM information_schema.INNODB_LOCK_WAITS w
JOIN information_schema.INNODB_TRX r ON r.trx_id = w.requesting_trx_id AND r.trx_requested_lock_id = w.requested_lock_id
JOIN information_schema.INNODB_TRX b ON b.trx_id = w.blocking_trx_id AND b.trx_id <> 0
UNION ALL SELECT 0, 0, 0, trx_query FROM information_schema.INNODB_TRX WHERE trx_mysql_thread_id = CONNECTION_ID()`
	mysql8Waits = `
SELECT r.PROCESSLIST_ID, b.PROCESSLIST_ID, w.REQUESTING_ENGINE_TRANSACTION_ID, r.PROCESSLIST_INFO
FROM performance_schema.data_lock_waits w JOIN performance_schema.threads r ON r.THREAD_ID = w.REQUESTING_THREAD_ID
JOIN performance_schema.threads b ON b.THREAD_ID = w.BLOCKING_THREAD_ID
WHERE r.PROCESSLIST_ID IS NOT NULL AND b.PROCESSLIST_ID IS NOT NULL`

	// unknownConnection stands for a waiter that the account may not see.
	unknownConnection = -1
)

// The numbers of MySQL's errors.
const errNoDatabaseAccess, errNoSuchThread, errNotOwner, errNoTableAccess, errNoRight = 1044, 1094, 1095, 1142, 1227

func (m *mysqlLocks) isMariaDB() bool { return strings.Contains(m.version, "MariaDB") }

func (m *mysqlLocks) hasInnoDBTables() bool {
	return m.isMariaDB() || strings.HasPrefix(m.version, "5.")
}

func (m *mysqlLocks) grantToSee(l *lock) string {
	if m.hasInnoDBTables() {
		return "GRANT PROCESS ON *.* TO " + l.account
	}
	return "GRANT SELECT ON performance_schema.* TO " + l.account
}

func (m *mysqlLocks) waits(ctx context.Context, l *lock) (waits []wait, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	var name string
	var waiting uint64
	err = l.tx.QueryRowContext(ctx, "SHOW GLOBAL STATUS LIKE 'Innodb_row_lock_current_waits'").Scan(&name, &waiting)
	if err == nil && m.version == "" {
		err = l.tx.QueryRowContext(ctx, "SELECT VERSION()").Scan(&m.version)
	}
	switch {
	case err != nil:
	case m.hasInnoDBTables():
		waits, err = m.readInnoDB(ctx, l, waiting > 0)
	default:
		waits, err = queryWaits(ctx, l.tx, mysql8Waits)
	}
	if isMySQLError(err, errNoRight, errNoTableAccess) {
		_ = l.lacks(m.grantToSee(l)) // The server's count still shows that somebody waits.
		return unseenWaits(l, waiting), nil
	}
	if err != nil {
		return nil, l.db.explain(err)
	}
	return waits, nil
}

// unseenWaits guesses at the waiters, for an account that may not see them. None of these is ever ended.
func unseenWaits(l *lock, count uint64) (waits []wait) {
	for i := range int64(min(count, maxConnections)) {
		waits = append(waits, wait{connection: unknownConnection - i, blocker: l.id})
	}
	return waits
}

// readInnoDB returns nothing if it is too soon to read the tables. A read that comes before the receiver would
// delay the next one, so the server's count of waiters says when to read. That count may drift.
func (m *mysqlLocks) readInnoDB(ctx context.Context, l *lock, counted bool) ([]wait, error) {
	if m.idle.IsZero() {
		m.idle = time.Now()
	}
	if time.Since(m.read) < lockTablesRest || !counted && time.Since(m.idle) < 3*lockTablesRest {
		return nil, nil
	}
	// Other runs of hookcert on this server take turns, or the tables would never rest.
	if _, err := l.tx.ExecContext(ctx, "DO GET_LOCK('hookcert reads the lock tables', 1)"); err != nil {
		return nil, err
	}
	waits, fresh, err := m.readOnce(ctx, l)
	if err == nil && !fresh {
		time.Sleep(lockTablesRest)
		waits, fresh, err = m.readOnce(ctx, l)
	}
	_, _ = l.tx.ExecContext(ctx, "DO RELEASE_LOCK('hookcert reads the lock tables')") // It ends with the connection too.
	if !fresh {
		return nil, err
	}
	return waits, err
}

func (m *mysqlLocks) readOnce(ctx context.Context, l *lock) (waits []wait, fresh bool, err error) {
	mark := rand.Text()
	if waits, err = queryWaits(ctx, l.tx, fmt.Sprintf(innodbWaits, mark)); err == nil {
		m.read, m.idle = time.Now(), time.Time{}
	}
	isOwn := func(w wait) bool { return w.connection == 0 }
	fresh = slices.ContainsFunc(waits, func(w wait) bool { return isOwn(w) && strings.Contains(w.statement, mark) })
	return slices.DeleteFunc(waits, isOwn), fresh, err
}

func queryWaits(ctx context.Context, on session, statement string) (waits []wait, err error) {
	rows, err := on.QueryContext(ctx, statement)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var w wait
		var text sql.NullString
		if err = rows.Scan(&w.connection, &w.blocker, &w.id, &text); err != nil {
			return nil, err
		}
		w.id, w.statement = fmt.Sprint(w.connection, " ", w.id), text.String
		waits = append(waits, w)
	}
	return waits, rows.Err()
}

func (m *mysqlLocks) interrupt(ctx context.Context, l *lock, w wait, disconnect bool) (bool, error) {
	if w.connection <= unknownConnection {
		return false, l.lacks(m.grantToSee(l))
	}
	what := "QUERY"
	if disconnect {
		what = "CONNECTION"
	}
	_, err := l.tx.ExecContext(ctx, fmt.Sprintf("KILL %s %d", what, w.connection))
	switch {
	case isMySQLError(err, errNoSuchThread):
		return false, nil
	case isMySQLError(err, errNotOwner) && m.isMariaDB():
		return false, l.lacks("GRANT CONNECTION ADMIN ON *.* TO " + l.account)
	case isMySQLError(err, errNotOwner):
		return false, l.lacks("GRANT CONNECTION_ADMIN ON *.* TO " + l.account)
	case err != nil:
		return false, l.db.explain(err)
	}
	return true, nil
}

// queued reads the list of the account's own connections, which needs no right and is never stale.
func (*mysqlLocks) queued(ctx context.Context, l *lock, other *holder) (queued bool, err error) {
	err = l.tx.QueryRowContext(ctx, fmt.Sprintf(
		"SELECT COUNT(*) > 0 FROM information_schema.PROCESSLIST WHERE ID = %d AND INFO IS NOT NULL", other.id,
	)).Scan(&queued)
	return queued, err
}

// prepareDeadlock writes rows to a temporary table, since InnoDB's victim is the transaction that has written least.
func (*mysqlLocks) prepareDeadlock(ctx context.Context, op *operation) (*holder, error) {
	shared := op
	if op.exclusive == nil {
		shared = op.sharing()
	}
	if shared == nil {
		return nil, lockError{wording.Say("lock.deadlock-needs-for-update"), probe.ErrNotOffered}
	}
	h, err := newHolder(ctx, shared)
	if err != nil {
		return nil, err
	}
	const ten = "(SELECT 0 n UNION SELECT 1 UNION SELECT 2 UNION SELECT 3 UNION SELECT 4 " +
		"UNION SELECT 5 UNION SELECT 6 UNION SELECT 7 UNION SELECT 8 UNION SELECT 9)"
	_, err = h.tx.ExecContext(ctx,
		"CREATE TEMPORARY TABLE hookcert_weight (n int AUTO_INCREMENT PRIMARY KEY) ENGINE=InnoDB")
	if err == nil {
		_, err = h.tx.ExecContext(ctx, "INSERT INTO hookcert_weight SELECT NULL FROM "+ten+" a, "+ten+" b")
	}
	if err == nil {
		return h, nil
	}
	h.release()
	if isMySQLError(err, errNoDatabaseAccess) {
		// A grant on the one database would hide what the account has by a pattern of names.
		return nil, optional.MissingRight{Grant: "GRANT CREATE TEMPORARY TABLES ON *.* TO " + h.account}
	}
	return nil, h.db.explain(err)
}

func (*mysqlLocks) waitsApart() time.Duration { return 0 }

// awaitVictim needs only wait: with the receiver gone, the second holder shares the row with the first.
func (*mysqlLocks) awaitVictim(_ context.Context, _ *lock, _ *holder, got chan error) bool {
	return <-got == nil
}

// sharing returns the steps with shared locks in place of exclusive ones, or nil if they have no FOR UPDATE.
// In InnoDB, a second holder waits for the receiver only if the first holder is not in its way too.
func (o *operation) sharing() *operation {
	shared := &operation{contract: o.contract, inHeaders: o.inHeaders, exclusive: o}
	changed := false
	for _, s := range o.steps {
		copied := *s
		if a, ok := s.action.(*sqlAction); ok && endsForUpdate.MatchString(a.source) {
			copied.action, changed = a.sharing(), true
		}
		shared.steps = append(shared.steps, &copied)
	}
	if !changed {
		return nil
	}
	return shared
}

var (
	endsForUpdate = regexp.MustCompile(`(?i)\sFOR\s+UPDATE\s*;?\s*$`)
	selectsNoStar = regexp.MustCompile(`(?i)^SELECT\s+[^*\s]`)
)

// sharing asks for every column, since a shared lock that an index can answer leaves the row itself free.
func (a *sqlAction) sharing() *sqlAction {
	parts := slices.Clone(a.parts)
	for i := range slices.Backward(parts) {
		if strings.EqualFold(parts[i].text, "FOR") {
			parts = append(parts[:i], part{text: "LOCK IN SHARE MODE"})
			break
		}
	}
	if selectsNoStar.MatchString(a.source) {
		parts[0].text = "SELECT *,"
	}
	return &sqlAction{db: a.db, source: a.source, parts: parts, returnsRows: true}
}
