package doctor_test

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/hookcert/hookcert/suites/doctor"
	"github.com/hookcert/hookcert/suites/probe"
	"github.com/hookcert/hookcert/suites/reference"
	"github.com/hookcert/hookcert/suites/target"
)

const secret = "the-secret-of-the-doctor-tests"

// serve starts the reference partner. watch sees each request once it has been handled.
func serve(t *testing.T, options reference.Options, watch func(*http.Request)) target.Config {
	g := NewWithT(t)
	options.Secret = secret
	partner, err := reference.New(options)
	g.Expect(err).NotTo(HaveOccurred())
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		partner.ServeHTTP(w, r)
		watch(r)
	}))
	t.Cleanup(func() { server.Close(); partner.Close() })
	config := target.New(server.URL+"/webhook", secret)
	config.Probe, err = probe.Native(server.URL+"/probe", nil)
	g.Expect(err).NotTo(HaveOccurred())
	return config
}

func TestTheLogAndTheAgentAPIAreTried(t *testing.T) {
	g := NewWithT(t)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	g.Expect(err).NotTo(HaveOccurred())
	api := listener.Addr().String()
	log, err := os.Create(filepath.Join(t.TempDir(), "app.log"))
	g.Expect(err).NotTo(HaveOccurred())
	defer log.Close()
	config := serve(t, reference.Options{APIURL: "http://" + api, Log: log}, func(*http.Request) {})
	config.APIListen, config.ReceiverLog = api, log.Name()
	listener.Close()

	var out strings.Builder
	g.Expect(doctor.Run(t.Context(), config, &out)).To(BeTrue(), out.String)
	g.Expect(out.String()).To(And(ContainSubstring("ok    Agent API call: the backend made transfer"), ContainSubstring("ok    log: it grew")))
}

func TestAUserIsMendedAfterAnInterrupt(t *testing.T) {
	g := NewWithT(t)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	var mended atomic.Bool
	config := serve(t, reference.Options{}, func(r *http.Request) {
		if !strings.HasSuffix(r.URL.Path, "/fault") {
			return
		}
		mended.Store(r.Method == http.MethodDelete)
		interrupt()
	})
	config.Timeout = time.Minute

	var out strings.Builder
	g.Expect(doctor.Run(ctx, config, &out)).To(BeFalse())
	g.Expect(mended.Load()).To(BeTrue(), out.String())
	g.Expect(out.String()).To(ContainSubstring("NOT READY: interrupted"))
}
