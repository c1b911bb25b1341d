package main

import (
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/natefinch/atomic"

	"github.com/hookcert/hookcert/cmd/hookcert/internal/settings"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
)

const maxCopiedCase = 16 << 20

// savedCase is a fuzz case beside one of the reports.
type savedCase struct{ dir, name string }

// folderOf is the directory of a report, which may be named by either.
func folderOf(report string) string {
	if info, err := os.Stat(report); err == nil && info.IsDir() {
		return report
	}
	return filepath.Dir(report)
}

func isCaseName(name string) bool {
	folder, file := path.Split(name)
	return (folder == "cases/" || folder == "warnings/") && path.Ext(file) == ".json"
}

// renameCases gives the cases of the nth copy names of their own, and notes where each one comes from.
func renameCases(report *reports.Report, n int, dir string, cases map[string]savedCase) {
	if report.Fuzz == nil {
		return
	}
	for i, finding := range report.Fuzz.Findings {
		if isCaseName(finding.Case) {
			name := fmt.Sprintf("%s/%d-%s", path.Dir(finding.Case), n, path.Base(finding.Case))
			cases[name], report.Fuzz.Findings[i].Case = savedCase{dir, finding.Case}, name
		}
	}
}

// replayedCase matches a replay command up to the end of its first argument, which may be quoted.
var replayedCase = regexp.MustCompile(`^hookcert replay (?:'[^']*'|"[^"]*"|\\.|[^\s'"])+`)

// pointRerunsAt makes each rerun command name its case in dir, if it is there.
func pointRerunsAt(report *reports.Report, dir string) {
	if report.Fuzz == nil {
		return
	}
	files := map[string]string{}
	for _, finding := range report.Fuzz.Findings {
		file := filepath.Join(dir, finding.Case)
		if _, err := os.Stat(file); err == nil && isCaseName(finding.Case) {
			files[finding.Check] = file
		}
	}
	point := func(rerun *string, check string) {
		if file, ok := files[check]; ok {
			*rerun = replayedCase.ReplaceAllLiteralString(*rerun, "hookcert replay "+settings.Quote(file))
		}
	}
	for i, c := range report.Checks {
		point(&report.Checks[i].Rerun, c.ID)
	}
	for i, f := range report.Findings {
		point(&report.Findings[i].Rerun, f.Lead)
	}
}

// movedCase finds the case of a rerun command that is pasted in or beside a copy of the report's folder.
// It drops the leading folders of a path that does not exist, down to cases/NAME.json.
func movedCase(named string) string {
	for parts := strings.Split(filepath.ToSlash(named), "/"); len(parts) >= 2 &&
		isCaseName(path.Join(parts[len(parts)-2:]...)); parts = parts[1:] {
		file := filepath.FromSlash(strings.Join(parts, "/"))
		if _, err := os.Stat(file); err == nil {
			return file
		}
	}
	return named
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
			merged.Notes = append(merged.Notes, merged.Messages.Tell(wording.Say("merge.lost-case", finding.Check, err)))
		}
	}
}

// copyTo reads only within the report's directory and writes only within outDir,
// since a stranger may have chosen the names.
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
