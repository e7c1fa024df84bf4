//go:build unix

package main

import (
	"bytes"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/teamodds/teamodds/scenarios"
)

// interruptWhileReading starts a command, waits until it is reading, and sends it one Ctrl-C.
func interruptWhileReading(t *testing.T, input func(*exec.Cmd) io.WriteCloser, args ...string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, "teamodds", args...) // TestMain puts it on the path
	w := input(cmd)
	// More than a pipe holds, so this returns only once the command is reading.
	if _, err := w.Write(bytes.Repeat([]byte("\n"), scenarios.MaxFileSize/2)); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != statusInterrupted {
		t.Errorf("%v ended with %v", args, err)
	}
	_ = w.Close() // Wait may have closed it
}

func TestInterruptEndsAWaitForInput(t *testing.T) {
	for _, command := range []string{"run", "check", "compare"} {
		interruptWhileReading(t, func(cmd *exec.Cmd) io.WriteCloser {
			stdin, err := cmd.StdinPipe()
			if err != nil {
				t.Fatal(err)
			}
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			return stdin
		}, command, "-")

		pipe := filepath.Join(t.TempDir(), "pipe.yaml")
		if err := syscall.Mkfifo(pipe, 0o600); err != nil {
			t.Fatal(err)
		}
		interruptWhileReading(t, func(cmd *exec.Cmd) io.WriteCloser {
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			w, err := os.OpenFile(pipe, os.O_WRONLY, 0)
			if err != nil {
				t.Fatal(err)
			}
			return w
		}, command, pipe)
	}
}
