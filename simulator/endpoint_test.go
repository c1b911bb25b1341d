package simulator_test

import (
	"crypto/tls"
	"crypto/x509"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	. "github.com/onsi/gomega"
)

// tlsServer's certificate also holds for example.com.
func tlsServer(t *testing.T) (*httptest.Server, *tls.Config) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, r.Proto+" "+r.Header.Get("Proxy-Authorization"))
	}))
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.TLS = &tls.Config{NextProtos: []string{"h2", "http/1.1"}}
	server.StartTLS()
	t.Cleanup(server.Close)
	roots := x509.NewCertPool()
	roots.AddCert(server.Certificate())
	return server, &tls.Config{RootCAs: roots}
}

// Loopback addresses are never proxied, so the tests name a host that only their own proxy is asked about.
func useProxy(t *testing.T, proxy string) {
	for name, value := range map[string]string{"HTTP_PROXY": proxy, "HTTPS_PROXY": proxy, "NO_PROXY": "", "no_proxy": "", "http_proxy": proxy, "https_proxy": proxy} {
		t.Setenv(name, value)
	}
}

func TestTLSIsVerified(t *testing.T) {
	g := NewWithT(t)
	server, trusting := tlsServer(t)
	g.Expect(endpointFor(t, server.URL, nil, trusting, time.Minute).Send(t.Context(), fixedRequest()).String()).To(Equal("HTTP 200 HTTP/1.1"))
	g.Expect(endpointFor(t, server.URL, nil, nil, time.Minute).Send(t.Context(), fixedRequest())).To(
		And(HaveField("Connected", false), HaveField("Err", MatchError(ContainSubstring("certificate")))))
}

func TestPlainRequestGoesThroughTheProxy(t *testing.T) {
	g, seen := NewWithT(t), make(chan string, 1)
	proxy, _ := rawServer(t, answering(noContent, seen))
	useProxy(t, "http://u:p@"+proxy)
	g.Expect(endpointFor(t, "http://receiver.invalid/hook", nil, nil, time.Minute).Send(t.Context(), fixedRequest()).Accepted()).To(BeTrue())
	g.Expect(<-seen).To(HavePrefix("POST http://receiver.invalid/hook HTTP/1.1\r\nHost: receiver.invalid\r\nProxy-Authorization: Basic dTpw\r\n"))
}

func TestTLSIsTunnelled(t *testing.T) {
	g, seen := NewWithT(t), make(chan string, 1)
	server, trusting := tlsServer(t)
	trusting.ServerName = "example.com"
	proxy, _ := rawServer(t, func(conn net.Conn) {
		answering("HTTP/1.1 200 OK\r\n\r\n", seen)(conn)
		if upstream, err := net.Dial("tcp", server.Listener.Addr().String()); err == nil {
			defer upstream.Close()
			go func() { _, _ = io.Copy(upstream, conn) }()
			_, _ = io.Copy(conn, upstream)
		}
	})
	useProxy(t, "http://u:p@"+proxy)
	reply := endpointFor(t, "https://receiver.invalid/hook", nil, trusting, time.Minute).Send(t.Context(), fixedRequest())
	g.Expect(reply.String()).To(Equal("HTTP 200 HTTP/1.1"), "the receiver does not see the proxy's password")
	g.Expect(<-seen).To(And(HavePrefix("CONNECT receiver.invalid:443 "), ContainSubstring("Proxy-Authorization: Basic dTpw")))

	refusing, _ := rawServer(t, answering("HTTP/1.1 407 Proxy Authentication Required\r\n\r\n", nil))
	useProxy(t, "http://"+refusing)
	reply = endpointFor(t, "https://receiver.invalid/hook", nil, trusting, time.Minute).Send(t.Context(), fixedRequest())
	g.Expect(reply).To(And(HaveField("Connected", false), HaveField("Err", MatchError(ContainSubstring("HTTP 407")))))
}
