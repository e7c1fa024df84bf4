package scenarios_test

import (
	"strings"
	"testing"

	"github.com/teamodds/teamodds/model/modeltest"
	"github.com/teamodds/teamodds/scenarios"
)

func TestCommasInASweep(t *testing.T) {
	const call = "office: {size: 2, manpower: 9}\naction: mforce.backup\nsweep:"
	for sweep, want := range map[string]string{
		"\n  deadline_minutes: 90,120":      "write [90, 120], and for one write 90120",
		" {deadline_minutes: 90,120}":       "write [90, 120], and for one write 90120",
		"\n  deadline_minutes: 100,200,300": "write [100, 200, 300], and for one write 100200300",
		"\n  modifier: -1, 0, +1":           "write [-1, 0, +1]",
		"\n  modifier: 1,5":                 "write [1, 5], and for one write 1.5",
	} {
		_, err := must(scenarios.Parse("test", []byte(call+sweep), "")).Sweep()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", sweep, err, want)
		}
	}
	for sweep, cells := range map[string]int{
		" {deadline_minutes: [90,120]}": 2, "\n  deadline_minutes: 1000..3000 by 1000": 3, "\n  deadline_minutes:\n  - 1,000": 1,
	} {
		if got := must(must(scenarios.Parse("test", []byte(call+sweep), "")).Sweep()).Cells(); got != cells {
			t.Errorf("%s has %d cells, want %d", sweep, got, cells)
		}
	}
}

func TestJSONEscapes(t *testing.T) {
	const text = "{\n\t" + `"title": "\ud83d\udd10 \\ud83d a\/b \u00e9", "action": {"type": "dice", "roll": "d6"}}`
	if got := must(scenarios.Parse("test", []byte(text), "")).Header().Title; got != `🔐 \ud83d a/b é` {
		t.Errorf("the title is %q", got)
	}
}

func TestPathsThroughNamesWithDots(t *testing.T) {
	const cell = "group: [{name: J, pool: 1}, {name: J.R., pool: 1, role: primary}]\naction: hunter.roll"
	const team = "group: [{name: Al}, {name: J.R.}]\naction: {type: legendaria.skill, chance: 10}"
	for _, c := range []struct {
		text, assignment string
		success          float64
	}{
		{cell, "group.J.R..pool=2", 0.51},
		{cell, "J.R..pool=2", 0.51},
		{cell, "j.r.pool=2", 0.51},
		{cell, "J.pool=2", 0.3},
		{team, "given.J.R.=1", 0.2},
	} {
		s := must(must(scenarios.Parse("test", []byte(c.text), "")).With(must(scenarios.ParseEdit(c.assignment))))
		modeltest.Check(t, must(s.YAML()), modeltest.Values{"success": c.success})
	}
}
