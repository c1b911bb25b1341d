package mapping

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v3"

	"github.com/hookcert/hookcert/internal/wording"
)

const onPostgres = "database: postgres://localhost/app\n"

var mistakes = map[string]string{
	"read_user: []":                                           `:1: probe: unknown key "read_user"; did you mean read-user?`,
	"scale: 6":                                                `:1: probe maps no operation`,
	"scale: 1000000":                                          `:1: scale is a number of decimal places`,
	"database: ${NOPE}":                                       `:1: NOPE is not set`,
	"database: postgres://u:hush/x@h/db":                      `percent-encode`,
	"database: postgres://u:12/hush@h/db":                     `percent-encode`,
	"database: host=h password=hush":                          `write the database like`,
	"database: postgres://u:hush@h/d?sslmode=x":               `wrong port or option`,
	"statuses: {20: SUCCESS}":                                 `which go on the left`,
	"statuses: {SUCCES5: 20}":                                 `did you mean SUCCESS?`,
	"url: localhost:8080":                                     `the URL is malformed`,
	"read-user: SELECT 1":                                     `must be a list of steps`,
	"read-user:\n- sql: SELECT 1":                             `:2: an sql step needs probe.database`,
	"read-user:\n- get: http://h/\n  expct: {a: 1}":           `:3: a step: unknown key "expct"; did you mean expect?`,
	"read-user:\n- get: http://h/\n- save: {a: b}":            `:3: a step needs exactly one of`,
	"read-user:\n- get: http://h/\n  stdin: x":                `:3: stdin does not go with get`,
	"read-user:\n- get: http://h/\n  expect: {code:0}":        `a space after the colon`,
	"read-user:\n- get: http://h/\n  save: {held: a}":         `read-user never finds balance`,
	"read-user:\n- get: http://h/\n  save: {balance: $exit}":  `has no $exit`,
	"read-user:\n- get: http://h/\n  refused: {a: 1}":         `refused has no meaning in read-user`,
	"read-user:\n- get: http://h/{agentUserID}/{orderNo}":     `:2: {orderNo} is not given to read-user`,
	"read-user:\n- get: http://h/{agent_user_id}":             `did you mean {agentUserId}?`,
	"read-user:\n- get: http://h{agentUserId}/":               `only in a URL's path or query`,
	"read-user:\n- get: http://h/\n  json:\n    a: {uid}":     `:4: put the placeholder in quotes`,
	"read-user:\n- get: http://h/\n  json: &a [*a, *a]":       `nested more than 32 deep`,
	"read-user:\n- run: php artisan x":                        `run takes a list`,
	"read-user:\n- run: [bash, -lc, 'x {agentUserId}']":       `a shell would run this value`,
	"create-user:\n- run: [x, '{balanceMinor}']":              `needs probe.scale`,
	"create-order:\n- {run: [x], when: {kind: revers}}":       `did you mean reverse?`,
	"create-order:\n- {run: [x], save: {order_no: a}}":        `did you mean orderNo?`,
	"break-user:\n- run: [x]":                                 `needs a mend-user`,
	onPostgres + "read-user:\n- sql: SELECT available FROM w": `:3: read-user never finds balance`,
	onPostgres + "create-user:\n- sql: INSERT INTO u (uid) VALUES (1) RETURNING id\n- sql: SELECT :uid": `:4: :uid is not given to create-user or saved by an earlier step; did you mean :id?`,
	onPostgres + "create-user:\n- sql: SELECT '{agentUserId}@x'":                                        `write :agentUserId`,
	onPostgres + "create-user:\n- sql: SELECT ':agentUserId'":                                           `with no quotes`,
	onPostgres + "create-user:\n- sql: SELECT {balance}":                                                `write :balance`,
	onPostgres + "create-user:\n- sql: SELECT 1; SELECT 2":                                              `a step of its own`,
	onPostgres + "create-user:\n- {sql: DELETE FROM u, save: {id: $insertId}}":                          `RETURNING id`,
}

func TestMistakesAreNamed(t *testing.T) {
	for text, want := range mistakes {
		_, err := parseText(text, "", nil)
		NewWithT(t).Expect(err).To(MatchError(And(HavePrefix("hookcert.yaml:"), ContainSubstring(want), Not(ContainSubstring("hush")))), text)
	}
}

func TestAnchorsShareSettings(t *testing.T) {
	p := mustParse(t, `
read-user: &get {get: "http://h/u", expect: {code: 0}}
read-order: {<<: *get, get: "http://h/o"}`, nil)
	step := p.operations["read-order"].steps[0]
	NewWithT(t).Expect(step.action.(*httpAction).url.source).To(Equal("http://h/o"))
	NewWithT(t).Expect(step.expect).To(HaveLen(1))
}

func TestDatabaseURLs(t *testing.T) {
	for dsn, password := range map[string]string{
		"postgresql://u:p%40ss@h:5433/app?serverVersion=15&schema=s": "p@ss",
		"postgres://u:${P}@h/app":                                    "a/b#c@%",
		"jdbc:postgresql://h/app?user=u&password=a@b":                "a@b",
		"postgresql://u:pw@%2Ftmp:5433,[::1],h2/app":                 "pw",
		"mysql://u:pw@tcp(h:3306)/app":                               "pw",
		"jdbc:mysql://h/app?password=a;b&sessionVariables=a=1;b=2":   "a;b",
		"mariadb://u:p@ss@h/app?ssl-mode=REQUIRED":                   "p@ss",
		"jdbc:mysql://h:3307/app?user=u&password=pw&useSSL=false":    "pw",
	} {
		p := mustParse(t, "database: "+dsn+"\nread-user: {sql: SELECT 1 balance}", variables{"P": "a/b#c@%"})
		NewWithT(t).Expect(p.Hidden()).To(ConsistOf(password), dsn)
	}
}

func TestDroppedOptionsAreNamed(t *testing.T) {
	for dsn, want := range map[string]string{
		"jdbc:postgresql://h/app?stringtype=unspecified&ApplicationName=a&prepareThreshold=0": "prepareThreshold, stringtype.",
		"postgresql+psycopg2://h/app?pgbouncer=true&schema=s&password=hu&sh":                  ": pgbouncer.",
		"sqlite:app.db?_pragma=foreign_keys(1)&_fk=1&cache=shared":                            ": cache.",
		"mysql2://h/app?timeout=5000&strict=true&readTimeout=5s":                              ": strict, timeout.",
	} {
		p := mustParse(t, "database: "+dsn+"\nread-user: {sql: SELECT 1 balance}", nil)
		NewWithT(t).Expect(p.Notes()).To(ConsistOf(WithTransform(wording.Message.String, HaveSuffix(want))))
	}
}

func TestPlaceholdersInSQL(t *testing.T) {
	for _, c := range []struct {
		dialect   dialect
		sql, want string
	}{
		{postgres, `SELECT :a::text, x::int, ':no', "b:no", :b -- :no`, ":a :b"},
		{postgres, `SELECT 'it''s :no\', :a, E'\' :no', $$ :no $$, $t$ $$ :no $t$, /* :no */ y[1:n], :orig.id`, ":a :orig.id"},
		{mysql, "SELECT 'a\\' :no', `:no`, @v:=1, 1--:a # :no\n, \"\\\":no\", :b", ":a :b"},
		{sqlite, `SELECT [x :no], '\', :a, ${S:-no}.t`, ":a"},
	} {
		var got []string
		for _, t := range tokenize(c.sql, c.dialect) {
			if t.kind == placeholderToken {
				got = append(got, t.text)
			}
		}
		NewWithT(t).Expect(strings.Join(got, " ")).To(Equal(c.want), c.sql)
	}
}

func TestColumnsOfAStatement(t *testing.T) {
	for sql, want := range map[string]string{
		`WITH u AS (INSERT INTO x VALUES (1) RETURNING a) SELECT u.b, f(c) AS "dE" FROM u`: "b dE",
		`INSERT INTO x SELECT a FROM y RETURNING id`:                                       "id",
		`INSERT INTO x SELECT a FROM y`:                                                    "none",
		`UPDATE x SET a = (SELECT 1)`:                                                      "none",
		`SELECT t.* FROM t`:                                                                "any",
		`CALL make_user(1)`:                                                                "any",
	} {
		columns, returnsRows := columnsOf(outermost(tokenize(sql, postgres)))
		got := strings.Join(columns.list, " ")
		if columns.open {
			got = "any"
		} else if !returnsRows {
			got = "none"
		}
		NewWithT(t).Expect(got).To(Equal(want), sql)
	}
}

func TestSchemaAgreesWithTheParser(t *testing.T) {
	g := NewWithT(t)
	keysAt := func(path string) (keys []string) {
		for _, key := range gjson.Get(schema, path+".@keys").Array() {
			keys = append(keys, key.Str)
		}
		return keys
	}
	g.Expect(keysAt("definitions.step.properties")).To(ConsistOf(stepKeys))
	g.Expect(keysAt("definitions.invariant.properties")).To(ConsistOf(invariantKeys))
	g.Expect(keysAt("properties")).To(ConsistOf(probeKeys()))

	outer, err := jsonschema.UnmarshalJSON(bytes.NewReader(slices.Concat([]byte(`{"properties":{"probe":`), Schema("#/properties/probe"), []byte(`}}`))))
	g.Expect(err).NotTo(HaveOccurred())
	compiler := jsonschema.NewCompiler()
	g.Expect(compiler.AddResource("schema.json", outer)).To(Succeed())
	validate := func(text string) error {
		var value any
		g.Expect(yaml.Unmarshal([]byte(text), &value)).To(Succeed())
		return compiler.MustCompile("schema.json").Validate(map[string]any{"probe": value})
	}
	g.Expect(validate(exampleMapping())).To(Succeed())
	g.Expect(validate("read-user: [{sql: x, get: y}]")).NotTo(Succeed())
}

func FuzzParse(f *testing.F) {
	f.Add(exampleMapping())
	for text := range mistakes {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := parseText(text, "", variables{"PROBE_DSN": "mysql://localhost/app", "ADMIN_TOKEN": "t"})
		if err == nil {
			NewWithT(t).Expect(p.Close()).To(Succeed())
		} else {
			NewWithT(t).Expect(err).To(MatchError(MatchRegexp(`^(hookcert.yaml:\d+|not YAML): `)))
		}
	})
}

func FuzzTokenize(f *testing.F) {
	f.Add(`SELECT :a::text, E'\'', $t$ x $t$, ${V} /* c */ FROM (t)`)
	f.Fuzz(func(t *testing.T, sql string) {
		for d := range lexers {
			var joined strings.Builder
			for _, token := range tokenize(sql, d) {
				joined.WriteString(token.text)
			}
			NewWithT(t).Expect(joined.String()).To(Equal(sql))
		}
	})
}
