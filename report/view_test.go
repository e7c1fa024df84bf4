package report_test

import (
	"testing"

	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/scenarios/study"
)

func TestADocumentIsLaidOutOnce(t *testing.T) {
	layouts := 0
	view := report.Odds
	view.LayOut = func(l *report.Layout, _ *study.Report) {
		layouts++
		l.Answer = "Yes."
	}
	d := view.Of(odds(t, lone).Report)
	for _, format := range []string{"table", "json", "svg", "html"} {
		written(t, d, format)
	}
	if answer := d.Answer(); answer != "Yes." || layouts != 1 {
		t.Errorf("got %q after %d layouts", answer, layouts)
	}
}
