package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"github.com/hookcert/hookcert/cmd/hookcert/internal/settings"
	"github.com/hookcert/hookcert/internal/reporting"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
)

func init() { commands = append(commands, newExplainCommand) }

func newExplainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain ID",
		Short: "Show what a check does, and how to pass it",
		Long: "Show what a check sends, what it expects and how to pass it. ID may also be an\n" +
			"area such as duplicate, or a pattern such as 'nonce.re*'.",
		Example:           "  hookcert explain duplicate.concurrent",
		ValidArgsFunction: completeChecks,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("name a check, as in hookcert explain duplicate.concurrent; hookcert list shows them all")
			}
			language, err := settings.Language(cmd)
			if err != nil {
				return err
			}
			checks, err := selectChecks(cmd, args)
			if err != nil {
				return err
			}
			for i, c := range checks {
				if i > 0 {
					fmt.Fprintln(cmd.OutOrStdout())
				}
				explain(cmd.OutOrStdout(), language, c, settings.Retyped(cmd))
			}
			return nil
		},
	}
	settings.BindLanguage(cmd)
	settings.Bind(cmd, settings.Scenarios)
	return cmd
}

// explain takes the flags that a run needs to find a check of the user's own.
func explain(out io.Writer, language wording.Language, c reports.Check, ownFlags string) {
	say := func(code string, args ...any) string { return language.Say(wording.Say(code, args...)) }
	level, flags := say("level."+string(c.Level)), ""
	if c.Own {
		level, flags = say("level.own", level), ownFlags
	}
	fmt.Fprintln(out, say("explain.check", c.ID, level, c.Depth))
	labelled(out, say("label.checks"), say("explain.sentence", say("check.that", c.Told("title"))))
	for _, rule := range reporting.Rules(language) {
		if slices.Contains(c.Rules, rule.ID) {
			labelled(out, say("label.rule"), say("explain.sentence", say("report.rule", rule.ID, rule.Text)))
		}
	}
	labelled(out, say("explain.sends"), language.Say(c.Told("sends")))
	labelled(out, say("explain.expects"), language.Say(c.Told("expects")))
	labelled(out, say("label.fix"), language.Say(c.Told("fix")))
	fmt.Fprintf(out, "%shookcert certify URL%s --only %s\n", labelColumn(say("explain.run")), flags, c.ID)
}

func labelColumn(label string) string {
	return "  " + label + strings.Repeat(" ", max(9-ansi.StringWidth(label), 1))
}

// labelled prints a paragraph beside its label, within 80 columns.
func labelled(out io.Writer, label, text string) {
	fmt.Fprintln(out, strings.Join(reporting.Terminal{Width: 79}.Wrap(labelColumn(label), text), "\n"))
}
