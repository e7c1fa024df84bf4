package hunter

import (
	"cmp"
	"slices"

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
	// rollsAgain is set if the action may go on after its first roll.
	rollsAgain bool
	// again is set in the later rounds of a repeated step, when the rolls on the table no longer hold.
	again sim.Var
}

// A roller is a participant with their dice.
type roller struct {
	*Member
	effortPools
	// job is the role, in words. roleName is its name, for a helper in a Tactic.
	job, roleName string
	// succeeds is the result of a role that adds no dice.
	succeeds sim.Var
	// wounds is the dice that damage from earlier steps costs them, or takenOut. It is None if there can be none.
	wounds sim.Var
	// first is the dice of their first roll as the scenario starts, before any help.
	first Pool
}

// newRoller shows and returns a participant's dice. resisted is what the
// opponent's Willpower takes off their first roll. rollsAgain is set if they may have another.
func (tm *team) newRoller(t *model.Table, m *Member, job string, base model.Sum, resisted int, rollsAgain bool) roller {
	m.checkEffort(t, m.Name, m.Entry())
	t.Use(m.Path("modifier"))
	t.UseIf(!tm.isTactic, "no roll in a Tactic is rote", m.Path("rote"))
	r := roller{Member: m, job: job, effortPools: tm.rules.woundedPools(m, base.Total), wounds: m.newWounds(t)}
	who := m.Name
	if job != "" {
		who += " (" + job + ")"
	}
	plainSum := base.Plus("own modifier", m.Modifier).Plus("wounds", -m.sheetPenalty())
	sum := plainSum.Plus("Willpower", r.withEffort.Dice-r.plain.Dice).Plus("its Willpower", -resisted)
	r.first = r.withEffort.plus(-resisted)
	shown := r.first.madeFrom(sum)
	if m.Rolled != "" && rollsAgain {
		shown = r.plain.madeFrom(plainSum)
	}
	if r.wounds != sim.None {
		shown += ", less any new wounds (Health " + model.Number(m.health()) + ")"
	}
	t.Show(who, "%s", tm.useRolled(t, &m.Character, m.Name, m.Entry(), shown, rollsAgain))
	if m.Risked && m.Effort == Risk {
		m.reopenRisk(t, carryWillpower(t, m).risked)
	}
	if m.Effort == Risk {
		t.Note("A failed roll on risked Willpower is a dramatic failure, for a helper too.")
	}
	return r
}

func (tm *team) newHelper(t *model.Table, m *Member, job string, base model.Sum) roller {
	m.overruleBenefits(t, m.Entry(), "for a helper", "exceptional_on_three", "no_opponent_again")
	r := tm.newRoller(t, m, job, base, 0, tm.rollsAgain)
	t.UseIf(r.withEffort.Dice > 0 || tm.rules.ChanceDieAgain, m.Name+" rolls a chance die", m.Path("again"))
	return r
}

// sortCrowd has a crowd of helpers roll from the weakest to the strongest. Groups that differ only in who has
// which dice then have the same plan. In a mission the order would show, in that of the members' results.
func (tm *team) sortCrowd(t *model.Table) {
	if len(tm.helpers) <= fewHelpers || t.InMission() {
		return
	}
	slices.SortStableFunc(tm.helpers, func(a, b roller) int {
		return cmp.Or(cmp.Compare(a.Effort, b.Effort), b.plain.Again-a.plain.Again, a.plain.Dice-b.plain.Dice)
	})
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
	yetToRoll := func(h roller) bool { return h.Rolled == "" }
	if tm.lead.Rolled != "" && slices.ContainsFunc(tm.helpers, yetToRoll) {
		t.Note("%s has rolled already, so no helper's dice change that roll.", tm.lead.Name)
	}
	brought := 0
	for _, h := range tm.helpers {
		rolled, _ := h.Rolled.outcome()
		brought += tm.rules.helpingDice(Pool{Dice: max(h.withEffort.Dice, rolled)})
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
	return r.canFumbleOn(r.pool(sureOfWillpower))
}

// canFumbleOn reports whether the helper may fail dramatically with one of their pools.
func (r *roller) canFumbleOn(pool Pool) bool {
	if r.Effort == Risk || r.Rolled == rolledDramatic {
		return true
	}
	return !r.hasOnlyRoll() && r.mayRollChanceDie(pool)
}
