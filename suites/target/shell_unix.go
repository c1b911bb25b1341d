//go:build unix

package target

import (
	"context"
	"os"
	"os/exec"
	"syscall"
)

func shellCommand(ctx context.Context, command string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "/bin/sh", "-c", command)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return cmd
}

// scratchFile has no name, so it goes away with the last process that holds it.
func scratchFile() (*os.File, error) {
	file, err := os.CreateTemp("", "hookcert-")
	if err == nil {
		_ = os.Remove(file.Name()) // at worst a small file stays behind
	}
	return file, err
}
