package mforce

import (
	"maps"
	"slices"
	"strconv"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
)

// Office is the organisation behind the team.
type Office struct {
	Type       string         `rare:"yes" help:"What kind of office it is. It changes no roll."`
	Size       string         `trait:"yes" words:"1/2|0.5|1⁄2|half,1,2,3,4,5" label:"Size" help:"From 1/2 for a single team to 5 for headquarters."`
	Manpower   *int           `trait:"yes" range:"6..16" label:"Manpower" help:"Its ability to field agents."`
	Resources  *int           `trait:"yes" range:"6..16" label:"Resources" help:"Its assets and support staff."`
	Reputation *int           `trait:"yes" range:"6..16" label:"Reputation" help:"Its standing in the community."`
	Skills     map[string]int `rare:"yes" range:"1..5" label:"Skills" each:"%s Skill" help:"Skills, each adding to the rolls that name it in using."`
	Flaws      map[string]int `rare:"yes" range:"1..5" label:"Flaws" each:"%s Flaw" help:"Flaws, each taking from the rolls that name it in using."`
	Gimmicks   map[string]int `trait:"yes" usual:"10" rare:"yes" range:"1..20" label:"Gimmicks" each:"%s Gimmick" help:"Gimmicks, each with its own Number."`
	Weaknesses map[string]int `trait:"yes" usual:"10" rare:"yes" range:"1..20" label:"Weaknesses" each:"%s Weakness" help:"Weaknesses, each with its own Number."`
}

// Rules holds the house rules.
type Rules struct {
	DNTiesSucceed bool `default:"no" help:"A roll equal to the DN is enough."`
}

// Base is the office and the house rules that every action is played with.
type Base struct {
	Office Office `required:"yes" file:"yes" whose:"the office's" help:"The team's office."`
	Rules  Rules  `file:"yes" only:"house rules" label:"house rules" help:"House rules."`
}

// Call is what every roll on one of the office's stats has.
type Call struct {
	Base  `scope:"scenario"`
	Using []string `label:"Skills and Flaws used" help:"The office's Skills and Flaws that apply."`
}

// A stat is one of the three Words that an office rolls against.
type stat string

const (
	manpower   stat = "manpower"
	resources  stat = "resources"
	reputation stat = "reputation"
)

var d20 = dice.Plain(1, 20)

// badBreakRoll always fails.
const badBreakRoll = 20

// succeeds reports whether a roll succeeds against a Number.
func succeeds(roll, number int) bool { return roll <= number && roll != badBreakRoll }

// halfSize stands for a Size of ½, which adds nothing to a roll.
const halfSize = 0

// size returns the office's Size: halfSize, or 1 to 5.
func (o *Office) size(t *model.Table) int {
	if o.Size == "" {
		t.Need("office.size", "this action needs the office's size: 1/2, or 1 to 5")
	}
	size, err := strconv.Atoi(o.Size)
	if err != nil {
		return halfSize
	}
	return size
}

// rating returns one of the office's stats.
func (o *Office) rating(t *model.Table, s stat) model.Sum {
	var value *int
	switch s {
	case manpower:
		value = o.Manpower
	case resources:
		value = o.Resources
	case reputation:
		value = o.Reputation
	}
	if value == nil {
		t.Need("office."+string(s), "this action rolls the office's %s, so give it: 6 to 16", s)
		return model.Sum{}
	}
	return model.Sum{}.With(model.Title(string(s)), *value)
}

// halfRating returns half of one of the office's stats, rounded down.
func (o *Office) halfRating(t *model.Table, s stat) model.Sum {
	return model.Sum{}.With("half "+model.Title(string(s)), o.rating(t, s).Total/2)
}

// namesIn lists the names in two of the office's lists, for a message about a name that is in neither.
func namesIn(first, second map[string]int) []string {
	return slices.Concat(slices.Sorted(maps.Keys(first)), slices.Sorted(maps.Keys(second)))
}

// number returns the Number to roll against: a rating with the Skills, Flaws and modifier
// that apply. It shows the sum under the heading what.
func (c *Call) number(t *model.Table, what string, sum model.Sum) int {
	office := &c.Office
	t.Use("action.using")
	t.Idle("using does not name it", "office.skills", "office.flaws")
	counted := map[string]bool{}
	for _, name := range c.Using {
		key := model.Fold(name)
		if office.Skills[key] == 0 && office.Flaws[key] == 0 {
			hint := model.Suggest(name, namesIn(office.Skills, office.Flaws))
			t.Invalid("action.using", "the office has no Skill or Flaw %q%s", name, hint)
		}
		t.Use("office.skills."+key, "office.flaws."+key)
		if !counted[key] {
			counted[key] = true
			sum = sum.Plus(model.Title(key), office.Skills[key]-office.Flaws[key])
		}
	}
	sum = sum.Plus("modifier", t.Modifier())
	t.Show(what, "%s, on a d20", sum)
	return sum.Total
}

// lowestToBeat returns the lowest roll that beats a Difficulty Number.
func (r Rules) lowestToBeat(t *model.Table, dn int) int {
	t.Use("action.dn")
	t.UseIf(dn > 0, "there is no DN", "rules.dn_ties_succeed")
	switch {
	case dn == 0:
		return 1
	case r.DNTiesSucceed:
		t.Note("House rule: a roll equal to the DN of %d is enough.", dn)
		return dn
	}
	t.Note("The roll must be higher than the DN of %d. The article does not say what an equal one does.", dn)
	return dn + 1
}

// divideUp returns n ÷ by, rounded up.
func divideUp(n, by int) int { return (n + by - 1) / by }

// officeRolls returns the rule that rolls one d20 and passes it to end, which may set the variables in writes.
func officeRolls(writes []sim.Var, end func(roll int, out *sim.Out)) sim.Part {
	return &sim.Single{
		Writes: writes,
		Roll:   sim.Always(sim.Roll{Dice: d20, Who: "the office"}),
		End:    func(_ sim.Values, roll int, out *sim.Out) { end(roll, out) },
	}
}
