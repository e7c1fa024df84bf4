package hunter_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/hunter"
	"github.com/teamodds/teamodds/model/modeltest"
	"github.com/teamodds/teamodds/scenarios"
)

func fielder(t testing.TB, yaml string) (model.Fielder, int) {
	t.Helper()
	s, err := scenarios.Parse("test.yaml", []byte(yaml), "")
	if err != nil {
		t.Fatal(err)
	}
	plays, err := s.Plays()
	if err != nil {
		t.Fatalf("%v\nin %s", err, yaml)
	}
	return plays[0].Action.(model.Fielder), plays[0].Modifier
}

const blankCell = "group: [{name: Anyone}]\naction: {type: hunter.teamwork}"

func TestStartingHunters(t *testing.T) {
	blank, _ := fielder(t, blankCell)
	random := rand.New(rand.NewPCG(1, 2))
	attributes := []string{"intelligence wits resolve", "strength dexterity stamina", "presence manipulation composure"}
	skills := []string{
		"academics computer crafts investigation medicine occult politics science",
		"athletics brawl drive firearms larceny stealth survival weaponry",
		"animal_ken empathy expression intimidation persuasion socialize streetwise subterfuge",
	}
	const drawn = 3600
	orders := map[string]int{}
	dots := map[string]int{}
	for range drawn {
		m := blank.Starting("Jo", random).(*hunter.Member)
		totals := func(categories []string, least int) []int {
			sums := make([]int, len(categories))
			for i, category := range categories {
				for trait := range strings.FieldsSeq(category) {
					if m.Traits[trait] < least || m.Traits[trait] > 5 {
						t.Fatalf("%s is %d", trait, m.Traits[trait])
					}
					sums[i] += m.Traits[trait] - least
					dots[trait] += m.Traits[trait]
				}
			}
			return sums
		}
		ofAttributes := totals(attributes, 1)
		ofSkills := totals(skills, 0)
		orders[fmt.Sprint(ofAttributes, ofSkills)]++
		slices.Sort(ofAttributes)
		slices.Sort(ofSkills)
		if got := fmt.Sprint(ofAttributes, ofSkills, *m.Integrity); got != "[3 4 5] [4 7 11] 7" {
			t.Fatalf("the dots and Integrity are %s", got)
		}
		untrained := func(s hunter.Specialty) bool { return m.Traits[string(s)] == 0 }
		different := slices.Compact(slices.Sorted(slices.Values(m.Specialties)))
		if len(m.Specialties) != 3 || len(different) != 3 || slices.ContainsFunc(m.Specialties, untrained) {
			t.Fatalf("the Specialties are %v, with %v", m.Specialties, m.Traits)
		}
	}
	if len(orders) != 36 {
		t.Errorf("%d of the 36 orders were drawn", len(orders))
	}
	for trait, total := range dots {
		want := 22.0 / 24
		if slices.Contains(strings.Fields(strings.Join(attributes, " ")), trait) {
			want = 21.0 / 9
		}
		if mean := float64(total) / drawn; math.Abs(mean-want) > 0.07 {
			t.Errorf("%s averages %.2f, want %.2f", trait, mean, want)
		}
	}
}

// A cellCase is a drawn cell and an action, to try in every line-up as a scenario file.
type cellCase struct {
	action, rules, effort, goal string
	lowest                      bool
	size                        int
	// extras has more inputs for each member in turn.
	extras []string
}

// sheets returns the inputs of some starting hunters, as a file has them.
func (c cellCase) sheets(t *testing.T, seed uint64) []string {
	t.Helper()
	blank, _ := fielder(t, blankCell)
	random := rand.New(rand.NewPCG(seed, 7))
	var sheets []string
	for i := range c.size {
		m := blank.Starting("", random).(*hunter.Member)
		var traits []string
		for trait, dots := range m.Traits {
			traits = append(traits, fmt.Sprint(trait, ": ", dots))
		}
		sheet := fmt.Sprintf("name: H%d, traits: {%s}, specialties: [%s, %s, %s]",
			i, strings.Join(traits, ", "), m.Specialties[0], m.Specialties[1], m.Specialties[2])
		if len(c.extras) > 0 {
			sheet += ", " + c.extras[i%len(c.extras)]
		}
		sheets = append(sheets, sheet)
	}
	return sheets
}

func (c cellCase) yaml(sheets []string) string {
	return fmt.Sprintf("group: [{%s}]\nrules: {%s}\naction: {%s}", strings.Join(sheets, "}, {"), c.rules, c.action)
}

// bruteForce solves every line-up in which nobody stands by while a role has room, and returns the best goal.
func (c cellCase) bruteForce(t *testing.T, sheets []string, roles []hunter.Role) (best float64, playable bool) {
	t.Helper()
	room := 0
	for _, r := range roles {
		room += *r.Max
	}
	filled := make([]int, len(roles))
	var place func(left, rolling, standing []string)
	place = func(left, rolling, standing []string) {
		if len(left) == 0 {
			value, ok := c.goalOf(t, slices.Concat(rolling, standing))
			if ok && (!playable || value > best != c.lowest) {
				best = value
				playable = true
			}
			return
		}
		helper := left[0]
		if c.effort != "" {
			helper += ", effort: " + c.effort
		}
		for i, r := range roles {
			if filled[i] < *r.Max {
				filled[i]++
				place(left[1:], append(slices.Clip(rolling), helper+", role: "+r.Name), standing)
				filled[i]--
			}
		}
		if len(standing) < len(sheets)-1-room {
			place(left[1:], rolling, append(slices.Clip(standing), helper+", role: "+roles[0].Name))
		}
	}
	for lead, sheet := range sheets {
		if strings.Contains(c.action, "hunter.tactic") {
			sheet = strings.Replace(sheet, "effort: spend", "effort: none", 1)
		}
		place(slices.Delete(slices.Clone(sheets), lead, lead+1), []string{sheet + ", role: primary"}, nil)
	}
	return best, playable
}

func (c cellCase) goalOf(t *testing.T, sheets []string) (value float64, playable bool) {
	t.Helper()
	s, err := scenarios.Parse("test.yaml", []byte(c.yaml(sheets)), "")
	if err != nil {
		t.Fatal(err)
	}
	setup, err := s.Build()
	if err != nil {
		return 0, false
	}
	return modeltest.Means(t, setup.Sheet.Only(c.goal))[c.goal], true
}

// check holds some cells' best line-ups to brute force at every size. One chooser has them all, so that it
// is also held to what it remembers.
func (c cellCase) check(t *testing.T, seed uint64) {
	t.Helper()
	const cells = 2
	if c.goal == "" {
		c.goal = "success"
	}
	fielding := model.Fielding{Goal: c.goal, Lowest: c.lowest, Effort: c.effort}
	var action model.Fielder
	var sheets [cells][]string
	for cell := range sheets {
		sheets[cell] = c.sheets(t, seed*cells+uint64(cell))
		action, fielding.Modifier = fielder(t, c.yaml(sheets[cell]))
		fielding.Cells = append(fielding.Cells, action.Characters())
	}
	roles := []hunter.Role{{Name: "helping", Max: new(50)}}
	if tactic, ok := action.(*hunter.Tactic); ok && len(tactic.Tactic.Roles) > 0 {
		roles = tactic.Tactic.Roles
	}
	chooser, err := action.Field(fielding)
	if err != nil {
		t.Fatal(err)
	}
	for cell := range cells {
		sizes, err := chooser.Best(t.Context(), cell, action.Limit())
		if err != nil || len(sizes) != c.size {
			t.Fatalf("%+v: %d sizes, and the error %v", c, len(sizes), err)
		}
		for i, got := range sizes {
			want, playable := c.bruteForce(t, sheets[cell][:i+1], roles)
			if playable != (got.NotPlayable == "") || math.Abs(got.Goal-want) > 1e-10 {
				t.Errorf("%+v\nat size %d has %+v (%s), want %v", c, i+1, got.CellOdds, got.NotPlayable, want)
			} else if playable {
				checkLineUp(t, got, c.goal)
			}
		}
		if last := sizes[c.size-1]; last.NotPlayable != "" {
			t.Errorf("%+v tests nothing: %s", c, last.NotPlayable)
		}
	}
}

// checkLineUp holds a line-up's figures to those of playing it.
func checkLineUp(t *testing.T, got model.Fielded, goal string) {
	t.Helper()
	names := []string{goal, "success", "dramatic_failure", "helper_dramatic_failure"}
	played := modeltest.Means(t, model.Build(got.LineUp.Move()).Only(names...))
	for i, value := range []float64{got.Goal, got.Success, got.LeadersRisk, got.HelpersRisk} {
		if math.Abs(value-played[names[i]]) > 1e-10 {
			t.Errorf("%s: %s is %v, but %v when played", got.LineUp, names[i], value, played[names[i]])
		}
	}
}

func tacticCalled(name string) string {
	return "type: hunter.tactic, opponent: {pool: 4}, tactic: " + name
}

func TestCellsFieldEveryTacticAtTheirBest(t *testing.T) {
	for i, name := range strings.Fields(`adrenaline-rush called-shot capture controlled-immolation corral expose
		freeing-mind harvest identification lure monster-lore profiling scatter sweep`) {
		cellCase{action: tacticCalled(name), size: 4}.check(t, uint64(i))
	}
}

// cramped is a home-made Tactic that leaves a fifth hunter no room.
const cramped = `{primary: wits + occult, requires: {skill: 2}, someone_requires: {medicine: 3}, sustained: yes,
	opposed_by: wits, roles: {chant: {roll: presence + science, min: 1, max: 2, requires: {specialty: 1}},
	guard: {roll: strength + crafts, max: 1, no_dice: yes}}}`

func TestCellsFieldTheirBestUnderAnyRules(t *testing.T) {
	const teamwork = "type: hunter.teamwork, roll: wits + occult or stealth"
	homeMade := "turns: 2, " + tacticCalled(strings.Join(strings.Fields(cramped), " "))
	capture := tacticCalled("capture")
	mixed := []string{"again: 9", "effort: spend", "modifier: -2, rote: yes", "effort: risk, willpower: 1"}
	for i, c := range []cellCase{
		{action: homeMade, size: 5},
		{action: homeMade, size: 5, rules: "max_participants: 3, crowd_penalty: 2", effort: "risk"},
		{action: homeMade, size: 4, goal: "turns", effort: "spend"},
		{action: homeMade, size: 4, goal: "guard_success"},
		{action: homeMade, size: 5, rules: "bonus_dice: sum(successes) - participants"},
		{action: tacticCalled("{primary: wits + occult}"), size: 4},
		{action: capture + ", modifier: -2", size: 4, extras: mixed},
		{action: capture, size: 4, extras: mixed, goal: "willpower_change"},
		{action: capture, size: 4, rules: "bonus_dice: max(successes)"},
		{action: capture, size: 4, rules: "bonus_dice: 'min(sum(successes),skill)-dramatic_failures'", effort: "risk"},
		{action: capture, size: 4, rules: "bonus_dice: 4 - sum(successes), opponent_dice: participants - 3"},
		{action: capture, size: 4, rules: "bonus_dice: 3 * dramatic_failures + max(successes)"},
		{action: capture, size: 4, rules: "bonus_dice: max(successes) * (7 - 2 * participants)"},
		{action: capture, size: 4, rules: "bonus_dice: sum(successes) * (skill - 2)"},
		{action: capture, size: 4, rules: "helpers_add: successes, max_bonus_dice: 2, ties: reroll"},
		{action: capture, size: 4, rules: "dice_per_success: 2, success_on: 10, chance_die_again: yes"},
		{action: capture, size: 4, goal: "success", lowest: true},
		{action: capture, size: 4, goal: "bonus_dice"},
		{action: capture, size: 4, goal: "helper_dramatic_failure", lowest: true, effort: "risk"},
		{action: strings.Replace(capture, "pool: 4", "pool: 4, initiative: 3", 1), size: 3, goal: "acts_first"},
		{action: teamwork + ", opponent: {pool: 5}", size: 6},
		{action: teamwork, size: 6, extras: mixed, goal: "exceptional"},
		{action: teamwork, size: 6, effort: "risk", goal: "dramatic_failure", lowest: true},
		{action: teamwork + ", extended: {target: 12}", size: 3},
	} {
		c.check(t, uint64(100+i))
	}
}

// fieldGroup returns the chooser for one cell, which is a scenario's group.
func fieldGroup(t *testing.T, yaml string) (model.LineUpChooser, model.ParticipantLimit, error) {
	t.Helper()
	action, _ := fielder(t, yaml)
	chooser, err := action.Field(model.Fielding{Cells: [][]model.Character{action.Characters()}, Goal: "success"})
	return chooser, action.Limit(), err
}

func TestCellsLeaveOutThoseWhoCannotTakeAPart(t *testing.T) {
	chooser, limit, err := fieldGroup(t, `
group:
  - {name: Tired, pool: 9, willpower: 0, effort: spend, role: primary}
  - {name: Ghoul, pool: 9, hunter: no}
  - {name: Scholar, traits: {intelligence: 2, occult: 1}, role: none}
  - {name: Jo, pool: 8}
action: {type: hunter.tactic, tactic: monster-lore}`)
	if err != nil {
		t.Fatal(err)
	}
	sizes, err := chooser.Best(t.Context(), 0, limit)
	if err != nil {
		t.Fatal(err)
	}
	if sizes[1].NotPlayable != "nobody can lead" {
		t.Errorf("the first two have %+v", sizes[1])
	}
	// The scholar has 3 dice, and one more for each success of 9 dice. A helper's die leaves them all to miss with
	// a chance of m = 0.7 + 0.2 × 0.7 + 0.1 × 0.7 × m.
	want := 1 - miss(3)*math.Pow(0.84/0.93, 9)
	if got := sizes[2]; got.LineUp.String() != "Scholar leads; research: Tired; out: Ghoul" ||
		math.Abs(got.Success-want) > 1e-12 {
		t.Errorf("the first three have %v with %v, want %v", got.Success, got.LineUp, want)
	}
	if got := sizes[3].LineUp.String(); !strings.HasPrefix(got, "Scholar leads") {
		t.Errorf("the scholar can only lead, but the line-up is %s", got)
	}
	notes := strings.Join(chooser.Notes(), "\n")
	for _, words := range []string{"leaves out Ghoul.", "holds back Scholar.", "With no Willpower, Tired"} {
		if !strings.Contains(notes, words) {
			t.Errorf("want %q in\n%s", words, notes)
		}
	}
}

func TestCellsRefuse(t *testing.T) {
	for yaml, words := range map[string]string{
		"group: [{name: Jo, traits: {wits: 2}}]\naction: {type: hunter.teamwork}": "action.roll: drawn cells roll",
		"group: [{name: Jo, pool: 3, willpower: 9, traits: {resolve: 2, composure: 2}}]\n" +
			"action: {type: hunter.teamwork}": "group.Jo.willpower: Willpower is at most",
	} {
		if _, _, err := fieldGroup(t, yaml); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got the error %v, want %q", err, words)
		}
	}
}
