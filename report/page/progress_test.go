package page_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/teamodds/teamodds/report/page"
)

// atPace returns a view and its progress, by a clock that gains so much at each look. The page's limit is an hour.
func atPace(t *testing.T, gain time.Duration, req page.Request) (page.View, []page.Progress) {
	t.Helper()
	p := *live
	var now time.Time
	p.Now = func() time.Time {
		now = now.Add(gain)
		return now
	}
	var told []page.Progress
	req.Tell = func(progress page.Progress) { told = append(told, progress) }
	v, err := p.View(t.Context(), req)
	if err != nil {
		t.Fatal(err)
	}
	return v, told
}

func TestOnlySlowWorkTellsItsProgress(t *testing.T) {
	req := page.Request{YAML: lone + "sweep: {action.modifier: 1..20}"}
	quick, none := atPace(t, 0, req)
	slow, told := atPace(t, time.Second, req)
	isHalfway := func(p page.Progress) bool {
		return p.Share == 0.5 && strings.HasPrefix(p.Text, "Solving exactly: 10 of 20 cells, 50%, about ")
	}
	if none != nil || !slices.ContainsFunc(told, isHalfway) || slow.Failed || slow.Result != quick.Result {
		t.Errorf("quick work told %v, and slow work %v with the answer %q", none, told, slow.Answer)
	}
}

func TestTheTimeLimitIsForeseen(t *testing.T) {
	// At a minute a cell, there is time for 60.
	v, told := atPace(t, time.Minute, page.Request{YAML: lone + "sweep: {action.modifier: 1..20, Jo.pool: 1..20}"})
	for _, want := range []string{"this would take about ", " hours, ", " of these 400 cells; narrow the sweep or "} {
		if !v.Failed || !strings.Contains(v.Answer, want) || len(told) > 20 {
			t.Errorf("want %q in %q, which came after %d reports", want, v.Answer, len(told))
		}
	}
}
