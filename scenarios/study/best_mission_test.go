package study_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

func best(t *testing.T, yaml string, own study.BestOptions) *study.Ranking {
	t.Helper()
	ranking, err := study.Best(t.Context(), parse(t, yaml), study.Options{}, own)
	if err != nil {
		t.Fatalf("%v in\n%s", err, yaml)
	}
	return ranking
}

func goalOf(r *study.Ranking, row int) float64 { return r.Results[row].Figure(r.Goal.Name).Value }

// A way is the YAML of one way to play a step, and the Willpower that it takes.
type way struct {
	yaml   string
	points int
}

// hunterWays lists every way to give some members these roles and efforts, whether or not the rules allow it.
func hunterWays(action string, members, roles, efforts []string) []way {
	ways := []way{{}}
	for _, name := range members {
		var longer []way
		for _, w := range ways {
			longer = append(longer, way{w.yaml + "{name: " + name + ", role: none}, ", w.points})
			for _, role := range roles {
				for _, effort := range efforts {
					entry := fmt.Sprintf("{name: %s, role: %s, effort: %s}, ", name, role, effort)
					next := way{w.yaml + entry, w.points}
					if effort != "none" {
						next.points++
					}
					longer = append(longer, next)
				}
			}
		}
		ways = longer
	}
	ways = slices.DeleteFunc(ways, func(w way) bool { return strings.Count(w.yaml, "primary") != 1 })
	for i := range ways {
		ways[i].yaml = "action: " + action + ", group: [" + ways[i].yaml + "]"
	}
	return ways
}

// A drawnMission has a place in its YAML for each step's way.
type drawnMission struct {
	yaml    string
	written []any
	ways    [][]way
	budget  *int
}

// values returns the goal for every playable plan within the budget, best first and without repeats.
func (m drawnMission) values(t *testing.T) []float64 {
	t.Helper()
	var values []float64
	var fill func(chosen []any, points int)
	fill = func(chosen []any, points int) {
		if m.budget != nil && points > *m.budget {
			return
		}
		if len(chosen) < len(m.ways) {
			for _, w := range m.ways[len(chosen)] {
				fill(append(slices.Clone(chosen), w.yaml), points+w.points)
			}
		} else if value, ok := solved(t, fmt.Sprintf(m.yaml, chosen...), "win"); ok {
			values = append(values, value)
		}
	}
	fill(nil, 0)
	slices.Sort(values)
	slices.Reverse(values)
	return distinct(values)
}

// drawMission makes two Hunter steps for so many members, with a GURPS step between them for some seeds.
func drawMission(seed uint64, size int, budget *int) drawnMission {
	r := rand.New(rand.NewPCG(seed, 12))
	m := drawnMission{yaml: "group:\n", budget: budget}
	names := []string{"A", "B", "C"}[:size]
	mixed := seed%3 == 0
	for _, name := range names {
		m.yaml += fmt.Sprintf("- {name: %s, pool: %d, willpower: %d", name, r.IntN(6), 1+r.IntN(2))
		if mixed {
			m.yaml += fmt.Sprintf(", traits: {holdout: %d}", 9+r.IntN(5))
		}
		m.yaml += "}\n"
	}
	efforts := []string{"none"}
	if budget != nil {
		efforts = append(efforts, "spend", "risk")
	}
	addStep := func(head, written string, ways []way) {
		m.yaml += "- {" + head + ", %s}\n"
		m.written = append(m.written, "action: "+written)
		m.ways = append(m.ways, ways)
	}
	addHunters := func(head string) {
		kind := []string{"hunter.teamwork", "hunter.tactic, tactic: {name: T, contested: yes}"}[r.IntN(2)]
		action := fmt.Sprintf("{type: %s, opponent: {pool: %d}}", kind, 1+r.IntN(6))
		addStep(head, action, hunterWays(action, names, []string{"primary", "helping"}, efforts))
	}

	m.yaml += "steps:\n"
	addHunters("name: first")
	adjust := fmt.Sprintf("{if: first.success, modifier: %d}", r.IntN(6)-2)
	if mixed {
		var ways []way
		for _, name := range names {
			ways = append(ways, way{yaml: "action: {type: gurps.holdout, actor: " + name + "}"})
		}
		addStep("name: hide", "gurps.holdout", ways)
		adjust += ", {if: hide.unnoticed, modifier: 2}"
	}
	addHunters("name: last, adjust: [" + adjust + "]" + []string{"", ", begin: scene"}[r.IntN(2)])
	win := []string{"last.success", "first.success && last.success", "last.success && A.willpower > 0"}[r.IntN(3)]
	m.yaml += "outcomes: {win: " + win + "}\n"
	return m
}

func TestASmallMissionIsPlannedAsByBruteForce(t *testing.T) {
	for seed := range uint64(12) {
		m := drawMission(seed, 3, nil)
		if seed%2 == 1 {
			m = drawMission(seed, 2, new(1+int(seed%3)/2))
		}
		ranking := best(t, fmt.Sprintf(m.yaml, m.written...), study.BestOptions{Willpower: m.budget, Top: 5})
		var got []float64
		for row := range ranking.Results {
			got = append(got, math.Round(goalOf(ranking, row)*1e9)/1e9)
		}
		want := m.values(t)
		want = want[:min(5, len(want))]
		if !ranking.Complete || !slices.Equal(got, want) {
			t.Errorf("seed %d: the rows are %v, complete %v; want %v", seed, got, ranking.Complete, want)
		}
	}
}

func TestALargerMissionIsPlannedAsWellByClimbing(t *testing.T) {
	for _, seed := range []uint64{1, 4, 5} {
		m := drawMission(seed, 3, new(1))
		ranking := best(t, fmt.Sprintf(m.yaml, m.written...), study.BestOptions{Willpower: m.budget})
		want := m.values(t)[0]
		if got := goalOf(ranking, 0); ranking.Complete || math.Abs(got-want) > 1e-8 {
			t.Errorf("seed %d: the best is %v, complete %v; want %v", seed, got, ranking.Complete, want)
		}
	}
}

const researchAndFight = `
steps:
  - {name: research, action: {type: hunter.teamwork}}
  - name: fight
    begin: scene
    adjust: [{if: research.success, modifier: 1}]
    action: {type: hunter.teamwork, opponent: {pool: 10}}
outcomes: {win: fight.success}
`

func TestWillpowerIsSavedForTheFight(t *testing.T) {
	const pair = "group: [{name: A, pool: 5, willpower: 1}, {name: B, pool: 4, willpower: 1}]"
	for step, want := range map[string]float64{"": 0.6812, "fight": 0.6812, "research": 0.4287} {
		ranking := best(t, pair+researchAndFight, study.BestOptions{Willpower: new(2), Step: step})
		if got := goalOf(ranking, 0); math.Abs(got-want) > 0.00005 {
			t.Errorf("for the step %q the best is %v, want %v", step, got, want)
		}
	}
}

func TestAClimbMovesWillpowerThatIsWrittenInTheWrongStep(t *testing.T) {
	const group = "group: [{name: H, count: 4, pool: 4, willpower: 1}]"
	wasted := strings.Replace(researchAndFight, "research,", "research, group: [{name: H, effort: spend}],", 1)
	ranking := best(t, group+wasted, study.BestOptions{Willpower: new(4)})
	plan := ranking.Rows[0][0]
	efforts := func(step int) int { return strings.Count(plan.LineUps[step].Label, "(") }
	if ranking.Complete || efforts(0) != 0 || efforts(1) != 4 {
		t.Errorf("the plan is %s, complete %v", plan.Label, ranking.Complete)
	}
}

func TestARepeatedStepTakesAPointEachTime(t *testing.T) {
	const yaml = "group: [{name: A, pool: 1}]\nsteps: [{name: dig, repeat: 3, action: hunter.roll}]"
	for budget, wantEffort := range map[int]bool{2: false, 3: true} {
		label := best(t, yaml, study.BestOptions{Willpower: &budget}).Results[0].Label
		if strings.Contains(label, "(") != wantEffort {
			t.Errorf("with %d points the best is %q", budget, label)
		}
	}
}

func TestStepsAfterTheGoalAreLeftAlone(t *testing.T) {
	const yaml = `
group: [{name: A, pool: 1}, {name: B, pool: 3}]
steps: [{name: climb, action: hunter.roll}, {name: jump, action: {type: hunter.tactic, tactic: {name: T}}}]
outcomes: {win: %s}`
	// A roll has two line-ups, and the Tactic four. The Tactic's primary risks Willpower.
	tried := map[string]int{"climb.success": 2, "jump.success": 8, "climb.success && B.willpower > 4": 8}
	for win, want := range tried {
		if got := best(t, fmt.Sprintf(yaml, win), study.BestOptions{}).Considered; got != want {
			t.Errorf("for %s it tried %d plans, want %d", win, got, want)
		}
	}
}

func TestAStepThatTakesOneOfSeveralCanBePlanned(t *testing.T) {
	const yaml = `
group: [{name: Guard, count: 3, pool: 2}, {name: B, pool: 6}]
steps: [{name: s, group: [{name: Guard, count: 1, role: primary}, B], action: hunter.teamwork}]`
	if got, want := best(t, yaml, study.BestOptions{}).Results[0].Label, "B leads; helping: Guard 1"; got != want {
		t.Errorf("the best is %q, want %q", got, want)
	}
}

func TestAdviceChangesLittleOfTheFile(t *testing.T) {
	folder := t.TempDir()
	party := "- {name: A, pool: 2}\n- {name: B, pool: 6}\n- {name: C, pool: 3}\n"
	if err := os.WriteFile(filepath.Join(folder, "party.yaml"), []byte(party), 0o600); err != nil {
		t.Fatal(err)
	}
	const before = `group: party.yaml # the usual cell
steps:
  - name: climb
    group: [B, C]
    action: hunter.teamwork
  - name: jump
    group: [A, B, C]
    action: hunter.teamwork
`
	s, err := scenarios.Parse("test.yaml", []byte(before), folder)
	if err != nil {
		t.Fatal(err)
	}
	ranking, err := study.Best(t.Context(), s, study.Options{}, study.BestOptions{})
	if err != nil {
		t.Fatal(err)
	}
	got, err := ranking.Advised.YAMLFor(folder)
	if want := strings.Replace(before, "A, B, C", "A, {name: B, role: primary}, C", 1); err != nil || got != want {
		t.Errorf("got %v and\n%s\nwant\n%s", err, got, want)
	}
}
