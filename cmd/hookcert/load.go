package main

import (
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hookcert/hookcert/cmd/hookcert/internal/platform"
	"github.com/hookcert/hookcert/cmd/hookcert/internal/settings"
	"github.com/hookcert/hookcert/internal/load"
	"github.com/hookcert/hookcert/reports"
)

func init() { commands = append(commands, newLoadCommand) }

func newLoadCommand() *cobra.Command {
	var options load.Options
	duplicates := platform.Share(0.1)
	cmd := &cobra.Command{
		Use:   "load [URL]",
		Short: "Send sustained signed traffic, then audit its effects",
		Long: `Send new, correctly signed events and a share of duplicates, at --rate or flat
out (--rate 0). Report the rate, the statuses and the latency, which counts from
when each request was due.

With a probe the events are about real orders, and the run ends with an audit:
each acknowledged event was applied exactly once, and any other at most once.
--restart-cmd is then run once, halfway through. With no probe nothing is
audited. Ctrl-C keeps the figures so far.`,
		Example: `  hookcert load http://localhost:8080/webhook --duration 10s --connections 32
  hookcert load http://localhost:8080/webhook --probe http://localhost:8080/probe --rate 200 --out load
  hookcert load https://staging.example.com/webhook --max-requests 5000 --max-users 100`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			given, err := settings.Load(cmd, strings.Join(args, ""))
			if err != nil {
				return err
			}
			defer given.Close()
			if err := prepareOut(given.Out); err != nil {
				return err
			}
			announce(cmd, given.Config, false)
			// The audit keeps every order, and the probe sets the pace anyway.
			if given.Probe != nil {
				debug.SetGCPercent(50)
			}
			progress := newProgress(cmd.ErrOrStderr())
			options.Duration, options.Duplicates, options.Progress = given.Duration, float64(duplicates), progress.Update
			report, err := load.Run(cmd.Context(), given.Config, options)
			progress.Done()
			if err != nil {
				return err
			}
			for i, check := range report.Checks {
				if check.Status == reports.Fail || check.Status == reports.Warn {
					report.Checks[i].Rerun = given.Rerun()
				}
			}
			return finish(cmd, report, given.Out)
		},
	}
	flags := cmd.Flags()
	flags.Var(&duplicates, "duplicates", "the share of requests that repeat an event, like 0.25 or 25%")
	flags.IntVar(&options.MaxRequests, "max-requests", 0, "end the load after `N` requests")
	flags.IntVar(&options.MaxUsers, "max-users", 0, "spread the load over at most `N` users")
	settings.Bind(cmd, settings.Identity, settings.Connection, settings.Probing, settings.Fixtures, settings.Output,
		settings.Duration,
		"restart-cmd", "require", "strict", "waivers")
	return cmd
}
