package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/hookcert/hookcert/cmd/hookcert/internal/settings"
	"github.com/hookcert/hookcert/internal/engine/confirm"
	"github.com/hookcert/hookcert/internal/probe/optional"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/probe"
	"github.com/hookcert/hookcert/suites/target"
)

func init() { commands = append(commands, newConfirmCommand) }

func newConfirmCommand() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:   "confirm REPORT SHEET",
		Short: "Judge a fixtures run by the balances and states that the partner wrote down",
		Long: `A run with --fixtures and --out leaves confirm.xlsx and confirm.csv beside its
reports. The partner fills one of them in. This judges that SHEET against the
run's REPORT, and writes new reports, which say that the figures are the
partner's word.

Exit status: 0 pass, 1 fail, 2 wrong usage, 3 inconclusive.`,
		Example: `  hookcert confirm run/report.json confirm.xlsx --out confirmed`,
		Args:    cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			report, err := readReport(cmd, args[0])
			if err != nil {
				return err
			}
			if err := confirm.Judge(report, args[1]); err != nil {
				return err
			}
			if err := prepareOut(out); err != nil {
				return err
			}
			return deliver(cmd, report, out)
		},
	}
	cmd.Flags().StringVar(&out, "out", "", "write the confirmed reports to this `directory`")
	settings.BindLanguage(cmd)
	return cmd
}

func sameFile(a, b string) bool {
	first, _ := os.Stat(a) // what is not there is the same as nothing
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}

// needWayToConfirm keeps a run from spending a full sheet whose money nobody could judge.
func needWayToConfirm(config target.Config, outDir string) error {
	switch {
	case !keepsUsers(config) || config.Probe != nil && config.Probe.Offers(probe.ReadUser):
		return nil
	case !config.Fixtures.(optional.Accounts).HasOpenings():
		return errors.New("the fixtures have no opening balances, so this run could not be confirmed; " +
			"have the partner fill in openingBalance, or give a probe that reads")
	case outDir == "":
		return errors.New("hookcert confirm needs this run's report; add --out DIR")
	}
	return nil
}

// askPartner writes the sheets that a blind run leaves for the partner.
// With nowhere to put them, the run shows its table.
func askPartner(report *reports.Report, outDir string, language wording.Language) error {
	if outDir == "" {
		report.Confirmation = nil
	}
	if report.Confirmation == nil {
		return nil
	}
	for _, name := range confirmationSheets {
		write := func(sheet io.Writer) error { return confirm.WriteSheet(sheet, name, report, language) }
		if err := createFile(filepath.Join(outDir, name), write); err != nil {
			return fmt.Errorf("cannot write the sheet for the partner: %w", err)
		}
	}
	report.Notes = append(report.Notes, report.Messages.Tell(wording.Say("send-the-sheet")))
	return nil
}
