package settings

import (
	"strings"
	"time"

	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/target"
)

// Group is a set of settings that a command takes. A setting's name, as in Group("seed"), is a group of one.
type Group string

// The groups.
const (
	Identity   Group = "Identity"
	Connection Group = "Connection"
	Probing    Group = "Probing"
	Fixtures   Group = "Fixtures"
	Logs       Group = "Logs"
	Faults     Group = "Faults"
	Selection  Group = "Selection"
	Output     Group = "Output"
	Duration   Group = "Duration"
)

// kind says how a setting is written. It stands for the value in help texts.
type kind string

const (
	textKind     kind = "TEXT"
	urlKind      kind = "URL"
	addressKind  kind = "ADDR"
	fileKind     kind = "FILE"
	dirKind      kind = "DIR"
	commandKind  kind = "CMD"
	choiceKind   kind = "NAME"
	integerKind  kind = "N"
	numberKind   kind = "NUMBER"
	durationKind kind = "TIME"
	listKind     kind = "LIST"
	headerKind   kind = "'Name: value'"
	probeKind    kind = "PROBE_URL"
	amountsKind  kind = "amounts"
	waiversKind  kind = "waivers"
	// switchKind is spelled so that pflag shows no value.
	switchKind kind = "bool"
)

// setting is one row of the table that flags, variables, the file, its schema and the manual come from.
type setting struct {
	name  string
	group Group
	kind  kind
	help  string
	// standard describes the default, which target.New holds.
	standard string
	// example is YAML for the file of hookcert init, where the default is not enough.
	example string
	choices []string
	// rival names a setting that this one replaces: of the two, the one from the stronger source counts.
	rival  string
	noFlag bool
	apply  func(*Settings, value) error
}

func (s *setting) variable() string {
	return "HOOKCERT_" + strings.ToUpper(strings.ReplaceAll(s.name, "-", "_"))
}

func (s *setting) fileOnly() bool { return s.kind == amountsKind || s.kind == waiversKind }

// optional says whether an empty flag switches the setting off.
func (s *setting) optional() bool {
	switch s.kind {
	case fileKind, dirKind, commandKind, addressKind, listKind, headerKind, probeKind:
		return true
	}
	return false
}

// into makes an apply function that parses a value into one field.
func into[T any](parse func(value) (T, error), field func(*Settings) *T) func(*Settings, value) error {
	return func(s *Settings, v value) (err error) {
		*field(s), err = parse(v)
		return err
	}
}

// table is in the order that settings are applied and shown.
var table = []*setting{
	{
		name: "url", group: Connection, kind: urlKind, noFlag: true, example: "http://localhost:8080/webhook",
		help:  "the receiver's webhook URL, when the command line gives none",
		apply: (*Settings).setURL,
	}, {
		name: "secret", group: Identity, kind: textKind, noFlag: true, rival: "secret-file", example: "${API_SECRET}",
		help:  "the API secret that the receiver verifies signatures with",
		apply: into(value.verbatim, func(s *Settings) *string { return &s.Secret }),
	}, {
		name: "secret-file", group: Identity, kind: fileKind, rival: "secret", example: "secret.txt",
		help:  "a file that holds the API secret, in place of HOOKCERT_SECRET",
		apply: into(value.secretInFile, func(s *Settings) *string { return &s.Secret }),
	}, {
		name: "agent-code", group: Identity, kind: textKind, standard: "DEMO",
		help:  "the partner's agentCode",
		apply: into(value.text, func(s *Settings) *string { return &s.Partner.Code }),
	}, {
		name: "agent-id", group: Identity, kind: integerKind, standard: "16",
		help:  "the partner's agentId",
		apply: into(parseInteger[int64], func(s *Settings) *int64 { return &s.Partner.ID }),
	}, {
		name: "environment", group: Identity, kind: choiceKind, standard: simulator.Simulated,
		choices: []string{simulator.Simulated, simulator.Production},
		help:    "what events are marked with: SIMULATED or PRODUCTION",
		apply:   into(value.upper, func(s *Settings) *string { return &s.Partner.Environment }),
	}, {
		name: "window", group: Identity, kind: durationKind, standard: "300s",
		help:  "the agreed timestamp window, either way",
		apply: into(value.duration, func(s *Settings) *time.Duration { return &s.Window }),
	}, {
		name: "amounts", group: Identity, kind: amountsKind, noFlag: true, example: "\n  places: 6\n  min: 1\n  max: 50000",
		help:  "the decimal places and the range that the backend can store",
		apply: into(value.amounts, func(s *Settings) *simulator.Amounts { return &s.Amounts }),
	}, {
		name: "timeout", group: Connection, kind: durationKind, standard: "5s",
		help:  "how long to wait for one answer",
		apply: into(value.duration, func(s *Settings) *time.Duration { return &s.Timeout }),
	}, {
		name: "wait-ready", group: Connection, kind: durationKind, standard: "0s",
		help:  "how long to wait for the receiver to start",
		apply: into(value.duration, func(s *Settings) *time.Duration { return &s.WaitReady }),
	}, {
		name: "header", group: Connection, kind: headerKind, example: "\n  X-Gateway-Key: ${GATEWAY_KEY}",
		help:  "a header that a gateway needs; its value is kept out of all output",
		apply: (*Settings).setHeader,
	}, {
		name: "ca-file", group: Connection, kind: fileKind, example: "ca.pem",
		help:  "a private CA to trust as well as the system's, in PEM",
		apply: (*Settings).trust,
	}, {
		name: "cert-file", group: Connection, kind: fileKind, example: "client.pem",
		help:  "a client certificate, in PEM",
		apply: into(value.content, func(s *Settings) *[]byte { return &s.certificate }),
	}, {
		name: "key-file", group: Connection, kind: fileKind, example: "client-key.pem",
		help:  "the client certificate's key, in PEM",
		apply: into(value.content, func(s *Settings) *[]byte { return &s.key }),
	}, {
		name: "rate", group: Connection, kind: numberKind, standard: "50; on loopback 0", example: "50",
		help:  "deliveries a second; 0 is no limit",
		apply: into(value.number, func(s *Settings) *float64 { return &s.Rate }),
	}, {
		name: "connections", group: Connection, kind: integerKind, standard: "8",
		help:  "deliveries in flight, races aside",
		apply: into(parseInteger[int], func(s *Settings) *int { return &s.Connections }),
	}, {
		name: "yes", group: Connection, kind: switchKind, example: "false",
		help:  "off loopback, allow PRODUCTION events and amounts above 100,000",
		apply: into(value.boolean, func(s *Settings) *bool { return &s.Yes }),
	}, {
		name: "probe", group: Probing, kind: probeKind, example: "http://localhost:8080/probe",
		help:  "the native probe, which sets up users and orders and reads their effects",
		apply: func(s *Settings, v value) error { s.probe = &v; return nil },
	}, {
		name: "deadline", group: Probing, kind: durationKind, standard: "15s",
		help:  "the longest wait for an effect that should come",
		apply: into(value.duration, func(s *Settings) *time.Duration { return &s.Deadline }),
	}, {
		name: "settle", group: Probing, kind: durationKind, standard: "2s",
		help:  "how long to watch for an effect that should not come",
		apply: into(value.duration, func(s *Settings) *time.Duration { return &s.Settle }),
	}, {
		name: "api-listen", group: Probing, kind: addressKind, example: "127.0.0.1:9090",
		help:  "serve the Agent API at this address during the run",
		apply: into(value.address, func(s *Settings) *string { return &s.APIListen }),
	}, {
		name: "fixtures", group: Fixtures, kind: fileKind, example: "fixtures.csv",
		help:  "a CSV of users and pending orders that the partner made beforehand",
		apply: into(value.path, func(s *Settings) *string { return &s.sheet }),
	}, {
		name: "receiver-log", group: Logs, kind: fileKind, rival: "receiver-log-cmd", example: "logs/app.log",
		help:  "a log that the receiver appends to",
		apply: into(value.path, func(s *Settings) *string { return &s.ReceiverLog }),
	}, {
		name: "receiver-log-cmd", group: Logs, kind: commandKind, rival: "receiver-log", example: "docker compose logs app",
		help:  "a command that prints the receiver's log",
		apply: into(value.commandLine, func(s *Settings) *string { return &s.ReceiverLogCmd }),
	}, {
		name: "restart-cmd", group: Faults, kind: commandKind, example: "docker compose kill app && docker compose start app",
		help:  "a command that kills the receiver hard and starts it again",
		apply: into(value.command, func(s *Settings) *target.Command { return &s.Restart }),
	}, {
		name: "outage-cmd", group: Faults, kind: commandKind, example: "docker compose stop db",
		help:  "a command that takes the receiver's storage away",
		apply: into(value.command, func(s *Settings) *target.Command { return &s.Outage }),
	}, {
		name: "recover-cmd", group: Faults, kind: commandKind, example: "docker compose start db",
		help:  "a command that brings the storage back",
		apply: into(value.command, func(s *Settings) *target.Command { return &s.Recover }),
	}, {
		name: "only", group: Selection, kind: listKind, example: `[signature, "duplicate.*"]`,
		help:  "run only these check ids, globs or areas",
		apply: into(value.list, func(s *Settings) *[]string { return &s.Only }),
	}, {
		name: "skip", group: Selection, kind: listKind, example: "[warning]",
		help:  "leave out these check ids, globs or areas",
		apply: into(value.list, func(s *Settings) *[]string { return &s.Skip }),
	}, {
		name: "require", group: Selection, kind: listKind, choices: depthNames(), example: "[effects]",
		help:  "exit 3 unless these depths ran",
		apply: into(value.depths, func(s *Settings) *[]reports.Depth { return &s.Require }),
	}, {
		name: "strict", group: Selection, kind: switchKind, example: "false",
		help:  "let a warning fail the run",
		apply: into(value.boolean, func(s *Settings) *bool { return &s.Strict }),
	}, {
		name: "waivers", group: Selection, kind: waiversKind, noFlag: true,
		example: "\n  - check: duplicate.concurrent\n    reason: The platform agreed to this until our next release.\n    expires: 2030-01-31",
		help:    "checks whose failure is excused, each with a reason and an optional last day",
		apply:   into(value.waivers, func(s *Settings) *[]reports.Waiver { return &s.Waivers }),
	}, {
		name: "out", group: Output, kind: dirKind, example: "reports",
		help:  "write the reports into this folder",
		apply: into(value.path, func(s *Settings) *string { return &s.Out }),
	}, {
		name: "seed", group: Output, kind: integerKind, standard: "random", example: "7",
		help:  "fixes every choice but the identities, which are new in each run",
		apply: into(parseInteger[int64], func(s *Settings) *int64 { return &s.Seed }),
	}, {
		name: "duration", group: Duration, kind: durationKind, standard: "30s",
		help:  "how long fuzz or load runs",
		apply: into(value.positiveDuration, func(s *Settings) *time.Duration { return &s.Duration }),
	},
}

func depthNames() (names []string) {
	for _, depth := range reports.Depths() {
		names = append(names, string(depth))
	}
	return names
}
