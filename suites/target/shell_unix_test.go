//go:build unix

package target

import (
	"context"
	"io"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	. "github.com/onsi/gomega"
)

func TestShellErrorHoldsStatusAndEndOfOutput(t *testing.T) {
	g := NewWithT(t)
	g.Expect(Shell("echo fine")(t.Context())).To(Succeed())
	g.Expect(Shell("echo out; echo err >&2; exit 7")(t.Context())).To(MatchError("exit status 7: out err"))
	g.Expect(Shell("echo " + strings.Repeat("x", 2*outputTail) + " last words; false")(t.Context())).To(MatchError("exit status 1: … last words"))
}

func TestShellLeavesABackgroundChildInAnotherGroup(t *testing.T) {
	g := NewWithT(t)
	t.Chdir(t.TempDir())
	ctx, cancel := context.WithCancel(t.Context())
	g.Expect(Shell("sleep 600 & echo $! >pid")(ctx)).To(Succeed())
	cancel()

	text, _ := os.ReadFile("pid")
	pid, err := strconv.Atoi(strings.TrimSpace(string(text)))
	g.Expect(err).NotTo(HaveOccurred())
	defer syscall.Kill(pid, syscall.SIGKILL) //nolint:errcheck // only tidying up
	g.Expect(syscall.Getpgid(pid)).NotTo(Equal(syscall.Getpgrp()))
}

func TestShellKillsItsChildrenWhenTheContextEnds(t *testing.T) {
	g := NewWithT(t)
	t.Chdir(t.TempDir())
	g.Expect(syscall.Mkfifo("alive", 0o600)).To(Succeed())
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	result := make(chan error, 1)
	go func() { result <- Shell("sleep 600 >alive & wait")(ctx) }()

	// Opening waits for the child, and reading ends when the child does.
	alive, err := os.Open("alive")
	g.Expect(err).NotTo(HaveOccurred())
	defer alive.Close()
	cancel()
	g.Expect(<-result).To(MatchError(context.Canceled))
	gone := make(chan struct{})
	go func() {
		_, _ = io.Copy(io.Discard, alive)
		close(gone)
	}()
	g.Eventually(gone, time.Minute).Should(BeClosed())
}
