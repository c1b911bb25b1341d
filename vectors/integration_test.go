//go:build integration

package vectors_test

import (
	"os/exec"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func TestIntegrationSignaturesAgreeWithOpenSSL(t *testing.T) {
	checkSignatures(t, func(secret, text string) string {
		cmd := exec.Command("openssl", "dgst", "-sha256", "-r", "-hmac", secret)
		cmd.Stdin = strings.NewReader(text)
		out, err := cmd.Output()
		NewWithT(t).Expect(err).NotTo(HaveOccurred())
		return strings.Fields(string(out))[0]
	})
}
