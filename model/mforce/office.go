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
	Size       string         `trait:"yes" words:"1/2|0.5|1⁄2|half,1,2,3,4,5" help:"From 1/2 for a single team to 5 for headquarters."`
	Manpower   *int           `trait:"yes" range:"6..16" help:"Its ability to field agents."`
	Resources  *int           `trait:"yes" range:"6..16" help:"Its assets and support staff."`
	Reputation *int           `trait:"yes" range:"6..16" help:"Its standing in the community."`
	Skills     map[string]int `rare:"yes" range:"1..5" help:"Skills, each adding to the rolls that name it in using."`
	Flaws      map[string]int `rare:"yes" range:"1..5" help:"Flaws, each taking from the rolls that name it in using."`
	Gimmicks   map[string]int `trait:"yes" usual:"10" rare:"yes" range:"1..20" help:"Gimmicks, each with its own Number."`
	Weaknesses map[string]int `trait:"yes" usual:"10" rare:"yes" range:"1..20" help:"Weaknesses, each with its own Number."`
}

// Rules holds the house rules.
type Rules struct {
	DNTiesSucceed bool `default:"no" help:"A roll equal to the DN is enough."`
}

// Base is the office and the house rules that every action is played with.
type Base struct {
	Office Office `required:"yes" help:"The team's office."`
	Rules  Rules  `only:"house rules" help:"House rules."`
}

// Call is what every roll on one of the office's stats has.
type Call struct {
	Base  `scope:"scenario"`
	Using []string `help:"The office's Skills and Flaws that apply."`
}

type stat string

const (
	manpower   stat = "manpower"
	resources  stat = "resources"
	reputation stat = "reputation"
)

var d20 = dice.Plain(1, 20)

// under reports whether a roll succeeds against a Number. A 20 never does.
func under(roll, number int) bool { return roll <= number && roll != 20 }

// size returns the office's Size, with 0 for ½, which adds nothing to a roll.
func (o *Office) size(t *model.Table) int {
	if o.Size == "" {
		t.Invalid("office.size", "this action needs the office's size: 1/2, or 1 to 5")
	}
	size, _ := strconv.Atoi(o.Size)
	return size
}

// rating returns a stat, or half of it rounded down.
func (o *Office) rating(t *model.Table, s stat, halved bool) model.Sum {
	value := map[stat]*int{manpower: o.Manpower, resources: o.Resources, reputation: o.Reputation}[s]
	switch {
	case value == nil:
		t.Invalid("office."+string(s), "this action rolls the office's %s, so give it: 6 to 16", s)
		return model.Sum{}
	case halved:
		return model.Sum{}.With("half "+model.Title(string(s)), *value/2)
	}
	return model.Sum{}.With(model.Title(string(s)), *value)
}

// number adds Skills, Flaws and the modifier to a rating, and shows the result.
func (c *Call) number(t *model.Table, what string, sum model.Sum) int {
	o := &c.Office
	t.Use("action.using")
	t.Idle("using does not name it", "office.skills", "office.flaws")
	var used []string
	for _, name := range c.Using {
		key := model.Fold(name)
		if o.Skills[key] == 0 && o.Flaws[key] == 0 {
			known := slices.Concat(slices.Sorted(maps.Keys(o.Skills)), slices.Sorted(maps.Keys(o.Flaws)))
			t.Invalid("action.using", "the office has no Skill or Flaw %q%s", name, model.Suggest(name, known))
		}
		t.Use("office.skills."+key, "office.flaws."+key)
		if !slices.Contains(used, key) {
			sum, used = sum.Plus(model.Title(key), o.Skills[key]-o.Flaws[key]), append(used, key)
		}
	}
	sum = sum.Plus("modifier", t.Modifier())
	t.Show(what, "%s, on a d20", sum)
	return sum.Total
}

// beats returns the test for a successful roll against a Difficulty Number.
func (r Rules) beats(t *model.Table, dn int) func(roll int) bool {
	t.Use("action.dn")
	t.UseIf(dn > 0, "there is no DN", "rules.dn_ties_succeed")
	if dn > 0 && r.DNTiesSucceed {
		t.Note("House rule: a roll equal to the DN of %d is enough.", dn)
	} else if dn > 0 {
		t.Note("The roll must be higher than the DN of %d. The article does not say what an equal one does.", dn)
	}
	return func(roll int) bool { return roll+sim.Bit(r.DNTiesSucceed) > dn }
}

func divideUp(n, by int) int { return (n + by - 1) / by }

// officeRolls returns the rule for one d20.
func officeRolls(writes []sim.Var, end func(roll int, out *sim.Out)) sim.Part {
	return &sim.Single{
		Writes: writes,
		Roll:   sim.Always(sim.Roll{Dice: d20, Who: "the office"}),
		End:    func(_ sim.Values, roll int, out *sim.Out) { end(roll, out) },
	}
}
