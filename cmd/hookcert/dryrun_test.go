package main

import (
	"net/http"
	"regexp"
	"strconv"
	"sync/atomic"
	"testing"

	. "github.com/onsi/gomega"
)

func TestADryRunCountsTheBurstsOfARealOne(t *testing.T) {
	t.Parallel()
	g := NewWithT(t)
	var sent atomic.Int64
	url := serveBehind(t, onWebhook(func(w http.ResponseWriter, r *http.Request, partner http.Handler) {
		sent.Add(1)
		partner.ServeHTTP(w, r)
	}))
	flags := []string{"--only", "duplicate.after-bursts", "--settle", "500ms"}

	output, err := commandAt(t, url, "certify", append(flags, "--dry-run")...).Output()
	g.Expect(err).NotTo(HaveOccurred())
	told := regexp.MustCompile(`up to about (\d+) deliveries`).FindSubmatch(output)
	g.Expect(told).NotTo(BeNil(), string(output))
	runAt(t, url, "certify", flags...).expectAllPassed(t)

	g.Expect(strconv.Atoi(string(told[1]))).To(BeNumerically(">=", sent.Load()*9/10))
}
