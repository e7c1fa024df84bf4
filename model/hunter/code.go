package hunter

import (
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Trauma is something that may break a hunter.
type Trauma struct {
	Level         string   `words:"high,middling|middle|medium,low,1,2,3,4,5,6,7,8,9,10" help:"The breaking point's level. It applies from Integrity 7, 4 or 1 upwards, or from the number given."`
	Event         []string `rare:"yes" words:"first_supernatural,harming_a_person,allowing_harm,exposing_a_person,refusing_aid,first_monster_kill,first_physical_torture,first_mental_torture,killing_a_person,failing_to_stop_a_monster,favoring_a_monster|favouring_a_monster,first_torturing_a_monster,torturing_a_person,significant_loss,monstrous_power,betraying_a_hunter" help:"In place of level: what happened. Of several, the lowest counts."`
	Kind          string   `rare:"yes" help:"For a first meeting, kill or torture: the type of monster or power. Left out, it is a new type each time."`
	Circumstances []string `words:"sacrifice,defending_others,trusted_company,virtue,self_defense|self_defence,vice,duress,no_control,betrayed,helping_monster" help:"What makes the roll easier or harder."`
}

// The lowest Integrity of each band.
const (
	high     = 7
	middling = 4
	low      = 1
)

var (
	levels = map[string]int{
		"high": high, "middling": middling, "low": low,

		"first_supernatural": high, "harming_a_person": high, "allowing_harm": high, "exposing_a_person": high, "refusing_aid": high,

		"first_monster_kill": middling, "first_physical_torture": middling, "first_mental_torture": middling,
		"killing_a_person": middling, "failing_to_stop_a_monster": middling, "favoring_a_monster": middling,

		"first_torturing_a_monster": low, "torturing_a_person": low, "significant_loss": low, "monstrous_power": low, "betraying_a_hunter": low,
	}
	circumstances = map[string]int{"sacrifice": 3, "defending_others": 2, "trusted_company": 2, "virtue": 1, "self_defense": 1,
		"vice": -1, "duress": -1, "no_control": -2, "betrayed": -2, "helping_monster": -3}
	resolveAndComposure = []recipe{{traits: []string{"resolve", "composure"}}}
)

const maxSwing = 5

// band is 0 for high Integrity, 1 for Vigilant, 2 for Merciless and 3 for lost.
func band(integrity int) int {
	return sim.Bit(integrity < high) + sim.Bit(integrity < middling) + sim.Bit(integrity < low)
}

// An ordeal is a trauma as one member faces it.
type ordeal struct {
	who    string
	rules  Rules
	pool   Pool // before the level's modifier
	causes []cause
	// firsts has a bit for each "first time" among the causes.
	firsts uint64
}

type cause struct {
	level int
	first uint64
}

// causes lists what the trauma at path consists of, and adds its first times to the action's.
func (tr *Trauma) causes(t *model.Table, path string, firsts *firstTimes) []cause {
	if (tr.Level == "") == (len(tr.Event) == 0) {
		t.Invalid(path+".level", "a breaking point needs either a level or an event")
	}
	t.UseUnder(path, "level", "event", "circumstances")
	t.UseIf(slices.ContainsFunc(tr.Event, isForEachKind), "the event does not go by type", path+".kind")
	var causes []cause
	if level, err := strconv.Atoi(tr.Level); err == nil {
		causes = append(causes, cause{level: level})
	} else if tr.Level != "" {
		causes = append(causes, cause{level: levels[tr.Level]})
	}
	for _, event := range tr.Event {
		causes = append(causes, cause{level: levels[event], first: firsts.bit(t, event, tr.Kind)})
	}
	return causes
}

// ordeal shows and returns a member's roll against the trauma at path.
func (tr *Trauma) ordeal(t *model.Table, path string, m *Member, rules Rules, causes []cause) ordeal {
	o := ordeal{who: m.Name, rules: rules}
	if m.role(nil) == Out {
		return o // with no causes, there is never a roll
	}
	o.causes = causes
	for _, c := range causes {
		o.firsts |= c.first
	}
	level := o.level(0)
	if level > *m.Integrity && !t.InMission() && path == "action" {
		t.Show(m.Name, "no roll: Integrity %d is under this breaking point", *m.Integrity)
		t.Idle(m.Name+" does not roll", m.Entry())
		return o
	}
	t.UseUnder(m.Entry(), "modifier", "again", "rote", "touchstones")
	t.Idle("Willpower cannot be used on a breaking point", m.Path("effort"), m.Path("benefits"))
	sum := tr.modified(m.mustMake(t, demand{recipes: resolveAndComposure}).Sum, m, t.Modifier())
	o.pool = rules.pool(&m.Character, sum.Total)
	t.Show(m.Name+tr.caption(path), "%s", o.pool.plus(-band(level)).from(sum.Plus("level", -band(level))))
	return o
}

// caption tells a chronicle's events apart.
func (tr *Trauma) caption(path string) string {
	if path == "action" {
		return ""
	}
	return " (" + model.Spaced(tr.Level+strings.Join(tr.Event, ", ")) + ")"
}

// modified adds all that counts towards the limit of ±5.
func (tr *Trauma) modified(base model.Sum, m *Member, modifier int) model.Sum {
	sum := base
	for i, name := range tr.Circumstances {
		if slices.Index(tr.Circumstances, name) == i {
			sum = sum.Plus(model.Spaced(name), circumstances[name])
		}
	}
	if m.Touchstones != nil {
		n := min(*m.Touchstones, 2)
		sum = sum.Plus([...]string{"no Touchstone", "Touchstone", "Touchstones"}[n], [...]int{-2, 2, 3}[n])
	}
	sum = sum.Plus("modifier", modifier).Plus("own modifier", m.Modifier)
	swing := sum.Total - base.Total
	return sum.Plus("held to ±5:", min(max(swing, -maxSwing), maxSwing)-swing)
}

// level is that of the lowest cause which is not a "first time" already seen.
// With none left it is above any Integrity.
func (o *ordeal) level(seen uint64) int {
	level := 11
	for _, c := range o.causes {
		if c.first&seen == 0 {
			level = min(level, c.level)
		}
	}
	return level
}

// roll returns the roll for a member in this state, if there is one.
func (o *ordeal) roll(integrity int, seen uint64) sim.Roll {
	level := o.level(seen)
	if level > integrity {
		return sim.Roll{}
	}
	dice := o.pool.plus(-band(level)).Roll().Between(dramatic, o.rules.ExceptionalAt)
	return sim.Roll{Dice: dice, Who: o.who, For: "breaking point"}
}

// toll gives the Integrity lost and the Beats earned by a breaking point's roll.
func toll(outcome int) (lost, beats int) {
	return sim.Bit(outcome <= 0), 1 + sim.Bit(outcome == dramatic)
}

// A conscience is the state of a member that breaking points change.
type conscience struct {
	will
	integrity sim.Var
	seen      memory
}

func carryConscience(t *model.Table, m *Member, firsts firstTimes) conscience {
	if m.role(nil) == Out {
		t.Show(m.Name, "stays out")
	}
	t.Use(m.Path("integrity"))
	return conscience{
		will:      carryWill(t, m),
		integrity: t.Carry(model.Carried{Member: m.Name, Key: "integrity", Label: "Integrity", Start: *m.Integrity, Told: true}),
		seen:      firsts.carry(t, m),
	}
}

// A standing is the results that say where a member's Integrity ends up.
type standing struct {
	integrity sim.Var
	// bands holds Vigilant, Merciless and lost.
	bands [3]sim.Var
}

func declareStanding(t *model.Table, name string) standing {
	of := model.Of(name)
	return standing{t.Measure("integrity", name+"'s Integrity afterwards", of), [3]sim.Var{
		t.Chance("vigilant", name+" ends Vigilant (Integrity 4 to 6)", of, model.Bad),
		t.Chance("merciless", name+" ends Merciless (Integrity 1 to 3)", of, model.Bad),
		t.Chance("lost", name+" is lost (Integrity 0)", of, model.Bad),
	}}
}

func (s standing) vars() []sim.Var { return append([]sim.Var{s.integrity}, s.bands[:]...) }

func (s standing) set(out *sim.Out, integrity int) {
	out.Set(s.integrity, integrity)
	for i, v := range s.bands {
		out.SetIf(v, band(integrity) == i+1)
	}
}

func noteCode(t *model.Table, rules Rules) {
	rules.noteDice(t)
	t.Note("The Code is a first draft. Circumstances, Touchstones and modifiers are held to ±5, and then the level's modifier is added.")
}
