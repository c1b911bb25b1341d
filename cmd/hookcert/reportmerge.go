package main

import (
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"

	"github.com/natefinch/atomic"
	"github.com/spf13/cobra"

	"github.com/hookcert/hookcert/reports"
)

const maxCopiedCase = 16 << 20

func newMergeCommand() *cobra.Command {
	var outDir string
	cmd := &cobra.Command{
		Use:   "merge FILE...",
		Short: "Join the reports of several copies of one run",
		Long: `Join reports of the same command against the same receiver. Each check keeps
its worst outcome, counts and histograms add up, and percentiles are computed
afresh. The exit status is that of the joined verdict.`,
		Example: "  hookcert report merge copies/* --out merged",
		Args:    reportArgs(1, 0, "give the reports to merge"),
		RunE: func(cmd *cobra.Command, args []string) error {
			copies, err := readReports(args)
			if err != nil {
				return err
			}
			var cases map[string]savedCase
			if outDir != "" {
				cases = renameCases(copies, args)
			}
			merged, err := reports.Merge(copies...)
			if err != nil {
				return err
			}
			if err := prepareOut(outDir); err != nil {
				return err
			}
			gatherCases(merged, cases, outDir)
			return deliver(cmd, merged, outDir)
		},
	}
	cmd.Flags().StringVar(&outDir, "out", "", "write the joined reports, and their fuzz cases, to `DIR`")
	return cmd
}

// savedCase is a fuzz case beside one of the reports.
type savedCase struct{ dir, name string }

// renameCases gives each copy's cases names of their own, and returns where each one comes from.
func renameCases(copies []*reports.Report, paths []string) map[string]savedCase {
	cases := map[string]savedCase{}
	for i, report := range copies {
		if report.Fuzz == nil {
			continue
		}
		dir := paths[i]
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			dir = filepath.Dir(dir)
		}
		for j, finding := range report.Fuzz.Findings {
			if folder, file := path.Split(finding.Case); (folder == "cases/" || folder == "warnings/") && path.Ext(file) == ".json" {
				name := fmt.Sprintf("%s%d-%s", folder, i+1, file)
				cases[name], report.Fuzz.Findings[j].Case = savedCase{dir, finding.Case}, name
			}
		}
	}
	return cases
}

// gatherCases copies the cases that the merged report names. One that is lost becomes a note.
func gatherCases(merged *reports.Report, cases map[string]savedCase, outDir string) {
	if merged.Fuzz == nil {
		return
	}
	for i, finding := range merged.Fuzz.Findings {
		from, ok := cases[finding.Case]
		if !ok {
			continue
		}
		if err := from.copyTo(outDir, finding.Case); err != nil {
			merged.Fuzz.Findings[i].Case = ""
			merged.Notes = append(merged.Notes, fmt.Sprintf("The case of %s was not copied: %v.", finding.Check, err))
		}
	}
}

// copyTo reads only within the report's directory and writes only within outDir, since a stranger may have chosen the names.
func (c savedCase) copyTo(outDir, name string) error {
	if _, err := filepath.Localize(name); err != nil {
		return err
	}
	file, err := os.OpenInRoot(c.dir, c.name)
	if err != nil {
		return err
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || info.Size() > maxCopiedCase {
		return fmt.Errorf("%s is not a file of at most %d MiB", c.name, maxCopiedCase>>20)
	}
	if err := os.MkdirAll(filepath.Join(outDir, path.Dir(name)), 0o755); err != nil {
		return err
	}
	to := filepath.Join(outDir, name)
	if err := atomic.WriteFile(to, io.LimitReader(file, maxCopiedCase)); err != nil {
		return err
	}
	return os.Chmod(to, 0o644)
}
