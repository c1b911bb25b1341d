package runner

import (
	"slices"
	"time"

	"github.com/hookcert/hookcert/internal/credentials"
	"github.com/hookcert/hookcert/internal/engine/diagnosis"
	"github.com/hookcert/hookcert/internal/engine/experiment"
	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/engine/supply"
	"github.com/hookcert/hookcert/internal/reporting"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/target"
)

// Conclusion is what a command has to show for its run.
type Conclusion struct {
	Kind reports.Kind
	// Controls is the story that the run began with.
	Controls *story.Scenario
	Outcomes []judge.Outcome
	Fuzz     *reports.Fuzz
	Load     *reports.Load
	// Finished means that the run has all that it came for, even if it was stopped.
	Finished bool
	// CutShort says why the command has left out some of its work, although the session was not stopped.
	CutShort wording.Message
	// NoExperiments is for a run that must send and create no more than it has.
	NoExperiments bool
	// Waivers are taken beside those of the settings.
	Waivers []reports.Waiver
}

// OnConcluded is shown the outcomes behind each report. Tests set it, to keep the records.
var OnConcluded = func(*reports.Report, []judge.Outcome) {}

// Conclude closes the session and makes its report. It is the one way to a verdict, for every command.
func Conclude(session *story.Session, c Conclusion) *reports.Report {
	c.Outcomes = ofWholeRun(session, c)
	// What stops an experiment does not stop the run.
	stopped := session.Stopped()
	var experiments diagnosis.Experiments
	if !c.NoExperiments && c.CutShort.IsZero() {
		experiments = experiment.Run(session, c.Controls, c.Outcomes)
	}
	findings := diagnosis.Explain(c.Outcomes, experiments)
	logged := errorLines(session, c.Outcomes, findings...)
	session.Close()
	config := session.Config
	report := &reports.Report{
		Format: reports.Format, Kind: c.Kind, Seed: config.Seed, Target: credentials.ShownURL(config.URL),
		Partner: reports.Partner(config.Partner), Started: session.Started.UTC(), Finished: time.Now().UTC(),
		Settings: settingsOf(session), BuiltIn: session.Receiver.BuiltIn,
		Checks: []reports.Check{}, Expected: supply.Expected(session), Fuzz: c.Fuzz, Load: c.Load,
	}
	report.Confirmation, report.Tried = supply.Asked(session), triedOf(session, c)
	tell := func(m wording.Message) string { return report.Messages.Tell(session.Safe(m)) }
	if !c.Finished {
		report.Stopped = tell(wording.First(stopped, c.CutShort))
	}
	for _, note := range session.Notes() {
		report.Notes = append(report.Notes, tell(note))
	}
	if created := session.Observer.Created(); created.UserCount > 0 {
		created.Prefix, report.Created = session.IDs.Prefix(), &created
		for _, orderNo := range session.LeftPending {
			created.Pending = append(created.Pending, session.Clean(orderNo, logLineLength))
		}
	}
	for _, o := range c.Outcomes {
		check := o.Check
		check.Status, check.Level = o.Status, o.Level
		check.Message, check.Evidence = tell(o.Message), o.Evidence.Told(tell, session.Clean)
		if o.Symptom != nil {
			check.Symptom = o.Symptom.Code
		} else if o.Status != reports.Pass {
			check.Symptom = o.Message.Code
		}
		report.Checks = append(report.Checks, check)
	}
	report.Depths = depthsOf(c.Outcomes)
	if slices.Contains(report.Depths, reports.Effects) {
		report.MoneySeenBy = reports.SeenByProbe
		if config.Probe.Kind() == string(reports.SeenByRelay) {
			report.MoneySeenBy = reports.SeenByRelay
		}
	}
	for i, finding := range findings {
		cause := told(finding, logged[i], tell)
		if cause.Happened != "" {
			cause.Evidence = finding.Story.Told(tell, session.Clean)
		}
		report.Findings = append(report.Findings, cause)
	}
	reporting.Waive(report, slices.Concat(config.Waivers, c.Waivers), time.Now())
	reporting.Conclude(report)
	if report.Verdict == reports.VerdictInconclusive {
		stop := stopOf(session, c, report)
		cause := told(stop, errorLines(session, nil, stop)[0], tell)
		cause.Evidence = stop.Story.Told(tell, session.Clean)
		report.Findings = slices.Insert(report.Findings, 0, cause)
	}
	OnConcluded(report, c.Outcomes)
	return report
}

// depthsOf lists the depths at which one of hookcert's own checks was judged.
func depthsOf(outcomes []judge.Outcome) []reports.Depth {
	reached := map[reports.Depth]bool{}
	for _, o := range outcomes {
		for _, depth := range o.Depths {
			reached[depth] = true
		}
		if o.Status != reports.Skipped && o.Status != reports.Inconclusive && !isInvariant(o) {
			reached[reports.Responses] = true
			reached[reports.Effects] = reached[reports.Effects] || o.Check.SawMoney
			// A check that was tried anyway can fail on a status code alone.
			reached[o.Check.Depth] = reached[o.Check.Depth] || o.Check.Depth != reports.Effects && !o.Check.Own
		}
	}
	return slices.DeleteFunc(reports.Depths(), func(d reports.Depth) bool { return !reached[d] })
}

func settingsOf(session *story.Session) reports.Settings {
	c, amounts := session.Config, session.Amounts
	settings := reports.Settings{
		WindowMs: c.Window.Milliseconds(), TimeoutMs: c.Timeout.Milliseconds(), DeadlineMs: c.Deadline.Milliseconds(),
		SettleMs: c.Settle.Milliseconds(), LingerMs: c.Linger.Milliseconds(), Rate: c.Rate, Connections: c.Connections,
		Probe:   probeKind(c),
		Amounts: reports.Amounts{Places: amounts.Places, Min: amounts.Smallest().String(), Max: amounts.Largest().String()},
		Only:    c.Only, Skip: c.Skip, Require: c.Require, Strict: c.Strict,
	}
	if c.NoncePolicy == target.NonceReplay {
		settings.NoncePolicy = c.NoncePolicy
	}
	for _, url := range c.Instances {
		c.URL = url
		settings.Instances = append(settings.Instances, credentials.ShownURL(c.URL))
	}
	return settings
}

func probeKind(c target.Config) string {
	switch {
	case c.Fixtures != nil && c.Probe != nil:
		return "fixtures and " + c.Probe.Kind()
	case c.Fixtures != nil:
		return "fixtures"
	case c.Probe != nil:
		return c.Probe.Kind()
	}
	return ""
}
