package judge_test

import (
	"encoding/json"
	"net/http"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/ledger"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
)

const ann record.ID = 1

// tale is the record of a user with one pending OUT order of 10.
type tale struct {
	record.Record
	order *simulator.Order
	last  record.ID
}

func begin() *tale {
	user := simulator.User{AgentUserID: "ann"}
	t := &tale{last: ann, order: &simulator.Order{ID: 7, No: "o1", User: user, Direction: simulator.Out, Amount: decimal.NewFromInt(10)}}
	return t.add(&record.Joined{ID: ann, User: user}, &record.Opened{User: ann, Order: t.order, Holds: ledger.UsualHolds(simulator.Out)})
}

func (t *tale) add(facts ...record.Fact) *tale {
	t.Facts = append(t.Facts, facts...)
	return t
}

func (t *tale) send(kind record.Kind, status simulator.Status, answers ...int) *tale {
	t.last++
	event := simulator.NewGenerator(1, "", simulator.DefaultAmounts()).Event(t.order, status)
	t.add(&record.Sent{ID: t.last, User: ann, Kind: kind, Event: event, Name: event.Message()})
	for i, answer := range answers {
		t.add(&record.Answered{Delivery: t.last, Attempt: i + 1, Reply: simulator.Reply{Status: answer}, Step: record.Step{Kind: reports.StepDelivery}})
	}
	return t
}

func (t *tale) paid() *tale { return t.send(record.Genuine, simulator.Success, http.StatusOK) }

func (t *tale) read(balance int64) *tale {
	return t.add(&record.Read{User: ann, Balance: decimal.NewFromInt(balance)})
}

func (t *tale) gaveUp() *tale { return t.add(&record.GaveUp{Delivery: t.last}) }

func (t *tale) gained(level reports.Level, amount int64) *tale {
	return t.add(&record.Expected{Want: record.Gain, Level: level, User: ann, Gain: decimal.NewFromInt(amount)})
}

func (t *tale) ended(status reports.Status) *tale {
	t.Ended = status
	return t
}

func (t *tale) followed(order record.PlatformOrder, balance int64) *tale {
	order.No, order.Holds = t.order.No, ledger.UsualHolds(simulator.Out)
	return t.add(&record.Read{User: ann, Balance: decimal.NewFromInt(balance), Platform: &record.Platform{Orders: []record.PlatformOrder{order}}})
}

func TestTheRules(t *testing.T) {
	const pass, advice, fail, success = reports.Pass, reports.Warn, reports.Fail, simulator.Success
	late := &record.Read{User: ann, Balance: decimal.NewFromInt(10), Overdue: time.Minute}
	doubted, told := &record.RowDoubted{Doubted: true}, []simulator.Status{success}
	for name, c := range map[string]struct {
		*tale
		status reports.Status
		code   string
	}{
		"paid once":                            {begin().paid().paid().read(10), pass, ""},
		"paid twice":                           {begin().paid().paid().read(20), fail, judge.CodeRepeated},
		"acknowledged and lost":                {begin().paid().read(0), fail, "user-short"},
		"refused and not applied":              {begin().send(record.Rival, success, 409).read(0), pass, ""},
		"a refused forgery is applied":         {begin().send(record.Forged, success, 401).read(10), fail, judge.CodeForgeryMoved},
		"a wrong answer explains wrong books":  {begin().send(record.Forged, success, 200).read(10), fail, judge.CodeAccepted},
		"never accepted":                       {begin().send(record.Genuine, success, 500).gaveUp(), fail, judge.CodeNeverTaken},
		"an unusual event never accepted":      {begin().send(record.Unusual, success, 400).gaveUp(), advice, judge.CodeNeverTaken},
		"a late DEAD may be refused":           {begin().paid().send(record.Genuine, simulator.Dead, 409).gaveUp(), pass, ""},
		"advice hides no must":                 {begin().read(0).gained(reports.Should, 5).gained(reports.Must, 6), fail, "balance-wrong"},
		"a skip is no pass":                    {begin().paid().read(10).ended(reports.Skipped), reports.Skipped, ""},
		"a failure stands if the rest is lost": {begin().paid().read(0).ended(reports.Inconclusive), fail, "user-short"},
		"advice hides no unseen must":          {begin().read(0).gained(reports.Should, 5).ended(reports.Inconclusive), reports.Inconclusive, ""},
		"money that came late":                 {begin().paid().read(0).add(late), advice, judge.CodeCameLate},
		"a doubted row withholds":              {begin().paid().read(0).add(doubted), pass, ""},
		"a doubted row excuses no forgery":     {begin().send(record.Forged, success, 200).add(doubted), fail, judge.CodeAccepted},
		"a row that was right after all":       {begin().paid().read(0).add(doubted, &record.RowDoubted{}), fail, "user-short"},
		"a needless retry":                     {begin().send(record.Genuine, success, 409, 200).add(&record.Reviewed{}), advice, judge.CodeAcceptedLate},
		"a retry after a limit":                {begin().send(record.Genuine, success, 429, 200).add(&record.Reviewed{Limited: []record.ID{2}}), pass, ""},
		"a result that was not yet told":       {begin().followed(record.PlatformOrder{Status: success}, 0), pass, ""},
		"a result that was told":               {begin().followed(record.PlatformOrder{Status: success, Acknowledged: told}, 0), fail, "user-short"},
		"a wallet order that nobody asks for":  {begin().followed(record.PlatformOrder{Status: success, Wallet: true}, 0), advice, "wallet-unsettled"},
	} {
		g, stored := NewWithT(t), &record.Record{}
		text, err := json.Marshal(c.Record)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(json.Unmarshal(text, stored)).To(Succeed())
		for _, r := range []*record.Record{&c.Record, stored} {
			verdict := judge.Judge(r).Verdict(reports.Must)
			g.Expect(verdict.Status).To(Equal(c.status), name)
			if c.code != "" {
				g.Expect(verdict.Symptom.Code).To(Equal(c.code), name)
			}
		}
	}
}

func TestAPassSaysWhetherMoneyWasSeen(t *testing.T) {
	for code, tale := range map[string]*tale{"passed-effects": begin().read(0), "passed-unseen": begin()} {
		NewWithT(t).Expect(judge.Judge(&tale.Record).Verdict(reports.Must).Message.Code).To(Equal(code))
	}
}

func TestTheJudgeMarksTheWrongStep(t *testing.T) {
	steps := judge.Judge(&begin().send(record.Genuine, simulator.Success, 409, 200).add(&record.Reviewed{}).Record).Timeline
	NewWithT(t).Expect(steps).To(HaveExactElements(HaveField("Wrong", true), HaveField("Wrong", false)))
}

func TestOnlyWhatIsExpectedLastIsKeptForThePartnersSheet(t *testing.T) {
	books := judge.Judge(&begin().gained(reports.Must, 0).paid().gained(reports.Must, 10).Record).Books[0]
	NewWithT(t).Expect(books.Claims).To(ConsistOf(HaveField("Gain", decimal.NewFromInt(10))))
}

func TestAnUnknownOrderMayExplainWrongBooksButNoWrongAnswer(t *testing.T) {
	g, uncalled := NewWithT(t), &record.Uncalled{User: ann, Problem: wording.Say("old-number-sent")}
	judged := func(story *tale) (m judge.Model) {
		for _, fact := range story.Facts {
			m.Apply(fact)
		}
		return m
	}
	right, wrong := judged(begin().add(uncalled).paid().read(10)), judged(begin().add(uncalled).paid().read(110))
	g.Expect(right.Unjudged().IsZero()).To(BeTrue())
	g.Expect(wrong.Unjudged().String()).To(ContainSubstring("ann cannot be judged"))
	g.Expect(wrong.Symptoms()).To(BeEmpty())

	earlier := judged(begin().paid().read(110).add(uncalled))
	forged := judged(begin().add(uncalled).send(record.Forged, simulator.Success, http.StatusOK))
	g.Expect([]bool{earlier.Failed(), forged.Failed()}).To(HaveEach(BeTrue()))
}
