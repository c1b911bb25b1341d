package settings

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	. "github.com/onsi/gomega"
)

func TestProbeRequests(t *testing.T) {
	echo := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(http.StatusFound)
		fmt.Fprintf(w, "key=%s", r.Header.Get("X-Key"))
	})
	receiver, other := httptest.NewUnstartedServer(echo), httptest.NewTLSServer(echo)
	receiver.TLS = &tls.Config{ClientAuth: tls.RequireAnyClientCert}
	receiver.StartTLS()
	defer receiver.Close()
	defer other.Close()

	key, err := x509.MarshalPKCS8PrivateKey(receiver.TLS.Certificates[0].PrivateKey)
	g := inNewFolder(t,
		"cert.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: receiver.Certificate().Raw})),
		"key.pem", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))
	g.Expect(err).NotTo(HaveOccurred())
	client := mustLoad(g, receiver.URL+"/webhook", "--header=X-Key: 42", "--ca-file=cert.pem", "--cert-file=cert.pem", "--key-file=key.pem").probeClient()

	for url, want := range map[string]string{receiver.URL: "key=42", other.URL: "key="} {
		reply, err := client.Get(url + "/probe")
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(io.ReadAll(reply.Body)).To(BeEquivalentTo(want))
		g.Expect(reply.StatusCode).To(Equal(http.StatusFound))
		reply.Body.Close()
	}
}
