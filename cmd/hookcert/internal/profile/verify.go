package profile

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hookcert/hookcert/internal/reporting"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
)

// clockSlack is how far ahead of ours the clock of a report's machine may be.
const clockSlack = 15 * time.Minute

type reasons []wording.Message

func (r *reasons) add(applies bool, reason wording.Message) {
	if applies {
		*r = append(*r, reason)
	}
}

// Verify returns every reason to reject the report, or none. Reasons may quote the report's text as it is.
func (p *Profile) Verify(r *reports.Report, now time.Time) []wording.Message {
	var why reasons
	why.add(r.Kind != reports.KindCertify, wording.Say("verify.kind", r.Kind))
	why.add(r.BuiltIn, wording.Say("verify.built-in"))
	why.add(r.Verdict != reports.VerdictPass, wording.Say("verify.verdict", r.Verdict))
	why.add(r.Stopped != "", wording.Say("verify.stopped", r.Messages.Told(r.Stopped)))
	p.verifySettings(&why, r)
	p.verifyDate(&why, r, now)
	if r.Kind == reports.KindCertify {
		p.verifyChecks(&why, r, now)
		p.verifyList(&why, r)
		verifyUnedited(&why, r)
	}
	p.verifyCoverage(&why, r)
	if r.Kind == reports.KindCertify {
		p.verifyTried(&why, r)
	}
	return why
}

func (p *Profile) verifySettings(why *reasons, r *reports.Report) {
	s := r.Settings
	why.add(len(s.Only) > 0, wording.Say("verify.filtered", "--only "+strings.Join(s.Only, ",")))
	why.add(len(s.Skip) > 0, wording.Say("verify.filtered", "--skip "+strings.Join(s.Skip, ",")))
	why.atMost("--window", s.WindowMs, p.maxWindow)
	why.atMost("--timeout", s.TimeoutMs, p.maxTimeout)
	why.atLeast("--settle", s.SettleMs, p.minSettle)
	why.atLeast("--linger", s.LingerMs, p.minLinger)
	why.add(s.NoncePolicy != "" && s.NoncePolicy != "once" && !slices.Contains(p.allow, nonceReplay),
		wording.Say("verify.nonce-policy", s.NoncePolicy))
	why.add(r.MoneySeenBy == reports.SeenByPartner && !slices.Contains(p.allow, partnersWord),
		wording.Say("verify.partners-word"))
	why.add(p.environment != "" && r.Partner.Environment != p.environment,
		wording.Say("verify.environment", r.Partner.Environment, p.environment))
}

func seconds(ms int64) string { return fmt.Sprintf("%gs", float64(ms)/1000) }

func (r *reasons) atMost(flag string, ms int64, limit time.Duration) {
	r.add(limit > 0 && ms <= 0, wording.Say("verify.unstated", flag))
	r.add(limit > 0 && ms > limit.Milliseconds(),
		wording.Say("verify.at-most", flag, seconds(ms), seconds(limit.Milliseconds())))
}

func (r *reasons) atLeast(flag string, ms int64, limit time.Duration) {
	r.add(ms < limit.Milliseconds(), wording.Say("verify.at-least", flag, seconds(ms), seconds(limit.Milliseconds())))
}

func (p *Profile) verifyDate(why *reasons, r *reports.Report, now time.Time) {
	started := r.Started.UTC().Format("2006-01-02 15:04 UTC")
	switch latest := now.Add(clockSlack); {
	case r.Started.IsZero():
		why.add(true, wording.Say("verify.undated"))
	case r.Started.After(latest) || r.Finished.After(latest):
		why.add(true, wording.Say("verify.future", started))
	default:
		why.add(p.maxAge > 0 && now.Sub(r.Started) > p.maxAge, wording.Say("verify.old", started, age(p.maxAge)))
	}
}

func age(d time.Duration) string {
	if d%day == 0 {
		return fmt.Sprintf("%dd", d/day)
	}
	return d.String()
}

// some names the first few of many checks.
func some(ids []string) wording.Message {
	const named = 5
	if len(ids) > named {
		return wording.Say("verify.and-more", strings.Join(ids[:named], ", "), len(ids)-named)
	}
	return wording.Say("verbatim", strings.Join(ids, ", "))
}

func (p *Profile) verifyChecks(why *reasons, r *reports.Report, now time.Time) {
	var failed, unsure, skipped, advised []string
	var skippedFor wording.Message
	for _, c := range r.Checks {
		if c.Own && !p.covers(c.ID) && c.Status != reports.Fail &&
			(c.Status != reports.Inconclusive || c.Level == reports.Should) {
			continue
		}
		switch c.Status {
		case reports.Fail:
			failed = append(failed, c.ID)
		case reports.Inconclusive:
			unsure = append(unsure, c.ID)
		case reports.Warn:
			if p.strict.match(c.ID) {
				advised = append(advised, c.ID)
			}
		case reports.Skipped:
			if !p.mayNotSkip.match(c.ID) {
				continue
			}
			skipped = append(skipped, c.ID)
			if len(skipped) == 1 {
				skippedFor = r.Messages.Told(c.Message)
			}
		case reports.Waived:
			why.add(!p.mayWaive.match(c.ID), wording.Say("verify.forbidden-waiver", c.ID))
			why.add(!reporting.IsLive(*c.Waiver, now), wording.Say("verify.expired-waiver", c.ID, c.Waiver.Expires))
		}
	}
	why.add(len(failed) > 0, wording.Say("verify.failed", some(failed)))
	why.add(len(advised) > 0, wording.Say("verify.strict", some(advised)))
	why.add(len(unsure) > 0, wording.Say("verify.unsure", some(unsure)))
	why.add(len(skipped) > 0, wording.Say("verify.skipped", skippedFor, some(skipped)))
}
