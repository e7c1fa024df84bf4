package main

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/teamodds/teamodds/scenarios/study"
)

// onTerminal returns what a command writes to a terminal of 60 columns, if its clock gains so much at each look.
func onTerminal(t *testing.T, gain time.Duration, args ...string) string {
	t.Helper()
	p := builtIn()
	p.display = func(w io.Writer) display { return &terminalLine{w: w, width: func() int { return 60 }} }
	var now time.Time
	p.now = func() time.Time {
		now = now.Add(gain)
		return now
	}
	var screen bytes.Buffer
	p.execute(t.Context(), args, nil, &screen, &screen)
	return screen.String()
}

func TestProgressIsClearedBeforeAnythingIsSaid(t *testing.T) {
	blank := "\r" + strings.Repeat(" ", 59) + "\r"
	advice := filepath.Join(t.TempDir(), "advice.yaml")
	for shown, args := range map[string][]string{
		"Scenario 2 of 2. Simulating: 50%": {"run", "red-tape", "hold-the-door", "--trials=32768", "--workers=1"},
		"Writing the report: ":             {"best", "controlled-immolation", "--write", advice, "--force"},
		"Trying line-ups: ":                {"best", "controlled-immolation", "--goal", "nonsense"},
	} {
		quick := onTerminal(t, 0, args...)
		progress, rest, _ := strings.Cut(onTerminal(t, time.Second, args...), blank)
		if strings.Contains(quick, "\r") || rest != quick {
			t.Errorf("%s: quick work shows %q, and slow work ends with %q", args, quick, rest)
		}
		if !strings.Contains(progress, shown) || strings.Contains(progress, "\n") {
			t.Errorf("%s: the progress is %q", args, progress)
		}
	}
}

func TestOnlyCIGetsProgressInALog(t *testing.T) {
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close() //nolint:errcheck // it is temporary
	t.Setenv("CI", "")
	if d := displayFor(log); d != nil {
		t.Errorf("a script gets %T", d)
	}
	t.Setenv("CI", "true")
	d := displayFor(log)
	for seconds := range time.Duration(200) {
		d.show(study.Status{Doing: "Checking", Elapsed: seconds * time.Second})
	}
	got, err := os.ReadFile(log.Name())
	want := "Checking: 10 s so far\nChecking: 20 s so far\nChecking: 40 s so far\nChecking: 80 s so far\n" +
		"Checking: 2 min so far\n"
	if err != nil || string(got) != want {
		t.Errorf("got %q, %v", got, err)
	}
}
