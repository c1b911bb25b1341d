// Package target describes a receiver and how to test it. The checks, the fuzzer and the load run share it.
package target

import (
	"context"
	"crypto/tls"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/hookcert/hookcert/internal/sending"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/probe"
)

// Command does something to the receiver from outside. It may return before the receiver is ready again.
type Command func(ctx context.Context) error

// The nonce policies that a partner may have agreed on.
const (
	// NonceOnce refuses every nonce that was used before.
	NonceOnce = "once"
	// NonceReplay keeps no nonces: only an exact replay must be harmless.
	NonceReplay = "replay"
)

// Config holds the settings of a run. Start from New; docs/settings.md explains each one.
type Config struct {
	URL     string
	Secret  string
	Partner simulator.Partner
	Amounts simulator.Amounts

	Window    time.Duration
	Timeout   time.Duration
	Deadline  time.Duration
	Settle    time.Duration
	WaitReady time.Duration
	// Language is what the doctor and the sheets speak. A report has its own.
	Language reports.Language
	// Linger is how long events keep coming back, for faults that need time to show.
	Linger time.Duration

	// Instances are the webhook URLs of other copies of the receiver, on the same database.
	Instances []string
	// NoncePolicy is NonceOnce, which an empty one means too, or NonceReplay.
	NoncePolicy string

	Header http.Header
	TLS    *tls.Config
	// Hidden lists further text to keep out of all output, such as a database password.
	Hidden []string

	Probe    probe.Probe
	Fixtures probe.Fixtures
	// Invariants are read before and after the run's traffic.
	Invariants []probe.Invariant

	ReceiverLog    string
	ReceiverLogCmd string
	// MoreReceiverLogs and MoreReceiverLogCmds are read beside those two.
	MoreReceiverLogs, MoreReceiverLogCmds []string
	Restart                               Command
	Outage                                Command
	Recover                               Command
	APIListen                             string
	// JournalDir is where a run writes down what it must undo. Empty means HOOKCERT_JOURNAL_DIR, or the user's cache.
	JournalDir string

	Only    []string
	Skip    []string
	Require []reports.Depth
	Strict  bool
	Waivers []reports.Waiver
	Seed    int64
	// FailFast stops the checks at the first broken must that is not waived.
	FailFast bool
	// OnFailure, if set, is told the id of each check that breaks such a must, as soon as that is known.
	OnFailure func(check string)

	// Rate is in deliveries a second; 0 is no limit.
	Rate        float64
	Connections int
	// FixedConnections keeps Connections from growing where there is room. Any number but the default does so too.
	FixedConnections bool
	// Yes allows, off loopback, events marked PRODUCTION and amounts above 100,000.
	Yes bool
}

// New returns the default settings for the receiver at url, with a random seed.
func New(url, secret string) Config {
	c := Config{
		URL:         url,
		Secret:      secret,
		Partner:     simulator.Partner{Code: "DEMO", ID: 16, Environment: simulator.Simulated},
		Amounts:     simulator.DefaultAmounts(),
		Window:      300 * time.Second,
		Timeout:     5 * time.Second,
		Deadline:    15 * time.Second,
		Settle:      2 * time.Second,
		Seed:        1 + rand.Int64N(1_000_000),
		Connections: sending.Connections,
	}
	c.Rate = c.DefaultRate()
	return c
}

// DefaultRate is the rate of a run that names none: no limit on loopback, and 50 a second elsewhere.
func (c Config) DefaultRate() float64 {
	if c.Loopback() {
		return 0
	}
	return 50
}
