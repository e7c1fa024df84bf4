package main

import (
	"io"
	"os"
	"runtime"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/teamodds/teamodds/scenarios/study"
)

// showProgress draws a bar on a terminal once a run has taken a second. The
// function that it returns removes the bar.
func showProgress(w io.Writer, meter *study.Meter) (stop func()) {
	if f, ok := w.(*os.File); !ok || !term.IsTerminal(int(f.Fd())) {
		return func() {}
	}
	done, gone := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(gone)
		const steps = 1000
		var bar *progressbar.ProgressBar
		for wait := time.Second; ; wait = time.Second / 10 {
			// A bar that cannot be drawn is no reason to stop the run.
			select {
			case <-done:
				if bar != nil {
					_ = bar.Clear()
				}
				return
			case <-time.After(wait):
				if bar == nil {
					// Erasing the whole line also takes an echoed ^C, but older Windows consoles cannot.
					bar = progressbar.NewOptions(steps,
						progressbar.OptionSetWriter(w),
						progressbar.OptionSetDescription("rolling"),
						progressbar.OptionSetPredictTime(false),
						progressbar.OptionUseANSICodes(runtime.GOOS != "windows"))
				}
				_ = bar.Set(int(float64(meter.Done.Load()) / float64(meter.Total.Load()+1) * steps))
			}
		}
	}()
	return func() {
		close(done)
		<-gone
	}
}
