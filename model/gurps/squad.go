package gurps

import (
	"cmp"
	"strconv"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Squad is the group that every action is played with.
type Squad struct {
	Group []Member `required:"yes" help:"The squad in marching order, or the path of a party file."`
}

// Effort holds the inputs that every action has.
type Effort struct {
	Squad         `scope:"scenario"`
	GroupRoll     string         `words:"actor,best,covered|got_you_covered,everyone" help:"Who rolls. Left out: covered for stealth, network and SOP change, best for observation, and otherwise actor."`
	Actor         string         `names:"member" help:"Who acts. Left out, it is the first member, who is on point."`
	Complementary *Complementary `rare:"yes" short:"skill" help:"A complementary skill, rolled first for +2, +1, −1 or −2."`
	UseLuck       *bool          `rare:"yes" default:"yes" help:"Whoever has Luck left uses it on a roll that goes wrong."`
}

// The ways in which a squad can roll.
const (
	byActor  = "actor"
	byBest   = "best"
	covered  = "covered"
	everyone = "everyone"
)

// A skillFor gives a member's effective level for an action.
type skillFor func(*Member) level

// skill is the skillFor a plain roll against one skill.
func skill(t *model.Table, name string) skillFor {
	return func(m *Member) level { return m.level(t, name) }
}

// plus adds a modifier that is the same for everyone.
func (f skillFor) plus(name string, modifier int) skillFor {
	return func(m *Member) level {
		l := f(m)
		l.Sum = l.Plus(name, modifier)
		return l
	}
}

// A roller is someone who makes the squad's roll.
type roller struct {
	*Member
	skill model.Sum
	blind bool
	luck  sim.Var
}

func (e *Effort) mode(usual string) string {
	if e.GroupRoll == "" && e.Actor != "" {
		return byActor
	}
	return cmp.Or(e.GroupRoll, usual)
}

// involved returns the members that a roll stands for.
func (e *Effort) involved(t *model.Table, usual string) []Member {
	actor := model.Find(t, e.Group, "actor", e.Actor)
	if e.mode(usual) == byActor {
		return e.Group[actor : actor+1]
	}
	return e.Group
}

// test returns the squad's roll, by the best of the skills that would do.
func (e *Effort) test(t *model.Table, usual string, skills ...skillFor) *test {
	mode := e.mode(usual)
	members := e.involved(t, usual)
	t.UseIf(len(e.Group) > 1, "there is only one member", "action.group_roll")
	t.UseIf(mode == byActor, "the roll is not one member's", "action.actor")
	t.Idle("nobody who rolls has Luck", "action.use_luck")
	var rollers []roller
	if mode == everyone {
		for i := range members {
			rollers = append(rollers, bestRoller(t, members[i:i+1], false, skills))
		}
	} else {
		rollers = []roller{bestRoller(t, members, mode == covered && len(members) > 1, skills)}
	}
	for i := range rollers {
		r, who := &rollers[i], rollers[i].Name
		if len(members) > len(rollers) {
			who += " (for the squad)"
		}
		r.skill = r.skill.Plus("modifier", t.Modifier())
		t.Show(who, "%s", r.skill)
		t.UseIf(*e.UseLuck, "Luck is kept for later", r.Path("luck"))
		if r.Luck > 0 {
			t.Use("action.use_luck")
		}
		if r.Luck > 0 && *e.UseLuck {
			r.luck = carryUses(t, r.Member, "luck", r.Luck)
		}
	}
	return &test{rollers: rollers, bonus: e.Complementary.build(t, e.Group)}
}

// bestRoller finds the highest level. Under Got You Covered, that is less one
// for each member who lacks the skill.
func bestRoller(t *model.Table, members []Member, cover bool, skills []skillFor) roller {
	best := roller{}
	for _, levelOf := range skills {
		levels, lacking := make([]level, len(members)), 0
		for i := range members {
			levels[i] = levelOf(&members[i])
			lacking += sim.Bit(cover && !levels[i].trained)
		}
		for i, l := range levels {
			r := roller{Member: &members[i], skill: l.Plus(spell(lacking)+" untrained", -lacking), blind: l.blind}
			if l.known && (best.Member == nil || r.beats(best)) {
				best = r
			}
		}
	}
	if best.Member == nil {
		best.Member = &members[0]
		t.Invalid("action.skill", "%s lacks that skill, and its default is not known here; check its spelling, or give the level under traits", best.Name)
	}
	return best
}

// beats reports whether r is the better choice to make a roll.
func (r roller) beats(other roller) bool {
	if r.blind != other.blind {
		return other.blind
	}
	return r.skill.Total > other.skill.Total
}

func spell(n int) string {
	if words := []string{"no", "one", "two", "three", "four", "five"}; n < len(words) {
		return words[n]
	}
	return strconv.Itoa(n)
}

// carryUses returns the uses left of an advantage, which a new day or episode restores.
func carryUses(t *model.Table, m *Member, key string, uses int) sim.Var {
	v := t.Carry(model.Carried{Member: m.Name, Key: key, Label: "uses of " + model.Title(key) + " left", Start: uses})
	t.Reset(v, model.Day, model.Episode)
	return v
}

// Choices implements [model.Chooser]: who takes point.
func (e *Effort) Choices() []model.Choice {
	var choices []model.Choice
	if e.GroupRoll != byActor && (e.GroupRoll != "" || e.Actor == "") && len(e.Group) > 1 {
		choices = append(choices, model.Choice{Label: model.AsWritten})
	}
	for _, m := range e.Group {
		choices = append(choices, model.Choice{
			Label:  m.Name + " takes point and rolls alone",
			Inputs: []model.Input{model.NewInput("actor", m.Name), model.NewInput("group_roll", byActor)},
		})
	}
	return choices
}
