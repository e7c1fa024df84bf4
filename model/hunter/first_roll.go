package hunter

import (
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// A firstRoll is an action's first teamwork roll, the only one that Willpower applies to.
type firstRoll struct {
	team
	// effort is the primary's.
	effort string
	// hasBonusDice is set if what the helpers add is a result.
	hasBonusDice bool
	// givenBonus, if set, is what the helpers add, without a roll.
	givenBonus *bonus
	// impossible makes the primary fail without a roll.
	impossible bool
	// repeated, if there is a repeat penalty, is set once the cell has used a Tactic today.
	repeated sim.Var
	// report sets the roll's results, which writes lists.
	writes []sim.Var
	report func(rollOutcome, *sim.Out)
	// reportKey, if set, is the same only where report is, and lets the primary's rule have a key of its own.
	reportKey string
}

type firstRollState struct {
	turn
	leadEffort, opponentEffort effortState
}

// parts returns the helpers' rolls and then the primary's. They are apart so that
// the dice added, which are reported, do not multiply the states of the contest.
func (f *firstRoll) parts(t *model.Table) []sim.Part {
	leadEffort := newEffort(t, f.lead.Member, f.effort)
	var help bonusVars
	if f.hasBonusDice {
		help.dice = t.Counter("bonus_dice", "dice that the helpers add, less their penalties")
	}
	if f.rules.HelpersAdd == "successes" {
		help.successes = t.Scratch(0)
	}
	if f.givenBonus != nil {
		return append(help.set(*f.givenBonus), f.primaryRule(leadEffort, help))
	}
	return append(f.firstHelpRules(t, help), f.primaryRule(leadEffort, help))
}

// primaryRule returns the rule for the primary's roll, and any opponent's.
func (f *firstRoll) primaryRule(leadEffort effort, help bonusVars) sim.Part {
	modifiers := []sim.Var{help.dice, help.successes, f.repeated, f.opponent.woundVar(), f.lead.wounds, f.again}
	rule := &sim.Rule[firstRollState]{
		Reads:  slices.Concat(leadEffort.reads(), f.opponentEffort.reads(), modifiers),
		Writes: slices.Concat(leadEffort.writes(), f.opponentEffort.writes(), f.writes),
		Start:  func(in sim.Values) firstRollState { return f.start(in, leadEffort, help) },
		Roll: func(s firstRollState) sim.Roll {
			if f.impossible {
				return sim.Roll{}
			}
			return f.roll(s.turn)
		},
		Next: func(s firstRollState, outcome int) firstRollState {
			s.turn = f.next(s.turn, outcome)
			return s
		},
		End: func(s firstRollState, out *sim.Out) {
			leadEffort.settle(s.leadEffort, s.won, out)
			f.opponentEffort.settle(s.opponentEffort, !s.won, out)
			outcome := f.outcome(s.turn)
			if !s.won && s.leadEffort.made && f.effort == Risk {
				outcome.dramatic = true
			}
			f.report(outcome, out)
		},
	}
	if f.reportKey == "" {
		return rule
	}
	return model.KeyedBy(rule, "primary", f.reportKey, f.rulesKey(), f.lead.key(leadEffort), f.impossible,
		f.opponent.key(), f.opponentEffort.key(), f.opponentResists, f.ties)
}

// start returns the state in which the primary is about to roll.
func (f *firstRoll) start(in sim.Values, leadEffort effort, help bonusVars) firstRollState {
	s := firstRollState{leadEffort: leadEffort.begin(in)}
	opponentWounds := f.opponent.woundModifier(in.Get(f.opponent.woundVar()))
	if !f.impossible && opponentWounds != -takenOut {
		s.opponentEffort = f.opponentEffort.begin(in)
	}
	s.turn = turn{
		phase:             leading,
		bonus:             bonus{dice: int16(in.Get(help.dice)), successes: int16(in.Get(help.successes))},
		leadWillpower:     s.leadEffort.made,
		opponentWillpower: s.opponentEffort.made,
		leadModifier:      f.repeatModifier(in) - int8(in.Get(f.lead.wounds)),
		opponentModifier:  opponentWounds,
	}
	if !in.Is(f.again) {
		s.leadRolled = f.lead.Rolled != ""
		s.opponentRolled = f.opponent != nil && f.opponent.Rolled != ""
	}
	if f.opponentResists && s.opponentEffort.made {
		s.leadModifier -= willpowerToResist
	}
	return s
}

// repeatModifier is the dice, 0 or fewer, that an earlier Tactic today adds to the primary's pool.
func (f *firstRoll) repeatModifier(in sim.Values) int8 {
	if !in.Is(f.repeated) {
		return 0
	}
	return -int8(f.rules.RepeatPenalty)
}
