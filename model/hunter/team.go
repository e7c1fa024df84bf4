package hunter

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// maxHelpingDice bounds the dice that helpers bring, and so the primary's pool.
const maxHelpingDice = 600

// A team is the people in one teamwork roll, with their pools made.
type team struct {
	rules    Rules
	isTactic bool
	lead     roller
	helpers  []roller
	// opponent is nil unless the roll is a contest.
	opponent *opposingRoller
	// opponentEffort goes on the opponent's roll or, if opponentResists is set, on resisting.
	opponentEffort  effort
	opponentResists bool
	// ties is who wins a tied contest.
	ties string
	// formula is nil unless a house rule gives one for the bonus dice. opponentDice is what another adds.
	formula      *bonusFormula
	opponentDice int
}

// A roller is a participant with their dice.
type roller struct {
	*Member
	effortPools
	// job is the role, in words.
	job string
	// succeeds is the result of a role that adds no dice.
	succeeds sim.Var
}

// newRoller shows and returns a participant's dice. resisted is what the
// opponent's Willpower takes off their first roll.
func (tm *team) newRoller(t *model.Table, m *Member, job string, base model.Sum, resisted int) roller {
	m.checkEffort(t, m.Name, m.Entry())
	t.Use(m.Path("modifier"))
	t.UseIf(!tm.isTactic, "no roll in a Tactic is rote", m.Path("rote"))
	r := roller{Member: m, job: job, effortPools: tm.rules.poolsFrom(&m.Character, base.Total)}
	who := m.Name
	if job != "" {
		who += " (" + job + ")"
	}
	sum := base.Plus("own modifier", m.Modifier).
		Plus("Willpower", r.withEffort.Dice-r.plain.Dice).
		Plus("its Willpower", -resisted)
	t.Show(who, "%s", r.withEffort.plus(-resisted).madeFrom(sum))
	if m.Effort == Risk {
		t.Note("A failed roll on risked Willpower is a dramatic failure, for a helper too.")
	}
	return r
}

func (tm *team) newHelper(t *model.Table, m *Member, job string, base model.Sum) roller {
	m.overruleBenefits(t, m.Entry(), "for a helper", "exceptional_on_three", "no_opponent_again")
	r := tm.newRoller(t, m, job, base, 0)
	t.UseIf(r.withEffort.Dice > 0 || tm.rules.ChanceDieAgain, m.Name+" rolls a chance die", m.Path("again"))
	return r
}

// check records the inputs that bear on the whole team, and refuses one that brings too many dice.
func (tm *team) check(t *model.Table) {
	tm.rules.noteDice(t)
	tm.rules.noteExceptional(t)
	tm.rules.noteOpponentDice(t, tm.opponent != nil)
	t.Use(tm.lead.Path("again"))
	if tm.opponent == nil {
		t.Idle("there is no contest", "rules.ties")
		tm.lead.overruleBenefits(t, tm.lead.Entry(), "outside a contest", "no_opponent_again")
	}
	brought := 0
	for _, h := range tm.helpers {
		brought += tm.rules.helpingDice(h.withEffort)
	}
	if brought > maxHelpingDice {
		t.Forbid("group", "the helpers bring %d dice (times dice_per_success); the limit is %d",
			brought, maxHelpingDice)
	}
}

// helpingDice is what a helper's pool counts towards [maxHelpingDice].
func (r Rules) helpingDice(pool Pool) int { return max(pool.Dice, 1) * max(*r.DicePerSuccess, 1) }

func (r *roller) roll(pool Pool) sim.Roll {
	return sim.Roll{Dice: pool.Roll(), Who: r.Name, For: r.job}
}

// canFumble reports whether the helper's first roll may fail dramatically.
func (r *roller) canFumble(t *model.Table) bool {
	sureOfWillpower := !t.InMission()
	return r.Effort == Risk || r.pool(sureOfWillpower).Dice <= 0
}
