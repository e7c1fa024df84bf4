package hunter

import (
	"errors"
	"strings"
	"unique"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/lang"
	"github.com/teamodds/teamodds/sim"
)

const (
	bonusDicePath    = "rules.bonus_dice"
	opponentDicePath = "rules.opponent_dice"
)

// maxOpponentDice bounds what a formula adds to the opponent's pool, or takes off it.
const maxOpponentDice = 100

// opponentDice returns the dice that the house rule adds to the roll of an opponent of so many participants.
func (r Rules) opponentDice(t *model.Table, participants int) int {
	if r.OpponentDice == "" {
		return 0
	}
	terms := lang.Terms{Known: map[string]int{"participants": participants}}
	added, err := r.OpponentDice.Compile(t, opponentDicePath, terms).Value("")
	if added == sim.Absent {
		return 0
	}
	if err != nil || added < -maxOpponentDice || added > maxOpponentDice {
		t.Forbid(opponentDicePath, "with %s this changes the opponent's pool by over %d dice, which is the limit",
			model.Plural(participants, "participant", "participants"), maxOpponentDice)
		return 0
	}
	return added
}

// noteOpponentDice names the house rule for the opponent's dice.
func (r Rules) noteOpponentDice(t *model.Table, contested bool) {
	t.UseIf(contested, "there is no contest", opponentDicePath)
	if contested && r.OpponentDice != "" {
		t.Note("House rule: the dice added to the opponent's roll are %s.", r.OpponentDice)
	}
}

// readsSkill reports whether the formula for bonus dice reads skill, which no other word in a formula contains.
func (r Rules) readsSkill() bool {
	return strings.Contains(strings.ToLower(string(r.BonusDice)), "skill")
}

// readsParticipants reports whether either formula reads participants.
func (r Rules) readsParticipants() bool {
	return strings.Contains(strings.ToLower(string(r.BonusDice+r.OpponentDice)), "participants")
}

// useFormulas gives the team the house rules that are formulas. lead is what the primary's pool is made of, by roll.
// It compiles a formula even where that does nothing, so that a slip in it is reported.
func (tm *team) useFormulas(t *model.Table, participants int, lead basePool, roll rollSpec) {
	tm.opponentDice = tm.rules.opponentDice(t, participants)
	if tm.rules.BonusDice == "" {
		return
	}
	skill := lead.skillDots
	if tm.rules.readsSkill() && tm.lead.Pool != nil && len(tm.helpers) > 0 {
		skill = tm.lead.skillBesidePool(t, roll)
	}
	tm.formula = tm.rules.bonusFormula(t, participants, skill)
}

func (r Rules) bonusFormula(t *model.Table, participants, skill int) *bonusFormula {
	known := map[string]int{"participants": participants, "skill": skill}
	terms := lang.Terms{Known: known, Pool: "successes", Later: []string{"dramatic_failures"}}
	f := &bonusFormula{function: r.BonusDice.Compile(t, bonusDicePath, terms), known: formulaCase{formula: r.BonusDice}}
	if r.readsParticipants() {
		f.known.participants = participants
	}
	if r.readsSkill() {
		f.known.skill = skill
	}
	f.steps = tallySteps.get(f.known, newTallySteps)
	return f
}

// skillBesidePool returns the dots of a member whose pool is given whole, in the best Skill that a roll allows.
func (m *Member) skillBesidePool(t *model.Table, roll rollSpec) int {
	best := -1
	for _, r := range roll.recipes {
		if dots, listed := m.Traits[r.skill()]; listed {
			t.Use(roll.rollPath, m.Path("traits")+"."+r.skill())
			best = max(best, dots)
		}
	}
	if best < 0 {
		t.Forbid(bonusDicePath, "this formula reads the primary's Skill, and %s has only a pool; "+
			"name the Skill in the action's roll, and give its dots in their traits", m.Name)
	}
	return max(best, 0)
}

// A bonusFormula works out the primary's dice from the helpers' rolls.
type bonusFormula struct {
	function *lang.Function
	// known is the formula, with the numbers that it reads.
	known formulaCase
	steps *memo[tallyStep, tally]
}

// A tallyStep is one more helper's successes.
type tallyStep struct {
	before    tally
	successes int
}

// tallySteps keeps what each formula has made of each step: all of a question's line-ups take the same few.
var tallySteps = memo[formulaCase, *memo[tallyStep, tally]]{most: 100}

func newTallySteps() *memo[tallyStep, tally] { return &memo[tallyStep, tally]{most: 10_000} }

// A tally is what a bonusFormula remembers of the helpers so far. The zero tally is that of none.
// It is a handle, so that the states that hold one stay small and quick to compare.
type tally struct{ handle unique.Handle[lang.Tally] }

func newTally(items lang.Tally) tally {
	if items == "" {
		return tally{}
	}
	return tally{unique.Make(items)}
}

func (t tally) items() lang.Tally {
	if t == (tally{}) {
		return ""
	}
	return t.handle.Value()
}

// add returns a tally after one more helper's outcome.
func (f *bonusFormula) add(before tally, outcome int) tally {
	step := tallyStep{before: before, successes: max(outcome, 0)}
	return f.steps.get(step, func() tally { return newTally(f.function.Add(before.items(), step.successes)) })
}

// dice returns the primary's net dice. Exploding dice have no highest total, so a
// formula that passes the limit on a rare roll is held to it rather than refused.
func (f *bonusFormula) dice(total helpTotal) (int16, error) {
	dice, err := f.function.Value(total.tally.items(), int(total.fumbles))
	if err != nil || dice == sim.Absent {
		return 0, err
	}
	return int16(min(max(dice, -maxHelpingDice), maxHelpingDice)), nil
}

// tallyVars passes a tally from rule to rule. Each variable holds one byte plus 1, or 0 past the end.
type tallyVars []sim.Var

var errLongTally = errors.New(bonusDicePath + " keeps track of too much for helpers who use Willpower; simplify it")

// newVars returns room for the tally of so many helpers: twice what different outcomes for them all take.
func (f *bonusFormula) newVars(t *model.Table, helpers int) tallyVars {
	var sample tally
	longest := 0
	for outcome := range helpers + 1 {
		sample = f.add(sample, outcome)
		longest = max(longest, len(sample.items()))
	}
	const spare = 4
	vars := make(tallyVars, 2*longest+spare)
	for i := range vars {
		vars[i] = t.Scratch(0)
	}
	return vars
}

func (vars tallyVars) get(in sim.Values) tally {
	var bytes []byte
	for _, v := range vars {
		if stored := in.Get(v); stored > 0 {
			bytes = append(bytes, byte(stored-1))
		}
	}
	return newTally(lang.Tally(bytes))
}

func (vars tallyVars) set(out *sim.Out, t tally) {
	items := t.items()
	if len(items) > len(vars) {
		out.Fail(errLongTally)
	}
	for i, v := range vars {
		if i < len(items) {
			out.Set(v, int(items[i])+1)
		} else {
			out.Set(v, 0)
		}
	}
}
