package main

import (
	"cmp"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hookcert/hookcert/cmd/hookcert/internal/profile"
	"github.com/hookcert/hookcert/cmd/hookcert/internal/settings"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
)

func init() { commands = append(commands, newCertifyCommand) }

func newCertifyCommand() *cobra.Command {
	var (
		profileFile string
		dry         bool
		failFast    bool
	)
	cmd := &cobra.Command{
		Use:   "certify URL",
		Short: "Run the checks against a receiver, and report pass or fail",
		Long: `Send webhooks to the receiver at URL as the Agent platform does, and judge what
it does. Put the API secret in HOOKCERT_SECRET.

With only a URL, hookcert sees only the HTTP answers. Give it more to see more:
  a probe (--probe, or hookcert.yaml)   balances and order states
  --receiver-log                        secrets in the log
  a probe and --restart-cmd             events that a crash loses or repeats
  a probe and --api-listen              your own calls to the Agent API

` + exitHelp(),
		Example: `  export HOOKCERT_SECRET=your-api-secret
  hookcert certify http://localhost:8080/webhook
  hookcert certify http://localhost:8080/webhook --probe http://localhost:8080/probe --out report
  hookcert certify http://localhost:8080/webhook --only signature,duplicate.concurrent`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			load := settings.Load
			if dry {
				load = settings.Preview
			}
			s, err := load(cmd, strings.Join(args, ""))
			if err != nil {
				return err
			}
			defer s.Close()
			s.FailFast = failFast
			var terms profile.Profile
			if profileFile != "" {
				loaded, err := profile.Load(profileFile)
				if err != nil {
					return err
				}
				terms = *loaded
				if err := terms.Apply(&s.Config); err != nil {
					return err
				}
			}
			if dry {
				return dryRun(cmd.Context(), cmd.OutOrStdout(), s.Suite, s.Config)
			}
			if err := cmp.Or(needWayToConfirm(s.Config, s.Out), keepSheets(s.Config, s.Out)); err != nil {
				return err
			}
			selected, _ := s.Suite.Select(s.Only, s.Skip) // the run tells of a wrong selection
			announce(cmd, s.Config, slices.ContainsFunc(selected, func(c reports.Check) bool {
				return c.Depth == reports.Recovery
			}))
			report, err := certify(cmd, s)
			if err != nil {
				return err
			}
			report.Settings.Profile = terms.Name
			s.Out = freeOut(s.Out, report)
			askErr := askPartner(report, s.Out, s.Language)
			return cmp.Or(askErr, finish(cmd, report, s.Out))
		},
	}
	cmd.Flags().StringVar(&profileFile, "profile", "", "follow the platform's terms of sign-off in this `FILE`")
	cmd.Flags().BoolVar(&dry, "dry-run", false, "say what a run would send and create, but send nothing")
	cmd.Flags().BoolVar(&failFast, "fail-fast", false, "stop at the first broken must, explain it, and clean up")
	settings.Bind(cmd, settings.Identity, settings.Connection, settings.Deployment, settings.Probing, settings.Fixtures,
		settings.Logs, settings.Faults, settings.Selection, settings.Output)
	for _, flag := range []string{"only", "skip"} {
		_ = cmd.RegisterFlagCompletionFunc(flag, completeChecks) // fails only for a flag that is not there
	}
	return cmd
}

// certify runs the checks with live progress.
func certify(cmd *cobra.Command, s *settings.Settings) (*reports.Report, error) {
	if err := prepareOut(s.Out); err != nil {
		return nil, err
	}
	// A run mostly waits, so it has time to collect more often.
	debug.SetGCPercent(30)
	progress := newProgress(cmd.ErrOrStderr())
	defer progress.Done()
	progress.Update(s.Language.Say(wording.Say("progress.first-event")))
	config, checks := s.Config, &checksProgress{line: progress, language: s.Language}
	config.OnFailure = checks.fail
	report, err := s.Suite.Certify(cmd.Context(), config, checks.finish)
	if err != nil {
		return nil, err
	}
	rerun := s.Rerun()
	for i, check := range report.Checks {
		if check.Status != reports.Pass && check.Status != reports.Skipped {
			report.Checks[i].Rerun = rerun + " --only " + check.ID
		}
	}
	for i, finding := range report.Findings {
		report.Findings[i].Rerun = rerun
		if len(finding.Only) > 0 {
			report.Findings[i].Rerun += " --only " + strings.Join(finding.Only, ",")
		}
	}
	saveFindingCases(cmd, s, report)
	return report, nil
}
