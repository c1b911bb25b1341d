package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"time"

	"github.com/hookcert/hookcert/internal/credentials"
	"github.com/hookcert/hookcert/internal/probe/optional"
	"github.com/hookcert/hookcert/internal/redact"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites"
	"github.com/hookcert/hookcert/suites/probe"
	"github.com/hookcert/hookcert/suites/reference"
	"github.com/hookcert/hookcert/suites/target"
)

// dryRun says what certify would send and create. Nothing reaches the receiver or its probe.
func dryRun(ctx context.Context, out io.Writer, suite suites.Suite, config target.Config) error {
	checks, err := suite.Select(config.Only, config.Skip)
	if err != nil {
		return err
	}
	rehearsal, deliveries, err := rehearse(ctx, suite, config)
	if err != nil {
		return err
	}
	say := func(m wording.Message) string { return redact.For(config).Clean(config.Language.Say(m), 1000) }
	if rehearsal.Stopped != "" {
		fmt.Fprintln(out, say(wording.Say("dry.stopped", rehearsal.Messages.Told(rehearsal.Stopped))))
		return exitStatus(exitInconclusive)
	}

	fmt.Fprintln(out, say(wording.Say("dry.heading")))
	row := func(label, text wording.Message) { labelled(out, say(label), say(text)) }
	partner, amounts := config.Partner, config.SafeAmounts()
	row(wording.Say("label.target"), wording.Say("dry.target", credentials.ShownURL(config.URL), partner.Code,
		fmt.Sprint(partner.ID), partner.Environment))
	row(wording.Say("dry.label-checks"), wording.Say("dry.checks", len(checks), byArea(checks)))
	pace := wording.Say("dry.no-rate", config.Connections)
	if config.Rate > 0 {
		pace = wording.Say("dry.rate", config.Rate)
	}
	row(wording.Say("explain.sends"), wording.Say("dry.sends",
		deliveries, pace, amounts.Smallest(), amounts.Largest()))
	row(wording.Say("dry.label-creates"), creations(config, rehearsal.Created))
	for _, extra := range extras(config) {
		row(wording.Say("label.also"), extra)
	}
	return nil
}

// rehearse counts by running the checks against the reference partner, in this process.
func rehearse(
	ctx context.Context, suite suites.Suite, config target.Config,
) (report *reports.Report, deliveries int64, err error) {
	deliveries, err = withStandIn(config, config.Probe != nil && config.Fixtures == nil, func(stand target.Config) error {
		report, err = suite.Run(ctx, stand)
		return err
	})
	return report, deliveries, err
}

// withStandIn serves the reference partner in place of config's receiver while play runs, and counts its deliveries.
func withStandIn(config target.Config, probed bool, play func(target.Config) error) (int64, error) {
	const secret = "rehearsal-secret-1"
	// A receiver that takes events for unknown orders is sent the most.
	partner, err := reference.New(
		reference.Options{Secret: secret, Environment: config.Partner.Environment, Variations: []string{"strangers-ignored"}})
	if err != nil {
		return 0, err
	}
	defer partner.Close()
	var deliveries atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/webhook" {
			deliveries.Add(1)
		}
		partner.ServeHTTP(w, r)
	}))
	defer server.Close()

	stand := target.New(server.URL+"/webhook", secret)
	stand.Partner.Environment, stand.Amounts = config.Partner.Environment, config.SafeAmounts()
	stand.Only, stand.Skip, stand.Waivers, stand.Seed = config.Only, config.Skip, config.Waivers, config.Seed
	stand.Settle, stand.Timeout = 0, time.Minute
	if probed {
		if stand.Probe, err = probe.Native(server.URL+"/probe", nil); err != nil {
			return 0, err
		}
	}
	err = play(stand)
	return deliveries.Load(), err
}

func byArea(checks []reports.Check) string {
	var areas, parts []string
	count := map[string]int{}
	for _, c := range checks {
		area := areaOf(c)
		if c.Own {
			area = "your own " + area
		}
		count[area]++
		if count[area] == 1 {
			areas = append(areas, area)
		}
	}
	for _, area := range areas {
		parts = append(parts, fmt.Sprintf("%s (%d)", area, count[area]))
	}
	return strings.Join(parts, ", ")
}

func creations(config target.Config, created *reports.Created) wording.Message {
	switch {
	case keepsUsers(config):
		return wording.Say("dry.creates-full-fixtures")
	case config.Fixtures != nil:
		return wording.Say("dry.creates-fixtures", len(suites.FixturePlan()))
	case created == nil:
		return wording.Say("dry.creates-nothing")
	}
	end := wording.Say("dry.users-stay")
	if config.Probe.Offers(probe.RetireUser) {
		end = wording.Say("dry.users-retired")
	}
	return wording.Say("dry.creates", created.UserCount, created.OrderCount, end)
}

// extras lists what the rehearsal leaves out.
func extras(config target.Config) (lines []wording.Message) {
	add := func(given bool, line wording.Message) {
		if given {
			lines = append(lines, line)
		}
	}
	add(config.Probe != nil && config.Fixtures == nil && config.Probe.Offers(probe.BreakUser), wording.Say("dry.breaks"))
	add(locksUsers(config), wording.Say("dry.locks"))
	add(config.Restart != nil, wording.Say("dry.restarts"))
	add(config.Outage != nil, wording.Say("dry.outage"))
	add(len(config.Instances) > 0,
		wording.Say("dry.instances", strings.Join(credentials.ShownURLs(config.Instances), ", ")))
	add(config.Linger > 0, wording.Say("dry.lingers", config.Linger))
	add(config.APIListen != "", wording.Say("dry.serves-api", config.APIListen))
	add(config.ReceiverLog != "" || config.ReceiverLogCmd != "", wording.Say("dry.reads-log"))
	add(len(config.Invariants) > 0, wording.Say("dry.invariants"))
	_, hasToken := config.Probe.(optional.LogSearcher)
	add(hasToken, wording.Say("dry.relay"))
	return lines
}
