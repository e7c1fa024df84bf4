package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestInterruptPrintsWhatWasCounted(t *testing.T) {
	// On a slow machine nothing may have been counted yet, so wait longer until something is.
	for wait := 100 * time.Millisecond; wait < time.Minute; wait *= 3 {
		ctx, interrupt := context.WithCancel(t.Context())
		time.AfterFunc(wait, interrupt)
		var stdout, stderr strings.Builder
		plot := filepath.Join(t.TempDir(), "a.png")
		args := []string{"run", "hold-the-door", "--trials", "1e12", "--plot", plot}
		if status := builtIn().execute(ctx, args, nil, &stdout, &stderr); status != statusInterrupted {
			t.Fatalf("the status is %d: %s", status, &stderr)
		}
		if left, _ := filepath.Glob(filepath.Dir(plot) + "/*"); left != nil {
			t.Errorf("a partial run wrote %v", left)
		}
		if strings.Contains(stdout.String(), "Partial, stopped early: 7") {
			return
		}
	}
	t.Error("no partial result was printed")
}

func TestServeUntilInterrupted(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	printed, stdout := io.Pipe()
	status := make(chan int)
	go func() {
		status <- builtIn().execute(ctx, []string{"serve", "--listen", "127.0.0.1:0"}, nil, stdout, stdout)
	}()
	line, _ := bufio.NewReader(printed).ReadString('\n')
	reply, err := http.Get(strings.TrimSpace(strings.TrimPrefix(line, "teamodds is at ")))
	if err != nil {
		t.Fatal(line, err)
	}
	page, _ := io.ReadAll(reply.Body)
	if err := reply.Body.Close(); err != nil || !strings.Contains(string(page), "71.31% chance") {
		t.Errorf("the page has no odds: %v", err)
	}
	interrupt()
	if <-status != 0 {
		t.Error("it did not stop cleanly")
	}
}
