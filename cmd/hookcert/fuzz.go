package main

import (
	"cmp"
	"errors"
	"path/filepath"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"

	"github.com/hookcert/hookcert/cmd/hookcert/internal/settings"
	"github.com/hookcert/hookcert/internal/fuzz"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
)

func init() { commands = append(commands, newFuzzCommand) }

// fuzzMemory makes the collector keep up with a few hundred histories in flight. It is no hard limit.
const fuzzMemory = 56 << 20

// historySettings are the settings that fuzz and replay share.
var historySettings = []settings.Group{
	settings.Identity, settings.Connection, settings.Deployment, settings.Probing, settings.Faults, settings.Output,
	"require", "strict", "waivers",
}

func newFuzzCommand() *cobra.Command {
	var options fuzz.Options
	cmd := &cobra.Command{
		Use:   "fuzz URL",
		Short: "Search for a history of deliveries that the receiver gets wrong",
		Long: `Send generated histories: whole lifecycles of several orders, delivered late,
twice, at once, out of order and among forgeries, with values from their whole
legal range. Each failure is shrunk to a few steps, told as a story and, with
--out, saved for hookcert replay.

With --api-listen, the partner also starts its own orders, and each call, query
and webhook meets some fate, amid the faults that the run was given.

With a probe, balances and order states are judged; with only a URL, only the
responses are. Shrinking may go on after --duration. Ctrl-C keeps what was found.`,
		Example: `  hookcert fuzz http://localhost:8080/webhook --probe http://localhost:8080/probe --out found
  hookcert fuzz http://localhost:8080/webhook --probe http://localhost:8080/probe --api-listen 127.0.0.1:9090
  hookcert fuzz https://staging.example.com/webhook --duration 10m --rate 20 --max-users 2000`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 1 {
				return errors.New("fuzz takes one URL; to run a saved case, use hookcert replay CASE URL")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := settings.Load(cmd, cmp.Or(args...))
			if err != nil {
				return err
			}
			defer s.Close()
			if err := prepareOut(s.Out); err != nil {
				return err
			}
			debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), fuzzMemory))
			announce(cmd, s.Config, s.APIListen != "" || locksUsers(s.Config))
			progress := newProgress(cmd.ErrOrStderr())
			options.Duration, options.Progress = s.Duration, progress.Update
			result, err := fuzz.Run(cmd.Context(), s.Config, options)
			progress.Done()
			if err != nil {
				return err
			}
			var saveErr error
			if s.Out != "" {
				saveErr = outError(result.SaveCases(s.Out))
			} else if len(result.Report.Fuzz.Findings) > 0 {
				result.Report.Notes = append(result.Report.Notes, result.Report.Messages.Tell(wording.Say("cases-not-saved")))
			}
			addFuzzReruns(cmd, s, result.Report)
			return cmp.Or(saveErr, finish(cmd, result.Report, s.Out))
		},
	}
	flags := cmd.Flags()
	flags.DurationVar(&options.ShrinkTime, "shrink-time", fuzz.DefaultShrinkTime,
		"the longest `TIME` spent on shrinking one finding")
	flags.BoolVar(&options.FailFast, "fail-fast", false, "end the search at the first broken must")
	flags.IntVar(&options.Caps.Requests, "max-requests", 0, "send at most `N` deliveries in all (default no limit)")
	flags.IntVar(&options.Caps.Users, "max-users", 0, "make at most `N` users through the probe (default no limit)")
	settings.Bind(cmd, append(slices.Clone(historySettings), settings.Duration)...)
	return cmd
}

// addFuzzReruns points each finding to its saved case, or else to this run.
func addFuzzReruns(cmd *cobra.Command, s *settings.Settings, report *reports.Report) {
	replay, _, _ := cmd.Root().Find([]string{"replay"}) // it is always there
	for i := range report.Checks {
		report.Checks[i].Rerun = s.Rerun()
	}
	for _, finding := range report.Fuzz.Findings {
		at := slices.IndexFunc(report.Checks, func(c reports.Check) bool { return c.ID == finding.Check })
		if finding.Case != "" {
			report.Checks[at].Rerun = s.RerunAs(replay,
				append([]string{filepath.Join(s.Out, finding.Case)}, cmd.Flags().Args()...)...)
		}
	}
}
