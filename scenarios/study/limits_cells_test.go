package study_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/scenarios/study"
)

const (
	// twin is a sheet with four dice for the search.
	twin   = "traits: {wits: 2, investigation: 2}"
	search = "action: {type: hunter.teamwork, roll: wits + investigation, opponent: {pool: 8}}\n"
)

// twinsOdds is what run gives for so many twins, under some rules.
func twinsOdds(t *testing.T, size int, rules string) float64 {
	t.Helper()
	yaml := fmt.Sprintf("group: [{name: Twin, count: %d, %s}]\nrules: {%s}\n%s", size, twin, rules, search)
	p, _ := solved(t, yaml, "success")
	return p
}

func twins(t *testing.T, inside string) study.LimitsOptions {
	t.Helper()
	return study.LimitsOptions{Cells: 20, Roster: parse(t, "[{name: Twin, count: 9, "+twin+"}]"), Band: band(t, inside)}
}

func TestCellsOfTwinsHaveTheOddsOfRun(t *testing.T) {
	const variants = "variants: {Printed: {}, Crowded: {rules.max_participants: 3, rules.crowd_penalty: 2}}"
	l := limitsOf(t, search+variants, twins(t, "50%..80%"))
	for i, rules := range []string{"", "max_participants: 3, crowd_penalty: 2"} {
		set := l.Cells.Sets[i]
		before := 0.0
		for k, result := range set.Rows[0].Results {
			want := twinsOdds(t, k+1, rules)
			s := result.Spread
			if !near(result.Figure("success").Value, want) || !near(s.P10, want) || !near(s.P90, want) {
				t.Errorf("%s: %v with the spread %+v, want %v", result.Caption(), result.Figures[0].Estimate, s, want)
			}
			inside := want >= 0.5 && want <= 0.8
			if inside != (s.InBand.Value == 1) || result.Params[1].Value != set.Variant {
				t.Errorf("%s at %v has %v in the band", result.Caption(), want, s.InBand)
			}
			if k > 0 && !near(result.Difference.Value, want-before) {
				t.Errorf("%s changes by %v, want %v", result.Caption(), result.Difference, want-before)
			}
			before = want
		}
	}
}

func TestCellsCapAndPenalty(t *testing.T) {
	// The band holds three twins, and neither two nor four.
	three := twinsOdds(t, 3, "")
	l := limitsOf(t, search, twins(t, fmt.Sprintf("%f..%f", three-0.01, three+0.01)))
	if a := l.Cells.Sets[0].Advice; a.Cap != 3 || !a.BeatsLimit() || a.AsGood != nil {
		t.Errorf("the advice is %+v, want a cap of 3", a)
	}
	if text, _ := l.Advised.YAML(); !strings.Contains(text, "max_participants: 3") {
		t.Errorf("the advised scenario is\n%s", text)
	}

	const low, high = 0.3, 0.55
	want, most := 0, 0
	for penalty := range 12 {
		inside := 0
		for size := 6; size <= 8; size++ {
			if p := twinsOdds(t, size, fmt.Sprint("crowd_penalty: ", penalty)); p >= low && p <= high {
				inside++
			}
		}
		if inside > most {
			want, most = penalty, inside
		}
	}
	a := limitsOf(t, search, twins(t, fmt.Sprint(low, "..", high))).Cells.Sets[0].Advice
	if want == 0 || a.CrowdPenalty != want || !near(a.Crowds[want].Value, float64(most)/3) || !a.BeatsPenalty() {
		t.Errorf("the advice is %+v, want a penalty of %d, with %d sizes of 3 inside", a, want, most)
	}
	if a.BeatsLimit() != (twinsOdds(t, 5, "") > high) {
		t.Errorf("the limit is judged by %+v", a)
	}
}

func TestCellsOfTwoKinds(t *testing.T) {
	// Alone and unopposed, each die fails 70% of the time. One in four is an expert, and only she is inside the band.
	expert := 1 - math.Pow(0.7, 8)
	novice := 1 - 0.7*0.7
	const cells = 400
	l := limitsOf(t, "action: {type: hunter.teamwork, roll: wits + investigation}", study.LimitsOptions{
		Cells: cells,
		Band:  band(t, "90%..100%"),
		Roster: parse(t, `[{name: Expert, traits: {wits: 4, investigation: 4}},
			{name: Novice, count: 3, traits: {wits: 1, investigation: 1}}]`),
	})
	alone := l.Results[0]
	share := alone.Spread.InBand
	if math.Abs(share.Value-0.25) > 0.07 || !near(alone.Spread.P10, novice) || !near(alone.Spread.P90, expert) {
		t.Errorf("the spread is %+v", alone.Spread)
	}
	mean := alone.Figure("success")
	const t399 = 1.965927 // Student's t at 97.5%, from a table
	margin := t399 * (expert - novice) * math.Sqrt(share.Value*(1-share.Value)/(cells-1))
	if !near(mean.Value, novice+share.Value*(expert-novice)) || math.Abs(mean.High-mean.Value-margin) > 1e-6 {
		t.Errorf("the mean is %v, want a margin of %v", mean.Estimate, margin)
	}
	// Nobody is worse off for a helper, so pairing leaves less noise than two samples would have.
	paired := l.Results[1].Difference
	unpaired := study.Difference(l.Results[1].Figure("success"), mean)
	if !near(paired.Value, unpaired.Value) || paired.High-paired.Low > 0.9*(unpaired.High-unpaired.Low) {
		t.Errorf("the change is %v, and unpaired it would be %v", paired, unpaired)
	}
	if len(l.Results) != 4 {
		t.Errorf("a roster of 4 gives %d sizes", len(l.Results))
	}
}

func TestCellsThatCannotFieldStayOutOfTheMean(t *testing.T) {
	const tactic = `action:
  type: hunter.tactic
  tactic:
    name: Rite
    primary: wits + occult
    roles: {chant: {roll: wits + occult, max: 4}}
`
	const adept = "{name: Adept, traits: {wits: 2, occult: 2}}"
	want, _ := solved(t, tactic+"group: ["+adept+"]", "success")
	l := limitsOf(t, tactic, study.LimitsOptions{
		Roster: parse(t, "["+adept+", {name: Weary, willpower: 0, traits: {wits: 5, occult: 1}}]"),
		Band:   band(t, "0%..100%"),
	})
	alone := l.Results[0]
	s := alone.Spread
	if !near(alone.Figure("success").Value, want) || math.Abs(s.CannotField.Value-0.5) > 0.1 {
		t.Errorf("the mean is %v, want %v; the spread is %+v", alone.Figures[0].Estimate, want, s)
	}
	if !near(s.InBand.Value+s.CannotField.Value, 1) || !strings.Contains(s.Reason, "lead") {
		t.Errorf("the spread is %+v", s)
	}
}

func TestCellsFindTacticsOutOfLine(t *testing.T) {
	const scenario = "action: {type: hunter.tactic, tactic: corral, opponent: {pool: 8}}"
	l := limitsOf(t, scenario, study.LimitsOptions{Cells: 40, Most: 5, AllTactics: true})
	var high []string
	for _, row := range l.Cells.Sets[0].Rows {
		if row.OutOfLine == study.Above {
			high = append(high, row.Action)
		}
	}
	// These two alone meet no opposition.
	if !slices.Equal(high, []string{"Adrenaline Rush", "Monster Lore"}) {
		t.Errorf("the high Tactics are %q", high)
	}
}

func TestCellsFindTacticsThatAreHardToField(t *testing.T) {
	// These have no Strength, which Called Shot's holders roll. Corral's leader may roll Manipulation in its place.
	const roster = `[{name: Frail, count: 5, traits: {intelligence: 2, wits: 2, resolve: 2, dexterity: 2, stamina: 2,
		presence: 2, manipulation: 2, composure: 2}}]`
	const scenario = "action: {type: hunter.tactic, tactic: corral, opponent: {pool: 8}}"
	l := limitsOf(t, scenario, study.LimitsOptions{Cells: 20, AllTactics: true, Roster: parse(t, roster)})
	hard := map[string]bool{}
	for _, row := range l.Cells.Sets[0].Rows {
		hard[row.Action] = row.HardToField
	}
	if !hard["Called Shot"] || hard["Corral"] {
		t.Errorf("these are hard to field: %v", hard)
	}
}

func TestRosterIsNotReadUnlessFilesMayBe(t *testing.T) {
	_, err := study.LimitsQuestion.Prepare(study.Request{Values: []study.Value{{Name: "roster", Text: "doc.go"}}})
	if err == nil || !strings.Contains(err.Error(), "files cannot be read from here") {
		t.Errorf("the error is %v", err)
	}
}
