package suites

import (
	"context"
	"io"
	"os"
	"slices"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/ginkgo/v2/formatter"

	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/target"
)

// Describe adds the checks to a Ginkgo suite, one spec to a check, labelled by area, level and depth.
// configure is called once, after BeforeSuite. The scenarios all run together before the first spec,
// so it is Only and Skip that choose what is sent; Ginkgo's filters choose what is judged.
func Describe(text string, configure func() target.Config) bool {
	return describe(text, func(ctx context.Context) (*run, error) { return perform(ctx, configure(), nil) })
}

func describe(text string, play func(context.Context) (*run, error)) bool {
	return ginkgo.Describe(text, ginkgo.Ordered, ginkgo.ContinueOnFailure, func() {
		var r *run
		ginkgo.BeforeAll(func(ctx ginkgo.SpecContext) {
			var err error
			if r, err = play(ctx); err != nil {
				ginkgo.Fail(err.Error())
			}
		})
		for _, c := range catalogue() {
			ginkgo.It(c.id+": "+c.title, ginkgo.Label(c.area(), string(c.level), string(c.depth)), func() { r.spec(c.id) })
		}
		// This is no spec of its own, which a filter could leave out and so pass a run that saw nothing.
		ginkgo.AfterAll(func() {
			if r == nil {
				return
			}
			if problem := unfinished(r.report()); problem != "" {
				ginkgo.Fail(problem)
			}
		})
	})
}

func (r *run) spec(id string) {
	i := slices.IndexFunc(r.plays, func(p *play) bool { return p.id == id })
	if i < 0 {
		ginkgo.Skip("left out by Only or Skip")
	}
	r.judge(r.plays[i], func(outcome reports.Check) {
		announce(outcome, r.session.Config.Strict, r.session.Stopped() != "", verdicts{
			fail: func(text string) { ginkgo.Fail(text) },
			skip: func(text string) { ginkgo.Skip(text) },
			note: func(text string) { ginkgo.AddReportEntry(text) },
		})
	})
}

// Certify is Run for a program of its own: it judges the checks as a Ginkgo suite, silently, and tells
// progress of each that ends. Ginkgo runs one suite to a process, so call it once, and not from a test.
func Certify(ctx context.Context, config target.Config, progress func(finished, total int)) (*reports.Report, error) {
	// The scenarios run first, since after Ctrl-C Ginkgo would skip the specs of those that had finished.
	r, err := perform(ctx, config, progress)
	if err != nil {
		return nil, err
	}
	// Ginkgo exits if the working directory is gone. The report then makes the assertions itself.
	if _, err := os.Getwd(); err == nil {
		formatter.ColorableStdOut = io.Discard
		describe("The receiver", func(context.Context) (*run, error) { return r, nil })
		ginkgo.RunSpecs(silent{}, "hookcert")
	}
	return r.report(), nil
}

// silent stands in for *testing.T; the verdict is in the report.
type silent struct{}

func (silent) Fail() {}
