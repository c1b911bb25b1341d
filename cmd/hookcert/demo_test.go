package main

import (
	"os/exec"
	"testing"

	. "github.com/onsi/gomega"
)

// BenchmarkDemo times the whole command at its defaults. TestMain has put hookcert on the PATH.
func BenchmarkDemo(b *testing.B) {
	for b.Loop() {
		output, err := exec.Command("hookcert", "demo", "--require", "responses,effects,logs,recovery,transfers").CombinedOutput()
		NewWithT(b).Expect(err).NotTo(HaveOccurred(), "%s", output)
	}
}
