package settings

import (
	"time"

	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/target"
)

// table is in the order that settings are applied and shown.
var table = []*setting{
	{
		name: "url", group: Connection, kind: urlKind, noFlag: true, example: "http://localhost:8080/webhook",
		help:  "the receiver's webhook URL, if the command line gives none",
		apply: (*Settings).setURL,
	}, {
		name: "secret", group: Identity, kind: textKind, noFlag: true, rival: "secret-file", example: "${API_SECRET}",
		help:  "the API secret that signs each delivery",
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
		help:    "the environment of the events: SIMULATED or PRODUCTION",
		apply:   into(value.upper, func(s *Settings) *string { return &s.Partner.Environment }),
	}, {
		name: "window", group: Identity, kind: durationKind, standard: "300s",
		help:  "how far a timestamp may be before or after the receiver's time",
		apply: into(value.duration, func(s *Settings) *time.Duration { return &s.Window }),
	}, {
		name: "amounts", group: Identity, kind: amountsKind, noFlag: true, example: "\n  places: 6\n  min: 1\n  max: 50000",
		help:  "the decimal places and the range of amounts that the partner can store",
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
		help:  "a header to add to each delivery; a credential in it is hidden in all output",
		apply: (*Settings).setHeader,
	}, {
		name: "ca-file", group: Connection, kind: fileKind, many: true, example: "ca.pem",
		help:  "the certificate of a private CA to trust, in PEM",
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
		help:  "the most deliveries in a second; 0 means no limit",
		apply: into(value.number, func(s *Settings) *float64 { return &s.Rate }),
	}, {
		name: "connections", group: Connection, kind: integerKind, standard: "8",
		help:  "the most deliveries at the same time, but for races; unless you set it, it grows where there is room",
		apply: into(parseInteger[int], func(s *Settings) *int { return &s.Connections }),
	}, {
		name: "yes", group: Connection, kind: switchKind, example: "false",
		help:  "allow PRODUCTION events and amounts above 100,000 to go to another machine",
		apply: into(value.boolean, func(s *Settings) *bool { return &s.Yes }),
	}, {
		name: "instance", group: Deployment, kind: urlKind, many: true, example: "[http://localhost:8081/webhook]",
		help:  "the webhook URL of another copy of the receiver, on the same database",
		apply: (*Settings).setInstances,
	}, {
		name: "nonce-policy", group: Deployment, kind: choiceKind, standard: target.NonceOnce, example: target.NonceReplay,
		choices: []string{target.NonceOnce, target.NonceReplay},
		help: "once: the receiver must refuse a used nonce; replay: it may accept one, but an exact replay must " +
			"change nothing",
		apply: into(value.lower, func(s *Settings) *string { return &s.NoncePolicy }),
	}, {
		name: "probe", group: Probing, kind: probeKind, example: "http://localhost:8080/probe",
		help:  "the probe, which makes test users and orders and reads their balances",
		apply: func(s *Settings, v value) error { s.probe = &v; return nil },
	}, {
		name: "invariants", group: Probing, kind: invariantsKind, noFlag: true, example: invariantsExample,
		help:  "facts about your data that must still be true after the run",
		apply: func(s *Settings, v value) error { s.invariants = &v; return nil },
	}, {
		name: "deadline", group: Probing, kind: durationKind, standard: "15s",
		help:  "how long to wait for a balance or an order to change",
		apply: into(value.duration, func(s *Settings) *time.Duration { return &s.Deadline }),
	}, {
		name: "settle", group: Probing, kind: durationKind, standard: "2s",
		help:  "how long to watch for a change that must not happen",
		apply: into(value.duration, func(s *Settings) *time.Duration { return &s.Settle }),
	}, {
		name: "api-listen", group: Probing, kind: addressKind, example: "127.0.0.1:9090",
		help:  "serve the Agent API at this address during the run",
		apply: into(value.address, func(s *Settings) *string { return &s.APIListen }),
	}, {
		name: "journal-dir", group: Probing, kind: dirKind, example: ".hookcert",
		help:  "keep the journal for hookcert cleanup in this folder, and not in the user's cache",
		apply: into(value.path, func(s *Settings) *string { return &s.JournalDir }),
	}, {
		name: "fixtures", group: Fixtures, kind: fileKind, example: "fixtures.csv",
		help:  "a sheet of users and pending orders that the partner made before the run",
		apply: into(value.path, func(s *Settings) *string { return &s.sheet }),
	}, {
		name: "receiver-log", group: Logs, kind: fileKind, many: true, rival: "receiver-log-cmd", mixes: true,
		example: "logs/app.log",
		help:    "a log file that the receiver writes",
		apply: firstAndRest(value.path, func(s *Settings) (*string, *[]string) {
			return &s.ReceiverLog, &s.MoreReceiverLogs
		}),
	}, {
		name: "receiver-log-cmd", group: Logs, kind: commandKind, many: true, rival: "receiver-log", mixes: true,
		example: "docker compose logs app",
		help:    "a command that prints the receiver's log",
		apply: firstAndRest(value.commandLine, func(s *Settings) (*string, *[]string) {
			return &s.ReceiverLogCmd, &s.MoreReceiverLogCmds
		}),
	}, {
		name: "restart-cmd", group: Faults, kind: commandKind, example: "docker compose kill app && docker compose start app",
		help:  "a command that kills the receiver, as in a crash, and starts it again",
		apply: into(value.command, func(s *Settings) *target.Command { return &s.Restart }),
	}, {
		name: "outage-cmd", group: Faults, kind: commandKind, example: "docker compose stop db",
		help:  "a command that stops the receiver's storage, such as its database",
		apply: into(value.command, func(s *Settings) *target.Command { return &s.Outage }),
	}, {
		name: "recover-cmd", group: Faults, kind: commandKind, example: "docker compose start db",
		help:  "a command that starts that storage again",
		apply: into(value.command, func(s *Settings) *target.Command { return &s.Recover }),
	}, scenariosSetting, {
		name: "only", group: Selection, kind: listKind, example: `[signature, "duplicate.*"]`,
		help:  "run only these checks: ids, areas, or patterns with *",
		apply: into(value.list, func(s *Settings) *[]string { return &s.Only }),
	}, {
		name: "skip", group: Selection, kind: listKind, example: "[warning]",
		help:  "leave out these checks: ids, areas, or patterns with *",
		apply: into(value.list, func(s *Settings) *[]string { return &s.Skip }),
	}, {
		name: "require", group: Selection, kind: listKind, choices: depthNames(), example: "[effects]",
		help:  "do not pass unless these depths ran: responses, effects, logs, recovery, transfers",
		apply: into(value.depths, func(s *Settings) *[]reports.Depth { return &s.Require }),
	}, {
		name: "linger", group: Selection, kind: durationKind, standard: "0s", example: "10m",
		help:  "send events again during this time, to find records that expire too soon",
		apply: into(value.duration, func(s *Settings) *time.Duration { return &s.Linger }),
	}, {
		name: "strict", group: Selection, kind: switchKind, example: "false",
		help:  "let advice (a failed should) fail the run",
		apply: into(value.boolean, func(s *Settings) *bool { return &s.Strict }),
	}, {
		name: "waivers", group: Selection, kind: waiversKind, noFlag: true,
		example: "\n  - check: duplicate.concurrent\n    reason: The platform agreed to this until our next release.\n" +
			"    expires: 2030-01-31",
		help:  "checks that may fail without failing the run, each with a reason and an optional last day",
		apply: into(value.waivers, func(s *Settings) *[]reports.Waiver { return &s.Waivers }),
	}, {
		name: "out", group: Output, kind: dirKind, example: "reports",
		help:  "write the reports into this folder",
		apply: into(value.path, func(s *Settings) *string { return &s.Out }),
	}, languageSetting, {
		name: "seed", group: Output, kind: integerKind, standard: "random", example: "7",
		help:  "repeat the random choices of an earlier run; user and order ids are always new",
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
