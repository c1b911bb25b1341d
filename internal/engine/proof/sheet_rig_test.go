package proof_test

import (
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/hookcert/hookcert/internal/engine/confirm"
	"github.com/hookcert/hookcert/internal/probe/fixtures"
	"github.com/hookcert/hookcert/internal/probe/optional"
	"github.com/hookcert/hookcert/internal/sheettest"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites"
	"github.com/hookcert/hookcert/suites/reference"
	"github.com/hookcert/hookcert/suites/target"
)

var rehearsed struct {
	sync.Mutex
	blank fixtures.Blank
}

// fullSheet rehearses once for all tests.
func fullSheet(t *testing.T) fixtures.Blank {
	rehearsed.Lock()
	defer rehearsed.Unlock()
	if rehearsed.blank.Accounts == nil {
		config := serve(t, reference.Options{}, nil)
		config.Settle = 0
		wants, accounts, err := suites.FullFixturePlan(t.Context(), config)
		NewWithT(t).Expect(err).NotTo(HaveOccurred())
		rehearsed.blank = fixtures.Blank{Wants: wants, Accounts: accounts, Limits: config.Amounts}
	}
	return rehearsed.blank
}

func writeFile(t *testing.T, name string, write func(*os.File) error) string {
	file, err := os.Create(filepath.Join(t.TempDir(), name))
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	defer file.Close()
	NewWithT(t).Expect(write(file)).To(Succeed())
	return file.Name()
}

// plant has the partner prepare the rows of these checks, or of all, and gives the run that sheet.
func plant(t *testing.T, config *target.Config, blank fixtures.Blank, only ...string) {
	if only != nil {
		blank.Accounts = slices.DeleteFunc(slices.Clone(blank.Accounts), func(a optional.Account) bool { return !slices.Contains(only, a.Check) })
	}
	g, environment := NewWithT(t), config.Partner.Environment
	sheet := writeFile(t, "fixtures.csv", func(file *os.File) error { return blank.Write(file, file.Name()) })
	g.Expect(sheettest.Prepare(t.Context(), config.Probe, environment, sheet, sheet)).To(Succeed())
	var err error
	config.Fixtures, err = fixtures.Open(sheet, environment, config.Amounts)
	g.Expect(err).NotTo(HaveOccurred())
}

// confirmBlindly runs with no probe, and then has the partner write its own figures down.
func confirmBlindly(t *testing.T, config target.Config, blank fixtures.Blank, drain time.Duration, only ...string) *reports.Report {
	plant(t, &config, blank, only...)
	g, partner := NewWithT(t), config.Probe
	config.Probe = nil
	report := certify(t, config, only...)
	if report.Confirmation == nil {
		return report
	}
	time.Sleep(drain)
	sheet := writeFile(t, "confirm.csv", func(file *os.File) error { return confirm.WriteSheet(file, file.Name(), report, wording.English) })
	g.Expect(sheettest.WriteDown(t.Context(), partner, config.Partner.Environment, sheet, sheet)).To(Succeed())
	g.Expect(confirm.Judge(report, sheet)).To(Succeed())
	return report
}
