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

// levels gives the lowest Integrity at which each named level, and each event, is a breaking point.
var levels = map[string]int{
	"high":               high,
	"first_supernatural": high,
	"harming_a_person":   high,
	"allowing_harm":      high,
	"exposing_a_person":  high,
	"refusing_aid":       high,

	"middling":                  middling,
	"first_monster_kill":        middling,
	"first_physical_torture":    middling,
	"first_mental_torture":      middling,
	"killing_a_person":          middling,
	"failing_to_stop_a_monster": middling,
	"favoring_a_monster":        middling,

	"low":                       low,
	"first_torturing_a_monster": low,
	"torturing_a_person":        low,
	"significant_loss":          low,
	"monstrous_power":           low,
	"betraying_a_hunter":        low,
}

// circumstances gives the dice that each adds.
var circumstances = map[string]int{
	"sacrifice":        3,
	"defending_others": 2,
	"trusted_company":  2,
	"virtue":           1,
	"self_defense":     1,
	"vice":             -1,
	"duress":           -1,
	"no_control":       -2,
	"betrayed":         -2,
	"helping_monster":  -3,
}

var resolveAndComposure = rollSpec{recipes: []recipe{{traits: []string{"resolve", "composure"}}}}

const (
	// maxModifier is the most that a breaking point's modifiers can add or take away.
	maxModifier  = 5
	maxIntegrity = 10
)

// A cause is one of the reasons that a trauma is a breaking point.
type cause struct {
	level int
	// first is its bit among the action's first times, or 0 if it counts every time.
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

// A breakingRoll is one member's roll against a trauma.
type breakingRoll struct {
	who   string
	rules Rules
	// pool is without the level's modifier.
	pool   Pool
	causes []cause
	// firsts has a bit for each first time among the causes.
	firsts uint64
}

// rollFor shows and returns a member's roll against the trauma at path.
func (tr *Trauma) rollFor(t *model.Table, path string, m *Member, rules Rules, causes []cause) breakingRoll {
	roll := breakingRoll{who: m.Name, rules: rules}
	if m.role(nil) == Out {
		return roll // with no causes, it never applies
	}
	roll.causes = causes
	for _, c := range causes {
		roll.firsts |= c.first
	}
	inChronicle := path != "action"
	if !roll.applies(*m.Integrity, 0) && !t.InMission() && !inChronicle {
		t.Show(m.Name, "no roll: Integrity %d is under this breaking point", *m.Integrity)
		t.Idle(m.Name+" does not roll", m.Entry())
		return roll
	}
	t.UseUnder(m.Entry(), "modifier", "again", "rote", "touchstones")
	t.Idle("Willpower cannot be used on a breaking point", m.Path("effort"), m.Path("benefits"))
	sum := tr.withModifiers(m.requirePool(t, resolveAndComposure).Sum, m, t.Modifier())
	roll.pool = rules.pool(&m.Character, sum.Total)

	who := m.Name
	if inChronicle {
		who += tr.caption()
	}
	forLevel := levelModifier(roll.level(0))
	t.Show(who, "%s", roll.pool.plus(forLevel).madeFrom(sum.Plus("level", forLevel)))
	return roll
}

// caption tells a chronicle's events apart.
func (tr *Trauma) caption() string {
	return " (" + model.Spaced(tr.Level+strings.Join(tr.Event, ", ")) + ")"
}

// withModifiers adds all that counts towards the limit of ±5.
func (tr *Trauma) withModifiers(base model.Sum, m *Member, modifier int) model.Sum {
	sum := base
	for i, name := range tr.Circumstances {
		if !slices.Contains(tr.Circumstances[:i], name) {
			sum = sum.Plus(model.Spaced(name), circumstances[name])
		}
	}
	switch {
	case m.Touchstones == nil:
	case *m.Touchstones == 0:
		sum = sum.Plus("no Touchstone", -2)
	case *m.Touchstones == 1:
		sum = sum.Plus("Touchstone", 2)
	default:
		sum = sum.Plus("Touchstones", 3)
	}
	sum = sum.Plus("modifier", modifier).Plus("own modifier", m.Modifier)
	added := sum.Total - base.Total
	allowed := min(max(added, -maxModifier), maxModifier)
	return sum.Plus("held to ±5:", allowed-added)
}

// levelModifier is 0 for a high breaking point, −1 for a middling one and −2 for a low one.
func levelModifier(level int) int { return -int(bandOf(level)) }

// level is that of the lowest cause which is not a first time already seen.
// With none left it is above any Integrity.
func (b *breakingRoll) level(seen uint64) int {
	level := maxIntegrity + 1
	for _, c := range b.causes {
		if c.first&seen == 0 {
			level = min(level, c.level)
		}
	}
	return level
}

// applies reports whether a member with this Integrity, who has had these first times, must roll.
func (b *breakingRoll) applies(integrity int, seen uint64) bool { return b.level(seen) <= integrity }

// at returns the roll for a member in this state, if there is one.
func (b *breakingRoll) at(integrity int, seen uint64) sim.Roll {
	if !b.applies(integrity, seen) {
		return sim.Roll{}
	}
	pool := b.pool.plus(levelModifier(b.level(seen)))
	return sim.Roll{Dice: pool.Roll().Between(dramatic, b.rules.ExceptionalAt), Who: b.who, For: "breaking point"}
}

// integrityLost is the dots that a breaking point's roll costs.
func integrityLost(outcome int) int {
	if outcome > 0 {
		return 0
	}
	return 1
}

// beatsEarned is the Beats that a breaking point's roll gives.
func beatsEarned(outcome int) int {
	if outcome == dramatic {
		return 2
	}
	return 1
}

func noteCode(t *model.Table, rules Rules) {
	rules.noteDice(t)
	t.Note("The Code is a first draft. Circumstances, Touchstones and modifiers are held to ±5, " +
		"and then the level's modifier is added.")
}
