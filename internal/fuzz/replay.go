package fuzz

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/hookcert/hookcert/internal/engine/history"
	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/runner"
	"github.com/hookcert/hookcert/internal/fuzz/internal/plans"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/target"
)

const (
	mostCases   = 2000
	mostRepeats = 1000
	casesAtOnce = 32
)

// Case is a saved history.
type Case struct {
	// Path is the file that it was read from.
	Path   string
	script script
}

// BreaksUser says whether playing the case makes the writes of one of its users fail for a while.
func (c Case) BreaksUser() bool {
	if sent, ok := c.script.(deliveries); ok {
		return sent.Locks()
	}
	return c.script.(orders).Fault == record.BrokenUser
}

// ReadCases reads one case file, every .json file in a folder, or the cases in the --out folder of a fuzz run.
func ReadCases(path string) ([]Case, error) {
	paths, err := casePaths(path)
	if err != nil {
		return nil, err
	}
	var cases []Case
	for _, path := range paths {
		c, err := readCase(path)
		if err != nil {
			return nil, fmt.Errorf("cannot replay %s: %w", path, err)
		}
		cases = append(cases, Case{path, c})
	}
	return cases, nil
}

func casePaths(path string) (paths []string, err error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no %s; give a case that fuzz --out DIR saved in DIR/cases, or that folder", path)
	} else if err != nil || !info.IsDir() {
		return []string{path}, err
	}
	if _, err := os.Stat(filepath.Join(path, "report.json")); err == nil {
		path = filepath.Join(path, "cases")
	}
	entries, err := os.ReadDir(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, entry := range entries {
		if name := entry.Name(); strings.EqualFold(filepath.Ext(name), ".json") && name[0] != '.' && !entry.IsDir() {
			paths = append(paths, filepath.Join(path, name))
		}
	}
	if len(paths) == 0 || len(paths) > mostCases {
		return nil, fmt.Errorf("%s holds %d .json files; give a folder with 1 to %d saved cases", path, len(paths), mostCases)
	}
	return paths, nil
}

func readCase(path string) (script, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var sent history.Case
	var started plans.Case
	format, err := history.ReadFormats(file, &sent, &started)
	if format == plans.Format {
		return orders{&started}, err
	}
	return deliveries{&sent}, err
}

// ReplayOptions say how to replay.
type ReplayOptions struct {
	// Repeat is how often each case is played. With 0 that is once, or more often if the case does not always fail.
	Repeat int
	// Progress, if set, is given a line about the run a few times a second.
	Progress func(string)
}

// Replay plays saved cases with new identities and signatures. The report has one check for each, in their order.
func Replay(ctx context.Context, config target.Config, cases []Case, options ReplayOptions) (*reports.Report, error) {
	if options.Repeat < 0 || options.Repeat > mostRepeats {
		return nil, fmt.Errorf("--repeat must be from 1 to %d", mostRepeats)
	}
	st, err := openStage(ctx, config, Caps{})
	if err != nil {
		return nil, err
	}
	var finished atomic.Int64
	done := every(200*time.Millisecond, options.Progress, func() string {
		return config.Language.Say(wording.Say("progress-replaying", int(finished.Load()), len(cases)))
	})
	trials := make([]trial, len(cases))
	var plays errgroup.Group
	plays.SetLimit(casesAtOnce)
	for i, c := range cases {
		plays.Go(func() error {
			defer finished.Add(1)
			trials[i] = st.replay(c.script, i, options.Repeat)
			return nil
		})
	}
	_ = plays.Wait() // no play returns an error
	done()

	conclusion := runner.Conclusion{Kind: reports.KindReplay, Fuzz: &reports.Fuzz{}}
	var words []wording.Message
	for i, c := range cases {
		t := trials[i]
		outcome, told := c.outcome(t, conclusion.Outcomes)
		words = append(words, told...)
		conclusion.Outcomes = append(conclusion.Outcomes, outcome)
		conclusion.Fuzz.Histories += t.tries
		if t.failures > 0 {
			conclusion.Fuzz.Findings = append(conclusion.Fuzz.Findings, reports.Finding{
				Check: outcome.Check.ID, Steps: c.script.length(), Seen: t.failures, Reproduced: t.failures, Tries: t.tries,
			})
		}
		// A waiver for what fuzz found holds for the case that it saved.
		for _, waiver := range config.Waivers {
			if origin := c.script.origin(); origin != nil && waiver.Check == origin.ID {
				waiver.Check = outcome.Check.ID
				conclusion.Waivers = append(conclusion.Waivers, waiver)
			}
		}
	}
	return st.conclude(conclusion, words...), nil
}

func (st *stage) replay(c script, rank, times int) trial {
	if times == 0 {
		times = triesToTrust(c)
	}
	t := st.repeat(st.session.Context(), c, times, take{rank: rank}, func(o outcome) bool { return len(o.symptoms) > 0 })
	if t.failures == 0 && t.tries > 0 && c.origin() != nil && c.origin().NeedsProbe && !st.session.Receiver.ShowsMoney {
		t.unjudged = wording.Say("case-needs-probe")
	}
	return t
}

// triesToTrust is how often a case must pass for a fault as rare as the one that it found to be missed
// once in a thousand runs.
func triesToTrust(c script) int {
	const most = 200
	tries := 1
	if c.Racy() {
		tries = flakyTries
	}
	if f := c.origin(); f != nil && f.Reproduced < f.Tries && f.Reproduced >= 0 {
		rate := max(float64(f.Reproduced), 0.5) / float64(f.Tries+1)
		tries = max(flakyTries, int(min(math.Log(0.001)/math.Log1p(-rate), most)))
	}
	return tries
}

var notInID = regexp.MustCompile(`[^a-z0-9]+`)

// outcome gives the case an id that none of the earlier ones has.
func (c Case) outcome(t trial, earlier []judge.Outcome) (judge.Outcome, []wording.Message) {
	words := []wording.Message{c.script.Synopsis()}
	o := judge.Outcome{
		Check: reports.Check{
			Rules: []string{"R6", "R10"}, Depth: reports.Responses, Sends: words[0].String(),
		}.Worded("fuzz.saved-case"),
		Verdict: judge.Verdict{
			Status: reports.Pass, Level: reports.Must, Message: wording.Say("case-right", t.tries, t.tries),
		},
	}
	if _, started := c.script.(orders); started {
		o.Check.Rules = []string{"R19", "R20"}
	}
	if t.failures > 0 {
		found := &finding{symptom: t.failed.worst(), script: c.script, played: t.failed, traits: c.script.Traits()}
		o, words = found.outcome()
	} else if !t.unjudged.IsZero() {
		// A case that was not played guards against nothing, so it is not merely skipped.
		o.Status, o.Message = reports.Inconclusive, t.unjudged
	}
	name := strings.TrimSuffix(filepath.Base(c.Path), filepath.Ext(c.Path))
	o.Check.ID = "replay." + cmp.Or(strings.Trim(notInID.ReplaceAllString(strings.ToLower(name), "-"), "-"), "case")
	for id, n := o.Check.ID, 2; slices.ContainsFunc(earlier,
		func(other judge.Outcome) bool { return other.Check.ID == o.Check.ID }); n++ {
		o.Check.ID = fmt.Sprint(id, "-", n)
	}
	return o, words
}
