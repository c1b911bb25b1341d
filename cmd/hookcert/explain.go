package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites"
)

func init() { commands = append(commands, newExplainCommand) }

func newExplainCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "explain ID",
		Short:             "Show one check's rule, steps and fix",
		Long:              "Show what a check sends, what it expects and how to pass it. ID may also be an area or a glob.",
		Example:           "  hookcert explain duplicate.concurrent",
		ValidArgsFunction: completeChecks,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("name a check, as in hookcert explain duplicate.concurrent; hookcert list shows them all")
			}
			checks, err := suites.Select(args, nil)
			if err != nil {
				return err
			}
			for i, c := range checks {
				if i > 0 {
					fmt.Fprintln(cmd.OutOrStdout())
				}
				explain(cmd.OutOrStdout(), c)
			}
			return nil
		},
	}
}

func explain(out io.Writer, c reports.Check) {
	fmt.Fprintf(out, "%s (%s, from depth %s)\n", c.ID, c.Level, c.Depth)
	labelled(out, "Checks", "that the receiver "+c.Title+".")
	for _, rule := range reports.Rules() {
		if slices.Contains(c.Rules, rule.ID) {
			labelled(out, "Rule", rule.ID+": the receiver "+rule.Text+".")
		}
	}
	labelled(out, "Sends", c.Sends)
	labelled(out, "Expects", c.Expects)
	labelled(out, "Fix", c.Fix)
	fmt.Fprintf(out, "  %-9shookcert certify URL --only %s\n", "Run", c.ID)
}

// labelled prints a paragraph beside its label, within 80 columns.
func labelled(out io.Writer, label, text string) {
	const indent, width = 11, 79
	fmt.Fprintf(out, "  %-*s%s\n", indent-2, label, strings.ReplaceAll(ansi.Wrap(text, width-indent, ""), "\n", "\n"+strings.Repeat(" ", indent)))
}
