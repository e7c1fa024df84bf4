package study_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

func band(t *testing.T, text string) *study.Band {
	t.Helper()
	b := &study.Band{}
	if err := b.UnmarshalText([]byte(text)); err != nil {
		t.Fatal(err)
	}
	return b
}

func limitsOf(t *testing.T, yaml string, own study.LimitsOptions) *study.Limits {
	t.Helper()
	l, err := study.FindLimits(t.Context(), parse(t, yaml), study.Options{}, own)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// wantSuccess checks a row's chance for so many participants, to the last digit of a percentage like 87.28.
func wantSuccess(t *testing.T, row study.LimitsRow, participants int, percent float64) {
	t.Helper()
	f := row.Results[participants-1].Figure("success")
	if f == nil || math.Abs(100*f.Value-percent) > 0.005 {
		t.Errorf("%s with %d has %v, want %v%%", row.Name(), participants, f, percent)
	}
}

func rowCalled(t *testing.T, l *study.Limits, name string) study.LimitsRow {
	t.Helper()
	i := slices.IndexFunc(l.Rows, func(row study.LimitsRow) bool { return row.Name() == name })
	if i < 0 {
		t.Fatalf("there is no row %q", name)
	}
	return l.Rows[i]
}

func TestLimits(t *testing.T) {
	// Each helper of one plain die adds a die 30% of the time, which multiplies the
	// chance of failure by 0.7 + 0.3 × 0.7 = 0.91. Success is 51, 55.4, 59.4, 63.1, 66.4, 69.4%.
	s := parse(t, "group: [{name: A, pool: 2}, {name: B, pool: 1, again: none}]\n"+
		"action: hunter.teamwork\nrules: {max_participants: 4}")
	own := study.LimitsOptions{Most: 6, Helpers: []int{1}, Band: band(t, "52%..65%"), Flat: 0.04}
	report, err := study.FindLimits(t.Context(), s, study.Options{}, own)
	if err != nil {
		t.Fatal(err)
	}
	row := report.Rows[0]
	for i, result := range row.Results {
		if want := 1 - 0.49*math.Pow(0.91, float64(i)); !near(result.Figure("success").Value, want) {
			t.Errorf("%d participants have %v, want %v", i+1, result.Figure("success").Value, want)
		}
	}
	// A die less leaves 1 − 0.7 × 0.91⁴ = 52.0% (just under the band) for five, so no penalty works.
	if row.From != 2 || row.To != 4 || row.Flattens != 0 || row.CrowdPenalty != -1 {
		t.Errorf("got %+v", row)
	}
	own.Band = band(t, "50%..65%")
	report, err = study.FindLimits(t.Context(), s, study.Options{}, own)
	if err != nil {
		t.Fatal(err)
	}
	if got := report.Rows[0].CrowdPenalty; got != 1 {
		t.Errorf("the crowd penalty is %d, want 1", got)
	}
}

func TestLimitsOfAllTactics(t *testing.T) {
	s, err := scenarios.BuiltIn().StandIn()
	if err != nil {
		t.Fatal(err)
	}
	report, err := study.FindLimits(t.Context(), s, study.Options{}, study.LimitsOptions{AllTactics: true, Most: 5})
	const note = "The limit of 5 leaves Corral too few helpers to fill keep in sight (3 of its 5 places)."
	if err != nil || len(report.Rows) != 14 || !slices.Contains(report.Notes, note) {
		t.Errorf("got %v, %v", report.Notes, err)
	}
}

func TestLimitsKeepRoteHelpers(t *testing.T) {
	l := limitsOf(t, "group: [{name: Lead, pool: 6}, {name: Helper, pool: 5, count: 4, rote: yes}]\n"+
		"action: {type: hunter.teamwork, opponent: {pool: 9}}", study.LimitsOptions{})
	own := l.Rows[l.Typical]
	wantSuccess(t, own, 5, 87.28)
	wantSuccess(t, rowCalled(t, l, "5-dice stand-ins v 9 dice"), 5, 87.28)
	if own.StandIns || own.Sides[4] != study.Above || own.Cap() != 3 {
		t.Errorf("got %+v", own)
	}
}

func TestLimitsKeepHelpersOnAChanceDie(t *testing.T) {
	cooks, _ := scenarios.Example("too-many-cooks")
	l := limitsOf(t, string(cooks), study.LimitsOptions{})
	own := l.Rows[l.Typical]
	wantSuccess(t, own, 1, 83.19) // 1 − 0.7⁵
	wantSuccess(t, own, 7, 61.49)
	if own.Peak != 1 {
		t.Errorf("the best group has %d, want 1", own.Peak)
	}
}

func TestAllTacticsRollTheirOwnTraits(t *testing.T) {
	l := limitsOf(t, `group:
  - {name: Lead, traits: {strength: 3, manipulation: 2, dexterity: 2, intimidation: 3, firearms: 4}}
  - {name: Helper, pool: 4, count: 2}
action:
  type: hunter.tactic
  tactic: capture
  opponent: {traits: {strength: 5, dexterity: 2, wits: 2, brawl: 4, composure: 2, potency: 3}}
`, study.LimitsOptions{AllTactics: true})
	wantSuccess(t, rowCalled(t, l, "Corral"), 3, 84.35)
	for name, want := range map[string]string{"Lure": "Lead needs Wits", "Freeing Mind": "the opponent needs Resolve"} {
		if got := rowCalled(t, l, name).Results[2].NotPlayable; !strings.Contains(got, want) {
			t.Errorf("%s is not playable because %q, want %q", name, got, want)
		}
	}
	if got := l.Rows[l.Typical].Name(); got != "Capture" {
		t.Errorf("the scenario's own Tactic is %s", got)
	}
}

func TestAllTacticsStartWithAHomeMadeOne(t *testing.T) {
	l := limitsOf(t, "group: [{name: Jo, pool: 2}]\n"+
		"action: {type: hunter.tactic, tactic: {name: Rush, contested: no}}", study.LimitsOptions{AllTactics: true})
	if len(l.Rows) != 15 || l.Typical != 0 {
		t.Fatalf("the scenario's own is row %d of %d", l.Typical, len(l.Rows))
	}
	wantSuccess(t, rowCalled(t, l, "Rush (own)"), 1, 51)
}

func TestLimitsFindABendOnlyWhereThereIsOne(t *testing.T) {
	const corral = "action: {type: hunter.tactic, tactic: corral, opponent: {pool: 11}}\n"
	l := limitsOf(t, corral+"group: [{name: Lead, pool: 6}, {name: Helper, pool: 2, count: 2}]", study.LimitsOptions{})
	straight := l.Rows[l.Typical]
	wantSuccess(t, straight, 3, 37.78)
	wantSuccess(t, straight, 8, 55.54)
	if straight.Flattens != 0 || straight.From != 7 || straight.Cap() != 0 || l.Advised != nil {
		t.Errorf("got %+v", straight)
	}
	// Here each gain is about five sixths of the one before, all the way to twelve.
	l = limitsOf(t, "group: [{name: Lead, pool: 6}, {name: Helper, pool: 4, count: 11}]\n"+
		"action: {type: hunter.teamwork, opponent: {pool: 8}}", study.LimitsOptions{})
	if got := l.Rows[l.Typical].Flattens; got != 0 {
		t.Errorf("a smooth curve bends at %d", got)
	}
	// Three helpers add 4.4, 4.0 and 3.7 points, and the role has no room for more.
	l = limitsOf(t, "group: [{name: A, pool: 2}, {name: B, pool: 1, again: none}]\n"+
		"action: {type: hunter.tactic, tactic: {contested: no, roles: {watch: {max: 3}}}}", study.LimitsOptions{})
	if got := l.Rows[l.Typical].Flattens; got != 4 {
		t.Errorf("the bend is at %d, want 4", got)
	}
}

func TestSmallerGroupsKeepWhomTheActionNeeds(t *testing.T) {
	for yaml, want := range map[string][]string{
		`group:
  - {name: Out, pool: 9, role: none}
  - {name: Al, pool: 1, role: herd}
  - {name: Bo, pool: 2, role: herd}
  - {name: Cy, pool: 3, role: keep_in_sight}
  - {name: Di, pool: 4, role: primary}
action: {type: hunter.tactic, tactic: corral, opponent: {pool: 5}}`: {"Di", "Al", "Cy", "Bo", "one like Al"},
		"group: [{name: Al}, {name: Bo}, {name: Cy}]\naction: {type: gurps.roll, skill: iq, actor: Cy}": {
			"Cy", "Al", "Bo", "one like Bo", "one like Cy",
		},
	} {
		if got := limitsOf(t, yaml, study.LimitsOptions{}).Rows[0].Joins[:5]; !slices.Equal(got, want) {
			t.Errorf("they join as %q, want %q", got, want)
		}
	}
}

func TestLimitsReachTheScenariosOwnSize(t *testing.T) {
	l := limitsOf(t, "group: [{name: Jo, pool: 1, count: 11}]\naction: hunter.teamwork", study.LimitsOptions{})
	if got := len(l.Rows[0].Results); got != 11 {
		t.Errorf("the largest group has %d, want 11", got)
	}
}

func TestTheCapChangesLittleOfTheFile(t *testing.T) {
	// Success is 51, 55.4, 59.4, 63.1, 66.4 and 69.4%. With a die less it is 30, 36.3, 42.0, 47.3, 52.0 and 56.3%.
	const (
		start = "# Ours\ngroup:\n  - {name: A, pool: 2} # leads\n  - {name: B, pool: 1, again: none, count: "
		end   = "}\naction: hunter.teamwork\n"
		limit = "rules: {max_participants: 1, crowd_penalty: 1}\n"
	)
	for _, c := range []struct{ rules, band, want string }{
		{"", "50%..52%", start + "0" + end + "rules: {max_participants: 1}\n"},
		{"", "50%..65%", start + "3" + end + "rules: {max_participants: 4}\n"},
		{"", "50%..67%", start + "4" + end},
		// Raising the limit would lift the penalty, and with it the odds.
		{limit, "40%..50%", start + "3" + end + limit},
	} {
		l := limitsOf(t, start+"2"+end+c.rules, study.LimitsOptions{Band: band(t, c.band)})
		if got, err := l.Advised.YAML(); err != nil || got != c.want {
			t.Errorf("for %s, got %v and\n%s\nwant\n%s", c.band, err, got, c.want)
		}
	}
}

func TestTheCrowdPenaltyIsTheLeastThatWorks(t *testing.T) {
	const text = "group: [{name: A, pool: 4}, {name: B, pool: %d, count: %d}]\n" +
		"action: {type: hunter.teamwork, opponent: {pool: 6}}\nrules: {max_participants: 5, crowd_penalty: %d}\n"
	for _, pool := range []int{5, 8, 12} {
		want := 0
		for chance := 1.0; chance > 0.8; {
			want++
			chance, _ = solved(t, fmt.Sprintf(text, pool, 5, want), "success")
		}
		for _, opts := range []study.Options{{Method: study.Exact}, {Method: study.Simulate, Trials: 400_000}} {
			own := study.LimitsOptions{Most: 6, Helpers: []int{pool}, Opponents: []int{6}}
			l, err := study.FindLimits(t.Context(), parse(t, fmt.Sprintf(text, pool, 2, 0)), opts, own)
			if err != nil {
				t.Fatal(err)
			}
			if got := l.Rows[l.Typical].CrowdPenalty; got != want {
				t.Errorf("helpers of %d, by %s: got a penalty of %d, want %d", pool, opts.Method, got, want)
			}
		}
	}
}
