package gurps

import (
	"cmp"
	"slices"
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
	GroupRoll     string         `words:"actor,best,covered|got_you_covered,everyone" label:"who rolls" help:"Who rolls. Left out: covered for stealth, network and SOP change, best for observation, and otherwise actor."`
	Actor         string         `names:"member" help:"Who acts. Left out, it is the first member, who is on point."`
	BAD           int            `range:"-10..0" default:"0" help:"Basic Abstract Difficulty, which is always a penalty: write a BAD of 3 as -3. In a contest it adds to 10 for an opponent with no level."`
	Complementary *Complementary `rare:"yes" short:"skill" label:"complementary skill" whose:"the complementary roll's" help:"A complementary skill, rolled first for +2, +1, −1 or −2."`
	UseLuck       *bool          `rare:"yes" default:"yes" label:"using Luck" help:"Whoever has Luck left uses it on a roll that goes wrong."`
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

// skill gives each member's level in one skill, with no modifiers.
func skill(t *model.Table, name string) skillFor {
	return func(m *Member) level { return m.level(t, name) }
}

// plus adds a modifier that is the same for everyone.
func (f skillFor) plus(name string, modifier int) skillFor {
	return func(m *Member) level {
		own := f(m)
		own.Sum = own.Plus(name, modifier)
		return own
	}
}

// A roller is someone who makes the squad's roll.
type roller struct {
	*Member
	skill model.Sum
	blind bool
	// luck holds the uses of Luck left. It is None if the member has none, or keeps them for later.
	luck sim.Var
}

// mode returns the way in which the squad rolls. usual is the action's way, if the scenario does not say.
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

// squadRoll returns the squad's unopposed roll against the best of the skills, at BAD.
func (e *Effort) squadRoll(t *model.Table, usual string, skills ...skillFor) *squadRoll {
	return e.rollAmong(t, e.involved(t, usual), usual, e.underBAD(t, skills...)...)
}

// contestRoll returns the squad's side of a Quick Contest, which takes no BAD.
func (e *Effort) contestRoll(t *model.Table, usual string, levelOf skillFor) *squadRoll {
	t.Idle("in a contest it only sets the level of an opponent who has none", badPath)
	return e.rollAmong(t, e.involved(t, usual), usual, levelOf)
}

// rollOrContest is contestRoll if anyone opposes the squad, and otherwise squadRoll.
func (e *Effort) rollOrContest(t *model.Table, opposed bool, usual string, levelOf skillFor) *squadRoll {
	if opposed {
		return e.contestRoll(t, usual, levelOf)
	}
	return e.squadRoll(t, usual, levelOf)
}

// rollAmong returns the roll of some members against the best of the skills, and adds any complementary roll before it.
func (e *Effort) rollAmong(t *model.Table, members []Member, usual string, skills ...skillFor) *squadRoll {
	mode := e.mode(usual)
	t.UseIf(len(e.Group) > 1, "there is only one member", "action.group_roll")
	t.UseIf(mode == byActor, "the roll is not one member's", "action.actor")
	if mode == byActor && e.Actor == "" && e.GroupRoll == "" && len(e.Group) > 1 {
		t.Note("Where nobody is named to act, the first in the squad does, even if another is better.")
	}
	rollers := chooseRollers(t, mode, members, skills)
	for i := range rollers {
		r := &rollers[i]
		who := r.Name
		if len(members) > len(rollers) {
			who += " (for the squad)"
		}
		r.skill = r.skill.Plus("modifier", t.Modifier())
		t.Show(who, "%s", r.skill)
	}
	sortCrowd(t, rollers)
	for i := range rollers {
		rollers[i].luck = e.luck(t, rollers[i].Member)
	}
	return &squadRoll{rollers: rollers, bonus: e.Complementary.build(t, e.Group)}
}

// sortCrowd has a crowd roll from the least skilled to the most, those with Luck last. Squads that differ only in
// who has which level then have the same plan. In a mission the order would count, for who fumbles first.
func sortCrowd(t *model.Table, rollers []roller) {
	const few = 12
	if len(rollers) > few && !t.InMission() {
		slices.SortStableFunc(rollers, func(a, b roller) int {
			return cmp.Or(a.Luck-b.Luck, a.skill.Total-b.skill.Total)
		})
	}
}

// luck returns the uses of Luck that a roller has left, or None if they will not use any.
func (e *Effort) luck(t *model.Table, m *Member) sim.Var {
	t.UseIf(m.Luck > 0, "nobody who rolls has Luck", "action.use_luck")
	t.UseIf(*e.UseLuck, "Luck is kept for later", m.Path("luck"))
	if m.Luck == 0 || !*e.UseLuck {
		return sim.None
	}
	return carryUses(t, m, "luck", m.Luck)
}

// chooseRollers returns those of the members who roll: all of them, or the best.
func chooseRollers(t *model.Table, mode string, members []Member, skills []skillFor) []roller {
	if mode != everyone {
		gotYouCovered := mode == covered && len(members) > 1
		return []roller{bestRoller(t, members, gotYouCovered, skills)}
	}
	rollers := make([]roller, len(members))
	for i := range members {
		rollers[i] = bestRoller(t, members[i:i+1], false, skills)
	}
	return rollers
}

// bestRoller returns the member with the highest level in any of the skills. Under
// Got You Covered, a level is less one for each member who lacks that skill.
func bestRoller(t *model.Table, members []Member, gotYouCovered bool, skills []skillFor) roller {
	var best roller
	for _, levelOf := range skills {
		levels := make([]level, len(members))
		untrained := 0
		for i := range members {
			levels[i] = levelOf(&members[i])
			if gotYouCovered && !levels[i].trained {
				untrained++
			}
		}
		for i, own := range levels {
			effective := own.Plus(numberWord(untrained)+" untrained", -untrained)
			candidate := roller{Member: &members[i], skill: effective, blind: own.blind}
			if own.known && (best.Member == nil || candidate.beats(best)) {
				best = candidate
			}
		}
	}
	if best.Member == nil {
		best.Member = &members[0]
		t.Invalid("action.skill", "%s lacks that skill, and its default is not known here; "+
			"check its spelling, or give the level under traits", best.Name)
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

// numberWord spells out a small count.
func numberWord(n int) string {
	words := []string{"no", "one", "two", "three", "four", "five"}
	if n < len(words) {
		return words[n]
	}
	return strconv.Itoa(n)
}

// carryUses returns the uses left of an advantage, which a new day or episode restores.
func carryUses(t *model.Table, m *Member, key string, uses int) sim.Var {
	label := "uses of " + model.Title(key) + " left"
	usesLeft := t.Carry(model.Carried{Member: m.Name, Key: key, Label: label, Start: uses})
	t.Reset(usesLeft, model.Day, model.Episode)
	return usesLeft
}

// Choices implements [model.Chooser]: who takes point.
func (e *Effort) Choices() []model.Choice {
	discarded := new(model.Sheet).Table(model.Place{}) // building the scenario reports any fault
	actor := model.Find(discarded, e.Group, "actor", e.Actor)
	rollsAlone := e.mode("") == byActor || len(e.Group) == 1
	var choices []model.Choice
	for i, m := range e.Group {
		asWritten := rollsAlone && i == actor
		choices = append(choices, model.Choice{
			Label: m.Name + " takes point and rolls alone",
			Inputs: []model.Input{
				model.NewInput("actor", m.Name).Unless(asWritten),
				model.NewInput("group_roll", byActor).Unless(asWritten || e.GroupRoll == byActor),
			},
		})
	}
	return choices
}
