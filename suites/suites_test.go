package suites_test

import (
	"cmp"
	"net/http/httptest"
	"os"
	"strconv"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/hookcert/hookcert/suites"
	"github.com/hookcert/hookcert/suites/probe"
	"github.com/hookcert/hookcert/suites/reference"
	"github.com/hookcert/hookcert/suites/target"
)

// TestReceiver runs the specs against HOOKCERT_URL, or else against the reference partner.
func TestReceiver(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "hookcert")
}

var _ = suites.Describe("The receiver", func() target.Config {
	url, secret, probeURL := os.Getenv("HOOKCERT_URL"), os.Getenv("HOOKCERT_SECRET"), os.Getenv("HOOKCERT_PROBE")
	if url == "" {
		return referencePartner()
	}
	config := withProbe(target.New(url, secret), probeURL)
	config.Partner.Code = cmp.Or(os.Getenv("HOOKCERT_AGENT_CODE"), config.Partner.Code)
	config.Partner.Environment = cmp.Or(os.Getenv("HOOKCERT_ENVIRONMENT"), config.Partner.Environment)
	var err error
	if id := os.Getenv("HOOKCERT_AGENT_ID"); id != "" {
		config.Partner.ID, err = strconv.ParseInt(id, 10, 64)
		Expect(err).NotTo(HaveOccurred(), "HOOKCERT_AGENT_ID")
	}
	if window := os.Getenv("HOOKCERT_WINDOW"); window != "" {
		config.Window, err = time.ParseDuration(window)
		Expect(err).NotTo(HaveOccurred(), "HOOKCERT_WINDOW")
	}
	return config
})

func referencePartner() target.Config {
	const secret = "reference-secret-1"
	partner, err := reference.New(reference.Options{Secret: secret})
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(partner.Close)
	server := httptest.NewServer(partner)
	DeferCleanup(server.Close)
	return withProbe(target.New(server.URL+"/webhook", secret), server.URL+"/probe")
}

func withProbe(config target.Config, url string) target.Config {
	if url != "" {
		var err error
		config.Probe, err = probe.Native(url, nil)
		Expect(err).NotTo(HaveOccurred())
	}
	return config
}
