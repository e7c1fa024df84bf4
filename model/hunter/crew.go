package hunter

import (
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
)

// maxHelpingDice bounds the dice that helpers bring, and so the primary's pool.
const maxHelpingDice = 600

// A crew is the people in one teamwork roll, with their pools made.
type crew struct {
	rules   Rules
	lead    roller
	helpers []roller
	foe     *foe
	// ties is who wins a tied contest.
	ties string
}

// A roller is a participant with their dice.
type roller struct {
	*Member
	// job is the role, in words.
	job string
	// plain is the pool without Willpower, and pushed with it.
	plain, pushed Pool
	// succeeds is the result of a role that adds no dice.
	succeeds sim.Var
}

// primary returns the place of the primary actor in the group.
func primary(t *model.Table, group []Member) int {
	lead := slices.IndexFunc(group, func(m Member) bool { return m.role() == Primary })
	for i := range group {
		m := &group[i]
		if i > lead && m.role() == Primary {
			t.Forbid(m.Path("role"), "there is one primary actor, and %s is that already", group[lead].Name)
		} else if _, slip := model.Nearest(m.role(), []string{Primary}); slip && m.role() != Primary {
			t.Invalid(m.Path("role"), "there is no role %q; did you mean %q?", m.Role, Primary)
		}
	}
	if lead < 0 {
		lead = slices.IndexFunc(group, func(m Member) bool { return m.role() != Out })
	}
	if lead < 0 {
		t.Forbid("group", "everyone stays out, so there is nobody to roll")
	}
	return max(lead, 0)
}

// enlist shows and returns a participant's dice.
func (c *crew) enlist(t *model.Table, m *Member, job string, sum model.Sum) roller {
	m.checkEffort(t, m.Name, "group."+m.Name)
	sum = sum.Plus("own modifier", m.Modifier)
	r := roller{Member: m, job: job, plain: c.rules.pool(&m.Character, sum.Total)}
	r.pushed = m.pushed(r.plain)
	who := m.Name
	if job != "" {
		who += " (" + job + ")"
	}
	t.Show(who, "%s", r.pushed.from(sum.Plus("Willpower", r.pushed.Dice-r.plain.Dice)))
	if m.Effort == Risk {
		t.Note("A failed roll on risked Willpower is a dramatic failure, for a helper too.")
	}
	return r
}

// crowd returns the penalty for so many participants.
func (r Rules) crowd(t *model.Table, participants int) int {
	if participants <= r.MaxParticipants {
		return 0
	}
	t.Note("The group is over the limit of %d participants. Its odds are given all the same.", r.MaxParticipants)
	return -r.CrowdPenalty
}

func (c *crew) check(t *model.Table) {
	c.rules.noteDice(t)
	if len(c.helpers) > 0 {
		c.rules.noteHelp(t)
	}
	brought := 0
	for _, h := range c.helpers {
		brought += max(h.pushed.Dice, 1) * max(c.rules.DicePerSuccess, 1)
	}
	if brought > maxHelpingDice {
		t.Forbid("group", "the helpers bring %d dice (times dice_per_success); the limit is %d", brought, maxHelpingDice)
	}
}

func (r *roller) pool(pushed bool) Pool {
	if pushed {
		return r.pushed
	}
	return r.plain
}

func (r *roller) roll(dice *dice.Dice) sim.Roll { return sim.Roll{Dice: dice, Who: r.Name, For: r.job} }

// canFumble reports whether the helper may fail dramatically.
func (r *roller) canFumble(t *model.Table) bool {
	return r.Effort == Risk || r.pool(!t.InMission()).Dice <= 0
}
