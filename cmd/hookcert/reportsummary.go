package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/hookcert/hookcert/cmd/hookcert/internal/roster"
	"github.com/hookcert/hookcert/internal/reporting"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
)

func newSummaryCommand() *cobra.Command {
	var rosterPath string
	cmd := &cobra.Command{
		Use:   "summary FILE...",
		Short: "Make one table of many partners' reports",
		Long: `Say what each partner must fix. Then show one row for each report, with the
failed ones first. With --roster, also show which reports do not count, and
which partners have sent none.

The exit status is 0 for every verdict. To judge reports, use "report verify".`,
		Example: "  hookcert report summary partners/*/report.json --roster partners.csv",
		Args:    reportArgs(1, 0, "give the reports to sum up"),
		RunE: func(cmd *cobra.Command, args []string) error {
			round, err := readRound(cmd, args, rosterPath)
			if err != nil {
				return err
			}
			return round.WriteTerminal(screen(cmd.OutOrStdout()))
		},
	}
	addRosterFlag(cmd, &rosterPath)
	return cmd
}

func addRosterFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVar(path, "roster", "", "a CSV `FILE` with each partner's agentCode and url")
}

// readRound reads many partners' reports, and holds them to the roster if there is one.
func readRound(cmd *cobra.Command, paths []string, rosterPath string) (round reporting.Summary, err error) {
	var partners roster.Roster
	if cmd.Flags().Changed("roster") {
		if partners, err = roster.Load(rosterPath); err != nil {
			return round, err
		}
	}
	for _, path := range paths {
		report, err := readReport(cmd, path)
		if err != nil {
			return round, err
		}
		// Most of a report is its steps, and only the wrong ones matter here.
		for i, c := range report.Checks {
			report.Checks[i].Evidence = append([]reports.Step(nil), slices.DeleteFunc(c.Evidence, func(s reports.Step) bool {
				return !s.Wrong
			})...)
		}
		round.Reports = append(round.Reports, report)
	}
	if partners == nil {
		return round, nil
	}
	round.Rejected, round.Missing = map[*reports.Report][]string{}, partners.Missing(round.Reports)
	for i, reasons := range partners.Verify(round.Reports, paths) {
		round.Rejected[round.Reports[i]] = tellAll(round.Reports[i], reasons)
	}
	return round, nil
}

func tellAll(report *reports.Report, messages []wording.Message) (texts []string) {
	for _, m := range messages {
		texts = append(texts, report.Messages.Tell(m))
	}
	return texts
}
