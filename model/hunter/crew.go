package hunter

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
)

// maxHelpingDice bounds the dice that helpers bring, and so the primary's pool.
const maxHelpingDice = 600

// A crew is the people in one teamwork roll, with their pools made.
type crew struct {
	rules   Rules
	tactic  bool
	lead    roller
	helpers []roller
	foe     *foe
	// against is the opponent's use of Willpower. If resists is set, that is to resist and not to roll.
	against effort
	resists bool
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

// enlist shows and returns a participant's dice. resisted is what the
// opponent's Willpower takes off their first roll.
func (c *crew) enlist(t *model.Table, m *Member, job string, sum model.Sum, resisted int) roller {
	m.checkEffort(t, m.Name, m.Entry())
	t.Use(m.Path("modifier"))
	t.UseIf(!c.tactic, "no roll in a Tactic is rote", m.Path("rote"))
	sum = sum.Plus("own modifier", m.Modifier)
	r := roller{Member: m, job: job, plain: c.rules.pool(&m.Character, sum.Total)}
	r.pushed = m.pushed(r.plain)
	who := m.Name
	if job != "" {
		who += " (" + job + ")"
	}
	sum = sum.Plus("Willpower", r.pushed.Dice-r.plain.Dice).Plus("its Willpower", -resisted)
	t.Show(who, "%s", r.pushed.plus(-resisted).from(sum))
	if m.Effort == Risk {
		t.Note("A failed roll on risked Willpower is a dramatic failure, for a helper too.")
	}
	return r
}

func (c *crew) enlistHelper(t *model.Table, m *Member, job string, sum model.Sum) roller {
	m.overruleBenefits(t, m.Entry(), "for a helper", "exceptional_on_three", "no_opponent_again")
	r := c.enlist(t, m, job, sum, 0)
	t.UseIf(r.pushed.Dice > 0 || c.rules.ChanceDieAgain, m.Name+" rolls a chance die", m.Path("again"))
	return r
}

// crowd returns the penalty for so many participants.
func (r Rules) crowd(t *model.Table, participants int) int {
	t.Use("rules.max_participants")
	t.UseIf(participants > r.MaxParticipants, "the group is within the limit", "rules.crowd_penalty")
	if participants <= r.MaxParticipants {
		return 0
	}
	t.Note("The group is over the limit of %d participants. Its odds are given all the same.", r.MaxParticipants)
	return -r.CrowdPenalty
}

func (c *crew) check(t *model.Table) {
	c.rules.noteDice(t)
	c.rules.noteExceptional(t)
	t.Use(c.lead.Path("again"))
	if c.foe == nil {
		t.Idle("there is no contest", "rules.ties")
		c.lead.overruleBenefits(t, c.lead.Entry(), "outside a contest", "no_opponent_again")
	}
	brought := 0
	for _, h := range c.helpers {
		brought += max(h.pushed.Dice, 1) * max(*c.rules.DicePerSuccess, 1)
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
