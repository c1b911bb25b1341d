package mapping

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/hookcert/hookcert/suites/probe"
	"github.com/hookcert/hookcert/suites/probe/internal/wire"
)

// maxRows ends the reading of a statement that lacks its WHERE.
const maxRows = 1000

type sqlAction struct {
	db          *database
	source      string
	parts       []part
	returnsRows bool
}

// misplaced finds a placeholder where SQL would take it for plain text.
var misplaced = regexp.MustCompile(`(?:^|[^$])\{(` + namePattern + `)\}|^':(` + namePattern + `)'$`)

func (p *parser) readSQL(fields map[string]*yaml.Node) (*sqlAction, names) {
	node := fields["sql"]
	a := &sqlAction{db: p.database, source: strings.TrimSpace(p.scalar(node, "sql"))}
	if own := fields["database"]; own != nil {
		a.db = p.openDatabase(own)
	}
	if a.db == nil {
		p.fail(node, "an sql step needs probe.database, such as postgres://user:password@localhost/app")
		return &sqlAction{db: &database{}}, names{}
	}
	tokens := tokenize(a.source, a.db.dialect)
	for i, t := range tokens {
		switch {
		case t.kind == placeholderToken:
			p.use(node, t.text[1:], ":%s")
			a.parts = append(a.parts, part{name: t.text[1:]})
		case t.kind == spaceToken:
			a.parts = append(a.parts, part{text: t.text})
		case t.text == "{" && i+1 < len(tokens) && tokens[i+1].kind == wordToken && p.known.has(tokens[i+1].text):
			p.fail(node, "in SQL, write :%s, which is bound as a parameter", tokens[i+1].text)
		default:
			if m := misplaced.FindStringSubmatch(t.text); m != nil && (names{list: p.known.list}).has(m[1]+m[2]) {
				p.fail(node, "in SQL, write :%s with no quotes or braces; it is bound as a parameter", m[1]+m[2])
			}
			a.parts = append(a.parts, part{text: p.expand(node, t.text)})
		}
	}
	outer := outermost(tokens)
	if len(outer) == 0 {
		p.fail(node, "the statement is empty")
		return a, names{}
	}
	// The body of a trigger has semicolons of its own.
	if end := slices.Index(outer, token{symbolToken, ";"}); end >= 0 && end < len(outer)-1 && !outer[0].is("CREATE") {
		p.fail(node, "give each statement a step of its own; neighbouring sql steps share a transaction")
	}
	var columns names
	columns, a.returnsRows = columnsOf(outer)
	return a, columns
}

// bind gives each use of a name a parameter of its own, since PostgreSQL infers one type for each.
func (a *sqlAction) bind(in scope) (statement string, args []any, shown []string, err error) {
	var text strings.Builder
	for _, part := range a.parts {
		if part.name == "" {
			text.WriteString(part.text)
			continue
		}
		v, err := in.get(part.name)
		if err != nil {
			return "", nil, nil, err
		}
		mark, arg := a.db.parameter(len(args)+1, part.name, v)
		text.WriteString(mark)
		args = append(args, arg)
		if pair := part.name + "=" + v.String(); !slices.Contains(shown, pair) {
			shown = append(shown, pair)
		}
	}
	return text.String(), args, shown, nil
}

func (v value) String() string {
	if v.null {
		return "NULL"
	}
	return wire.Excerpt([]byte(v.text))
}

// parameter binds an amount as an exact number. Left as text, MySQL would compute with it as a float,
// and PostgreSQL would guess its type from its neighbour.
func (db *database) parameter(position int, name string, v value) (mark string, arg any) {
	if mark, arg = "?", v.text; db.dialect == postgres {
		mark = "$" + strconv.Itoa(position)
	}
	if v.null {
		arg = nil
	}
	isMinor := minorOf[key(name)] != ""
	if !isMinor && key(name) != "amount" && key(name) != "balance" {
		return mark, arg
	}
	integer, err := strconv.ParseInt(v.text, 10, 64)
	isInteger := isMinor && err == nil
	_, fraction, _ := strings.Cut(v.text, ".")
	switch {
	case db.dialect == postgres && isInteger:
		return "CAST(" + mark + " AS bigint)", arg
	case db.dialect == postgres:
		return "CAST(" + mark + " AS numeric)", arg
	case isInteger:
		return mark, integer
	case db.dialect == mysql:
		return fmt.Sprintf("CAST(? AS DECIMAL(65,%d))", min(len(fraction), maxScale)), arg
	default:
		return mark, arg
	}
}

type session interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

func (a *sqlAction) do(ctx context.Context, c *call, in scope) (*result, error) {
	statement, args, shown, err := a.bind(in)
	if err != nil {
		return nil, err
	}
	got := &result{what: "SQL", ran: a.source, facts: values{}, overruledBy: "$rows"}
	if len(shown) > 0 {
		got.ran += " [" + strings.Join(shown, ", ") + "]"
	}
	var on session = a.db.pool
	if len(c.op.steps) > 1 || c.op.creates() {
		if c.tx == nil {
			if c.tx, err = a.db.pool.BeginTx(ctx, &sql.TxOptions{ReadOnly: c.op.reads()}); err != nil {
				return got, a.db.explain(err)
			}
			c.txOn = a.db
		}
		on = c.tx
	}
	if a.returnsRows {
		err = query(ctx, on, statement, args, c.op.contract, got)
	} else {
		err = execute(ctx, on, statement, args, got)
	}
	state := sqlState(err)
	switch {
	case err == nil:
	case state == "" || isContention(err):
		return got, a.db.explain(err)
	default:
		got.facts.set("$sqlstate", state)
		got.answer, got.failure, got.overruledBy = err.Error(), errors.New("the statement failed"), "nothing"
	}
	return got, nil
}

func execute(ctx context.Context, on session, statement string, args []any, got *result) error {
	done, err := on.ExecContext(ctx, statement, args...)
	if err != nil {
		return err
	}
	count, _ := done.RowsAffected() // All three drivers report it.
	got.answer = fmt.Sprintf("%d row(s) changed", count)
	got.facts.set("$rows", fmt.Sprint(count))
	if id, err := done.LastInsertId(); err == nil && id != 0 && count > 0 {
		got.facts.set("$insertId", fmt.Sprint(uint64(id)))
	}
	return nil
}

func query(ctx context.Context, on session, statement string, args []any, op contract, got *result) error {
	rows, err := on.QueryContext(ctx, statement, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return err
	}
	count := 0
	for got.answer = "no row"; count < maxRows && rows.Next(); count++ {
		if count == 0 {
			if got.row, got.answer, err = scan(rows, columns); err != nil {
				return err
			}
		}
	}
	got.facts.set("$rows", fmt.Sprint(count))
	switch {
	case count > 1 && op.reads():
		got.failure = errors.New("expected one row, but there are more; narrow the WHERE, or add them up")
	case count == 0 && len(columns) > 0 && op.creates():
		got.failure = errors.New("expected a row")
	}
	return errors.Join(rows.Err(), rows.Close())
}

func scan(rows *sql.Rows, columns []string) (values, string, error) {
	cells := make([]any, len(columns))
	for i := range cells {
		cells[i] = new(sql.NullString)
	}
	if err := rows.Scan(cells...); err != nil {
		return nil, "", err
	}
	row, shown := values{}, make([]string, len(columns))
	for i, column := range columns {
		cell := cells[i].(*sql.NullString)
		row[key(column)] = value{text: cell.String, null: !cell.Valid}
		shown[i] = column + "=" + row[key(column)].String()
	}
	return row, strings.Join(shown, ", "), nil
}

// explain says which database failed, and marks a lost race for locks as worth another try.
func (db *database) explain(err error) error {
	if isContention(err) {
		return fmt.Errorf("%w: %s: %w", probe.ErrBusy, db.name, err)
	}
	return fmt.Errorf("%s: %w", db.name, err)
}
