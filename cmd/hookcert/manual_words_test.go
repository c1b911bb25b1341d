package main

import (
	"fmt"
	"os"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/hookcert/hookcert/suites"
)

// The English of a check is written in its Go file. This copy gives it codes, which the other languages must have too.
func TestManualCopyOfTheChecksEnglish(t *testing.T) {
	const path, renew = "../../internal/wording/messages/en/catalogue.yaml", "go test ./cmd/hookcert -run Manual -update"
	g := NewWithT(t)
	want := "# Generated from the checks' Go files: " + renew + "\n"
	for _, c := range suites.Catalogue() {
		parts := [][2]string{{"title", c.Title}, {"sends", c.Sends}, {"expects", c.Expects}, {"fix", c.Fix}}
		for _, part := range parts {
			if part[1] != "" {
				want += fmt.Sprintf("check.%s.%s: %q\n", c.ID, part[0], strings.ReplaceAll(part[1], "%", "%%"))
			}
		}
	}
	if *update {
		g.Expect(os.WriteFile(path, []byte(want), 0o644)).To(Succeed())
	}
	data, err := os.ReadFile(path)
	g.Expect(err).NotTo(HaveOccurred())
	if strings.ReplaceAll(string(data), "\r\n", "\n") != want {
		t.Error("internal/wording/messages/en/catalogue.yaml is out of date: run " + renew)
	}
}
