package hunter

import (
	"cmp"
	"slices"

	"github.com/teamodds/teamodds/sim"
)

// A groupRoll is a roll with the pool that each of the group would have for it.
type groupRoll struct {
	roll  rollSpec
	pools []basePool
	able  []bool
}

func newGroupRoll(group []Member, roll rollSpec) groupRoll {
	g := groupRoll{roll: roll, pools: make([]basePool, len(group)), able: make([]bool, len(group))}
	for i := range group {
		g.pools[i], g.able[i] = group[i].bestPool(roll)
		g.able[i] = g.able[i] && !group[i].startsDown()
	}
	return g
}

// of returns a member's base pool, and whether they can make the roll.
func (g groupRoll) of(member int) (int, bool) { return g.pools[member].Total, g.able[member] }

// total adds up some members' base pools.
func (g groupRoll) total(members []int) int {
	total := 0
	for _, member := range members {
		total += g.pools[member].Total
	}
	return total
}

// skillOptions has a roll for each Skill that a task allows, and always at least one.
// In Teamwork everyone must roll the same Skill.
type skillOptions []groupRoll

func (a *Task) skillOptions() skillOptions {
	var rolls []rollSpec
	for _, r := range a.Roll.recipes() {
		i := slices.IndexFunc(rolls, func(roll rollSpec) bool { return roll.recipes[0].skill() == r.skill() })
		if i < 0 {
			i = len(rolls)
			rolls = append(rolls, rollSpec{rollPath: "action.roll"})
		}
		rolls[i].recipes = append(rolls[i].recipes, r)
	}
	if len(rolls) == 0 {
		rolls = []rollSpec{{rollPath: "action.roll"}}
	}
	options := make(skillOptions, len(rolls))
	for i, roll := range rolls {
		options[i] = newGroupRoll(a.Group, roll)
	}
	return options
}

// choose returns the Skill that is best for the primary, who is the first participant.
// Between equals, it is the one that gives the participants the most dice.
func (options skillOptions) choose(participants []int) groupRoll {
	lead := participants[0]
	return slices.MaxFunc(options, func(a, b groupRoll) int {
		return cmp.Or(
			cmp.Compare(sim.Bit(a.able[lead]), sim.Bit(b.able[lead])),
			cmp.Compare(a.pools[lead].Total, b.pools[lead].Total),
			cmp.Compare(a.total(participants), b.total(participants)),
		)
	})
}
