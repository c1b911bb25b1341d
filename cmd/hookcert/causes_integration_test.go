//go:build integration

package main

import (
	"bytes"
	"sync/atomic"
	"testing"
	"time"

	. "github.com/onsi/gomega"
)

func TestIntegrationAFaultOfSomeAmountsIsOneFindingThatNamesThem(t *testing.T) {
	t.Parallel()
	r := runAt(t, serveBehind(t, nil, "amount-compared-without-zeros"), "certify",
		"--only", "delivery,duplicate,order", "--seed", "7", "--deadline", "2s")
	NewWithT(t).Expect(r.onlyMust(t)).To(And(
		beCause("genuine-refused", ContainSubstring("amounts that end in a zero")),
		HaveField("Fix", HavePrefix("Compare amounts by their value"))), r.output)
}

func TestIntegrationALostUpdateIsToldApartFromARaceForOneOrder(t *testing.T) {
	t.Parallel()
	for defect, when := range map[string]string{
		"lost-update":      "only when several events for one user come at the same instant",
		"order-state-race": "only when different events for one order come at the same instant",
	} {
		r := runAt(t, serveBehind(t, nil, defect), "certify", "--only", "money.many-at-once", "--deadline", "1s")
		NewWithT(t).Expect(r.onlyMust(t).When).To(ContainElement(when), r.output)
	}
}

func TestIntegrationARareFailureIsCountedAndItsRerunRepeats(t *testing.T) {
	t.Parallel()
	var count atomic.Int32
	url := serveBehind(t, dropping(func(body []byte) bool {
		return bytes.Contains(body, []byte(`"SUCCESS"`)) && count.Add(1)%45 == 0
	}))
	cmd := commandAt(t, url, "certify", "--only", "delivery.fifty-at-once", "--deadline", "1s")
	output, _ := cmd.CombinedOutput()
	g, f := NewWithT(t), ranBy(t, cmd, string(output)).onlyMust(t)

	g.Expect(f).To(beCause("result-missing", HavePrefix("now and then"), MatchRegexp(`seen in 1 of \d+ tries`)),
		string(output))
	g.Expect(f.Rerun).To(HavePrefix("hookcert replay "))
	count.Store(0) // so that the controls get in
	g.Expect(rerunStatus(t, cmd, f, url, url)).To(Equal(1))
	g.Expect(rerunStatus(t, cmd, f, url, serveBehind(t, nil), "--deadline", "30s")).To(BeZero())
}

func TestIntegrationAFaultThatNeedsABurstIsOneFindingThatSaysSo(t *testing.T) {
	t.Parallel()
	var inFlight atomic.Int32
	url := serveBehind(t, dropping(func([]byte) bool {
		defer inFlight.Add(-1)
		crowded := inFlight.Add(1) > 12
		time.Sleep(50 * time.Millisecond)
		return crowded
	}))
	r := runAt(t, url, "certify", "--only", "delivery.fifty-at-once,duplicate.retry", "--deadline", "1s")
	NewWithT(t).Expect(r.onlyMust(t)).To(
		beCause("result-missing", "only when many events come at once", MatchRegexp(`seen in \d+ of \d+ tries`)), r.output)
}
