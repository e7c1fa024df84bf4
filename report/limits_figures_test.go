package report_test

import (
	"math"
	"testing"

	"github.com/teamodds/teamodds/scenarios/study"
)

func (c limitsCase) limits(t *testing.T, opts study.Options) *study.Limits {
	t.Helper()
	l, err := study.FindLimits(t.Context(), parse(t, c.yaml), opts, c.own)
	if err != nil {
		t.Fatalf("%v\n%s", err, c.yaml)
	}
	return l
}

// runExactly returns the figures that run gives, or none if it refuses the scenario.
func runExactly(t *testing.T, yaml string) *study.Result {
	t.Helper()
	r, err := study.Run(t.Context(), parse(t, yaml), study.Options{Method: study.Exact})
	if err != nil {
		return &study.Result{NotPlayable: err.Error()}
	}
	return &r.Results[0]
}

func wantSameAsRun(t *testing.T, got *study.Result, yaml string) {
	t.Helper()
	want := runExactly(t, yaml)
	if (got.NotPlayable == "") != (want.NotPlayable == "") {
		t.Fatalf("%s: limits says %q, and run %q of\n%s", got.Caption(), got.NotPlayable, want.NotPlayable, yaml)
	}
	for _, f := range got.Figures {
		if ran := want.Figure(f.Name); ran == nil || math.Abs(ran.Value-f.Value) > 1e-9 {
			t.Fatalf("%s: %s is %v, and run gives %v for\n%s", got.Caption(), f.Name, f.Value, ran, yaml)
		}
	}
}

func TestLimitsGiveWhatRunGives(t *testing.T) {
	written := 0
	for _, c := range limitsCases(t) {
		t.Run(c.name, func(t *testing.T) {
			l := c.limits(t, study.Options{Method: study.Exact})
			own := l.Rows[l.Typical]
			if l.Size <= c.own.Most && (!c.own.AllTactics || !own.Changed) {
				wantSameAsRun(t, &own.Results[l.Size-1], c.yaml)
			}
			for n, row := range l.Rows {
				for i := range row.Results {
					wantSameAsRun(t, &row.Results[i], toYAML(t, c.byHand(t, row, i+1)))
				}
				if n%5 == 0 { // a sample, since each takes several runs
					c.checkPenalty(t, l, row)
				}
			}
			if (l.Advised != nil) != (own.Cap() > 0) {
				t.Fatalf("the cap is %d, and the advice %v", own.Cap(), l.Advised)
			}
			if l.Advised != nil {
				checkWritten(t, l)
				written++
			}
		})
	}
	if written < 15 {
		t.Errorf("only %d cases have a cap to write", written)
	}
}

// checkPenalty holds a crowd penalty to its promise: it keeps every group over the limit inside the band, and
// one less does not.
func (c limitsCase) checkPenalty(t *testing.T, l *study.Limits, row study.LimitsRow) {
	t.Helper()
	works := func(penalty int) bool {
		for size := l.Limit + 1; size <= c.own.Most; size++ {
			s := c.byHand(t, row, size)
			s["rules"] = withKey(s["rules"], "crowd_penalty", penalty)
			if sideOf(l, runExactly(t, toYAML(t, s)).Figure(l.Goal.Name)) != "inside" {
				return false
			}
		}
		return true
	}
	if p := row.CrowdPenalty; p > 0 && (!works(p) || works(p-1)) {
		t.Errorf("%s: %d is not the least crowd penalty that works", row.Name(), p)
	}
}

func withKey(rules any, key string, value int) section {
	s, ok := rules.(section)
	if !ok {
		s = section{}
	}
	s[key] = value
	return s
}

func checkWritten(t *testing.T, l *study.Limits) {
	t.Helper()
	own := l.Rows[l.Typical]
	text, err := l.Advised.YAMLFor(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	wantSameAsRun(t, &own.Results[own.Cap()-1], text)
	size := 0
	for _, entry := range fromYAML(t, text)["group"].([]any) {
		if entry.(section)["role"] != "none" {
			size += len(membersOf(entry.(section)))
		}
	}
	again := limitsCase{yaml: text, own: study.LimitsOptions{Most: max(own.Cap(), 2)}}
	limit := again.limits(t, study.Options{Method: study.Exact}).Limit
	keepsLimit := l.Limit == 0 || l.Penalty > 0 && own.Cap() > l.Limit
	if size != own.Cap() || keepsLimit && limit != l.Limit || !keepsLimit && limit != own.Cap() {
		t.Errorf("the cap is %d, but the file has %d participants and a limit of %d:\n%s", own.Cap(), size, limit, text)
	}
}

func TestSimulatedLimitsGiveWhatRunGivesForTheScenario(t *testing.T) {
	opts := study.Options{Method: study.Simulate, Trials: 500}
	c := limitsCase{yaml: team}
	l := c.limits(t, opts)
	ran, err := study.Run(t.Context(), parse(t, team), opts)
	if err != nil {
		t.Fatal(err)
	}
	got := l.Rows[l.Typical].Results[1].Figure("success").Value
	if want := ran.Results[0].Figure("success").Value; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
