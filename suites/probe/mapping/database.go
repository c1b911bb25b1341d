package mapping

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	mysqldriver "github.com/go-sql-driver/mysql"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"go.yaml.in/yaml/v3"
	sqlitedriver "modernc.org/sqlite"
)

type dialect string

const (
	postgres dialect = "PostgreSQL"
	mysql    dialect = "MySQL"
	sqlite   dialect = "SQLite"
)

const maxConnections = 8

type database struct {
	dialect dialect
	// name tells the database in a message, with no password.
	name string
	pool *sql.DB
}

var (
	dialects = map[string]dialect{
		"postgres": postgres, "postgresql": postgres, "pgsql": postgres,
		"mysql": mysql, "mariadb": mysql,
		"sqlite": sqlite, "sqlite3": sqlite, "file": sqlite,
	}
	// frameworkOptions come along when a URL is copied from an application, and mean nothing to a server.
	frameworkOptions = []string{"serverVersion", "charset", "characterEncoding", "useUnicode", "serverTimezone", "allowPublicKeyRetrieval", "connection_limit"}

	passwordVariable = regexp.MustCompile(`^([\w:]+://[^:/@]*:)(\$\{[^}]*\})(@.*)$`)

	errDatabaseURL = errors.New("write the database like postgres://user:password@host:5432/name, mysql://user:password@host:3306/name " +
		"or sqlite:path/to/file.db, and percent-encode any of @ / ? # % in the password")
)

func (p *parser) openDatabase(node *yaml.Node) *database {
	written := p.scalar(node, "database")
	dsn := p.expand(node, written)
	if m := passwordVariable.FindStringSubmatch(written); m != nil {
		dsn = p.expand(node, m[1]) + url.User(p.expand(node, m[2])).String() + p.expand(node, m[3])
	}
	if db := p.probe.databases[dsn]; db != nil {
		return db
	}
	db, err := open(strings.TrimPrefix(strings.TrimSpace(dsn), "jdbc:"), p.env.Dir, p.hide)
	if err != nil {
		p.fail(node, "%v", err)
		return nil
	}
	p.probe.databases[dsn] = db
	return db
}

// open connects to nothing yet. Its errors never quote the URL.
func open(dsn, dir string, hide func(string)) (*database, error) {
	scheme, rest, _ := strings.Cut(dsn, ":")
	db := &database{dialect: dialects[strings.ToLower(scheme)]}
	if db.dialect == sqlite {
		return db, db.openSQLite(rest, dir)
	}
	u, err := url.Parse(dsn)
	if err != nil || db.dialect == "" || !strings.HasPrefix(rest, "//") {
		return nil, errDatabaseURL
	}
	// An @ after the host means that part of the password was taken for something else.
	options, err := url.ParseQuery(u.RawQuery)
	firstOption, _, _ := strings.Cut(u.RawQuery, "=")
	if err != nil || strings.Contains(u.Path+u.Fragment+firstOption, "@") {
		return nil, errDatabaseURL
	}
	password, _ := u.User.Password()
	hide(password)
	hide(options.Get("password"))
	hide(options.Get("sslpassword"))
	for _, name := range frameworkOptions {
		options.Del(name)
	}
	db.name = fmt.Sprintf("%s at %s%s", db.dialect, u.Host, u.Path)
	if db.dialect == postgres {
		err = db.openPostgres(u, options)
	} else {
		err = db.openMySQL(u, options)
	}
	if err != nil {
		return nil, err
	}
	db.pool.SetMaxOpenConns(maxConnections)
	db.pool.SetMaxIdleConns(maxConnections)
	return db, nil
}

// take removes an option that has several spellings, and returns its value.
func take(options url.Values, spellings ...string) (value string) {
	for _, name := range spellings {
		value = cmp.Or(value, options.Get(name))
		options.Del(name)
	}
	return value
}

func (db *database) openPostgres(u *url.URL, options url.Values) error {
	schema := take(options, "schema", "currentSchema")
	u.Scheme, u.RawQuery = "postgres", strings.ReplaceAll(options.Encode(), "+", "%20")
	config, err := pgx.ParseConfig(u.String())
	if err != nil {
		return fmt.Errorf("the database URL has a wrong port or option: %w", cmp.Or(errors.Unwrap(err), errDatabaseURL))
	}
	if schema != "" {
		config.RuntimeParams["search_path"] = schema
	}
	// No prepared statements: they break behind PgBouncer, and text keeps every number exact.
	config.DefaultQueryExecMode = pgx.QueryExecModeExec
	// An outage can be shorter than the second for which the driver trusts an idle connection.
	db.pool = stdlib.OpenDB(*config, stdlib.OptionShouldPing(func(_ context.Context, conn stdlib.ShouldPingParams) bool {
		return conn.IdleDuration > 50*time.Millisecond
	}))
	return nil
}

var mysqlTLS = map[string]string{
	"disabled": "false", "preferred": "preferred", "required": "skip-verify", "verify_ca": "true", "verify_identity": "true",
}

func (db *database) openMySQL(u *url.URL, options url.Values) error {
	password, _ := u.User.Password()
	user, password := cmp.Or(take(options, "user"), u.User.Username()), cmp.Or(take(options, "password"), password)
	socket := take(options, "socket", "unix_socket")
	if mode := take(options, "tls", "ssl-mode", "sslMode", "useSSL"); mode != "" {
		options.Set("tls", cmp.Or(mysqlTLS[strings.ToLower(mode)], mode))
	}
	network := "tcp(" + u.Host + ")"
	if socket != "" {
		network = "unix(" + socket + ")"
	}
	config, err := mysqldriver.ParseDSN(network + "/?" + options.Encode())
	if err != nil {
		return fmt.Errorf("the database URL has a wrong option: %w", err)
	}
	config.User, config.Passwd, config.DBName = user, password, strings.TrimPrefix(u.Path, "/")
	config.ClientFoundRows, config.Logger = true, &mysqldriver.NopLogger{}
	connector, err := mysqldriver.NewConnector(config)
	if err != nil {
		return err
	}
	db.pool = sql.OpenDB(connector)
	return nil
}

func (db *database) openSQLite(rest, dir string) error {
	path, _, _ := strings.Cut(strings.TrimPrefix(rest, "//"), "?")
	if path == "" {
		return errDatabaseURL
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	db.name = fmt.Sprintf("%s at %s", db.dialect, path)
	// mode=rw makes a mistyped path an error, not a new empty database.
	file := "file:" + (&url.URL{Path: filepath.ToSlash(filepath.Clean(path))}).EscapedPath()
	pool, err := sql.Open("sqlite", file+"?mode=rw&_txlock=immediate&_pragma=busy_timeout(3000)")
	if err != nil {
		return err
	}
	// SQLite has one writer, and waiting in line beats polling for its lock.
	pool.SetMaxOpenConns(1)
	db.pool = pool
	return nil
}

// sqlState is the code with which a database rejected a statement, or empty if it gave none.
func sqlState(err error) string {
	if e, ok := errors.AsType[*pgconn.PgError](err); ok {
		return e.Code
	}
	if e, ok := errors.AsType[*mysqldriver.MySQLError](err); ok {
		return string(e.SQLState[:])
	}
	const sqliteBusy, sqliteConstraint = 5, 19
	if e, ok := errors.AsType[*sqlitedriver.Error](err); ok {
		return map[int]string{sqliteBusy: "40001", sqliteConstraint: "23000"}[e.Code()&0xff]
	}
	return ""
}

// isContention says whether a transaction lost a race for locks or connections, and was rolled back.
func isContention(err error) bool {
	return slices.Contains([]string{"40001", "40P01", "53300", "08004"}, sqlState(err))
}
