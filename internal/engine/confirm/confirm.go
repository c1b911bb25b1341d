// Package confirm judges a blind run: one with fixtures and no probe, after which the partner writes down
// its balances and order states without having seen the right ones.
package confirm

import (
	"fmt"
	"os"
	"slices"

	"github.com/hookcert/hookcert/internal/engine/asked"
	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/runner"
	"github.com/hookcert/hookcert/internal/engine/sheets"
	"github.com/hookcert/hookcert/internal/ledger"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
)

// reading is what the sheet shows about one check.
type reading struct {
	record.Record
	users record.ID
	// result is set once all the users have been added.
	result *judge.Result
	// gap is why one of the check's users could not be judged.
	gap wording.Message
	// cut lists the rows whose figures may have lost digits in a spreadsheet.
	cut []int
}

// Judge holds the sheet at path against the ledger of the run, and makes the report the confirmed one.
// A figure that is missing makes its check inconclusive. After an error the report is as it was.
func Judge(report *reports.Report, path string) error {
	books, err := booksOf(report)
	if err != nil {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("%w; give the confirm.xlsx or confirm.csv that the partner filled in", err)
	}
	defer file.Close()
	sheet, err := readSheet(file, books)
	if err != nil {
		return sheets.InFile(path, err)
	}

	readings, hold := map[string]*reading{}, usualHold(books.Users, sheet)
	for _, user := range books.Users {
		for _, id := range user.Checks {
			if readings[id] == nil {
				readings[id] = &reading{}
			}
			readings[id].add(id, user, sheet[user.AgentUserID], hold)
		}
	}
	for _, r := range readings {
		r.result = judge.Judge(&r.Record)
	}
	if rows := onlyCut(report, readings); rows != nil {
		return sheets.InFile(path, cutError(rows))
	}
	var outcomes []judge.Outcome
	for i, check := range report.Checks {
		if r := readings[check.ID]; r != nil {
			if verdict, decided := r.verdict(check); decided {
				outcomes = append(outcomes, r.enter(verdict, report, &report.Checks[i]))
			}
		}
	}
	report.Confirmation, report.MoneySeenBy = nil, reports.SeenByPartner
	report.Notes = slices.DeleteFunc(report.Notes, func(note string) bool {
		return report.Messages.Told(note).Code == "send-the-sheet"
	})
	// The figures are judged, and the table would only tell a partner what to write in a second sheet.
	report.Expected = nil
	if slices.ContainsFunc(report.Checks, func(c reports.Check) bool { return c.SawMoney }) {
		report.Depths = slices.DeleteFunc(reports.Depths(), func(d reports.Depth) bool {
			return d != reports.Effects && !slices.Contains(report.Depths, d)
		})
	}
	runner.ConcludeAgain(report, outcomes, books.Waivers)
	return nil
}

// onlyCut returns the rows that were cut, unless other rows fail a check whatever becomes of these.
func onlyCut(report *reports.Report, readings map[string]*reading) (rows []int) {
	for _, check := range report.Checks {
		r := readings[check.ID]
		if r == nil {
			continue
		}
		if r.result.Verdict(check.Level).Status == reports.Fail {
			return nil
		}
		rows = append(rows, r.cut...)
	}
	return rows
}

func (r *reading) add(check string, user asked.User, given *figures, hold ledger.Hold) {
	if gap := given.gap(user); !gap.IsZero() {
		r.gap = wording.First(r.gap, gap)
		return
	}
	r.users++
	facts := factsOf(r.users, user, given, hold)
	m := mismatchOf(facts)
	// Where checks share a user, the one whose order is wrong answers for it, and hides the others' money.
	i := slices.IndexFunc(user.Orders, func(o asked.Order) bool {
		return m != nil && m.Order != nil && o.No == m.Order.No
	})
	switch {
	case given.cutBySpreadsheet(m):
		r.gap, r.cut = wording.First(r.gap, wording.Say("confirm-cut", given.row)), append(r.cut, given.row)
	case i >= 0 && user.Orders[i].Check != check && slices.Contains(user.Checks, user.Orders[i].Check):
		r.gap = wording.First(r.gap, wording.Say("confirm-shared-user", user.AgentUserID, user.Orders[i].Check))
	default:
		r.Facts = append(r.Facts, facts...)
	}
}

// verdict is what the sheet makes of the check. It is not decided if the run's own verdict stands.
func (r *reading) verdict(check reports.Check) (verdict judge.Verdict, decided bool) {
	verdict = r.result.Verdict(check.Level)
	waiting := check.Status == reports.Skipped && check.Symptom == asked.CodeToConfirm
	switch {
	case check.Status == reports.Fail, check.Status == reports.Waived, check.Status == reports.Inconclusive:
		return verdict, false
	case verdict.Status == reports.Fail:
		return verdict, true
	case check.Status == reports.Skipped && !waiting:
		return verdict, false
	case !r.gap.IsZero():
		// Whatever the check's level, the missing figure could have broken a must.
		return judge.Verdict{Status: reports.Inconclusive, Level: reports.Must, Message: r.gap}, true
	case verdict.Status == reports.Pass:
		verdict.Message = wording.Say("confirm-passed")
	}
	return verdict, check.Status != reports.Warn
}

// enter writes the verdict and the sheet's rows into the report's check.
func (r *reading) enter(verdict judge.Verdict, report *reports.Report, check *reports.Check) judge.Outcome {
	outcome := judge.Outcome{Check: *check, Verdict: verdict, Evidence: r.result.Timeline, Result: r.result}
	check.Status, check.Level = verdict.Status, verdict.Level
	check.Message, check.Symptom = report.Messages.Tell(verdict.Message), ""
	check.SawMoney = verdict.Status != reports.Inconclusive
	if !check.SawMoney {
		check.Symptom = verdict.Message.Code
	} else if verdict.Symptom != nil {
		check.Symptom = verdict.Symptom.Code
	}
	for _, step := range r.result.Timeline.Told(report.Messages.Tell, nil) {
		step.AtMs = report.Finished.Sub(report.Started).Milliseconds()
		check.Evidence = append(check.Evidence, step)
	}
	return outcome
}
