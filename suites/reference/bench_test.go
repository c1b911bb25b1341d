package reference_test

import (
	"net/http"
	"path/filepath"
	"testing"

	"github.com/hookcert/hookcert/suites/reference"
)

// BenchmarkRun does about the work of one certification, without the network:
// 3,000 deliveries and 4,000 probe calls.
func BenchmarkRun(b *testing.B) {
	for name, database := range map[string]func() string{
		"throwaway": func() string { return "" },
		"file":      func() string { return filepath.Join(b.TempDir(), "partner.db") },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				r := start(b, reference.Options{Database: database()})
				for range 1000 {
					o := r.order(r.user(), "OUT", "10.00")
					r.want("status", r.send(o.event("SUCCESS")), http.StatusOK)
					r.send(o.event("SUCCESS"))
					r.send(o.event("REVERSED"))
					r.account(o.user)
					r.status(o)
				}
			}
		})
	}
}
