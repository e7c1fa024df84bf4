package main

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/teamodds/teamodds/scenarios/study"
)

// A display shows progress on standard error. A line that cannot be written is no reason to stop the work.
type display interface {
	show(study.Status)
	clear()
}

// displayFor returns nil where nobody is watching: a script may mix standard error into the output, or mail it.
func displayFor(stderr io.Writer) display {
	f, ok := stderr.(*os.File)
	switch {
	case !ok:
		return nil
	case term.IsTerminal(int(f.Fd())):
		return &terminalLine{w: f, width: func() int {
			width, _, _ := term.GetSize(int(f.Fd())) // 0 if it is not known
			return width
		}}
	case os.Getenv("CI") != "":
		return &logLines{w: f}
	}
	return nil
}

// startMeter returns a running meter, which is nil if there is no display. Stopping it clears the display.
func (p program) startMeter(stderr io.Writer) (meter *study.Meter, stop func()) {
	d := p.display(stderr)
	if d == nil {
		return nil, func() {}
	}
	meter = &study.Meter{Tell: d.show, Now: p.now}
	stopMeter := meter.Start("Checking the input")
	return meter, sync.OnceFunc(func() {
		stopMeter()
		d.clear()
	})
}

// A terminalLine is written over and over. It uses no escape codes, which older Windows consoles lack.
type terminalLine struct {
	w     io.Writer
	width func() int
	shown string
}

func (t *terminalLine) show(p study.Status) { t.write(p.String()) }

func (t *terminalLine) clear() { t.write("") }

// write fills the line but for its last column, where some terminals wrap. That also erases an echoed ^C.
func (t *terminalLine) write(text string) {
	if text == t.shown {
		return
	}
	t.shown = text
	width := t.width()
	if width < 2 {
		width = 80
	}
	_, _ = fmt.Fprintf(t.w, "\r%-*.*s\r", width-1, width-1, text)
}

// logLines are few: after 10 seconds, 20 and 40, and then one a minute.
type logLines struct {
	w    io.Writer
	last time.Duration
}

func (l *logLines) show(p study.Status) {
	if wait := min(max(l.last, 10*time.Second), time.Minute); p.Elapsed >= l.last+wait {
		l.last = p.Elapsed
		_, _ = fmt.Fprintln(l.w, p)
	}
}

func (*logLines) clear() {}

// An outputAfter calls a function before anything is written, so that the output never meets a line of progress.
type outputAfter struct {
	first func()
	w     io.Writer
}

func (o outputAfter) Write(data []byte) (int, error) {
	o.first()
	return o.w.Write(data)
}
