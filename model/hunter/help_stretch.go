package hunter

import (
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// A rule in which helpers roll in turn has a state for each helper and each total so far. Past fewHelpers, they
// roll in stretches that each count from zero. The tables then fit the processor's cache, and a change
// to one helper leaves the other stretches' tables and solutions as they were.
const (
	fewHelpers     = 12
	stretchHelpers = 8
)

// rollsInStretches is false under a formula, whose tally cannot be counted from zero and added up.
func (tm *team) rollsInStretches() bool { return len(tm.helpers) > fewHelpers && tm.formula == nil }

// A helpRoll is a helper's roll that nothing earlier in the trial can change.
type helpRoll struct {
	*roller
	pool Pool
	// isOnTable is set if it has been rolled already.
	isOnTable bool
}

// A helpRollKey is all that a helpRoll adds to a total by.
type helpRollKey struct {
	pool     Pool
	rolled   Rolled
	addsDice bool
}

func keysOf(rolls []helpRoll) []helpRollKey {
	keys := make([]helpRollKey, len(rolls))
	for i, r := range rolls {
		keys[i] = helpRollKey{pool: r.pool, addsDice: r.succeeds == sim.None}
		if r.isOnTable {
			keys[i].rolled = r.Rolled
		}
	}
	return keys
}

func (r helpRoll) mayFumble() bool {
	if r.isOnTable {
		return r.Rolled == rolledDramatic
	}
	return r.pool.Dice <= 0
}

// helpSoFar is the state of a rule in which helpers roll in turn.
type helpSoFar struct {
	total  helpTotal
	rolled int32
}

// inTurn returns a rule in which some helpers roll, going on from a total. The caller gives it its Writes and End.
func (tm *team) inTurn(helpers []helpRoll, before helpVars) *sim.Rule[helpSoFar] {
	rolls := make([]sim.Roll, len(helpers))
	for i, h := range helpers {
		if h.isOnTable {
			rolls[i] = h.onTable()
		} else {
			rolls[i] = h.roll(h.pool)
		}
	}
	return &sim.Rule[helpSoFar]{
		Reads: before.list(),
		Start: func(in sim.Values) helpSoFar { return helpSoFar{total: tm.capped(before.get(in))} },
		Roll: func(s helpSoFar) sim.Roll {
			if int(s.rolled) == len(rolls) {
				return sim.Roll{}
			}
			return rolls[s.rolled]
		},
		Next: func(s helpSoFar, outcome int) helpSoFar {
			s.total = tm.addHelp(s.total, helpers[s.rolled].roller, outcome)
			s.rolled++
			return s
		},
	}
}

// stretchRules returns the rules in which some helpers roll and add to a total.
func (tm *team) stretchRules(helpers []helpRoll, total helpVars) []sim.Part {
	var parts []sim.Part
	for stretch := range slices.Chunk(helpers, stretchHelpers) {
		to := total
		if !slices.ContainsFunc(stretch, helpRoll.mayFumble) {
			to.fumbles = sim.None
		}
		rule := tm.inTurn(stretch, helpVars{tally: total.tally})
		rule.Writes = to.list()
		rule.End = func(s helpSoFar, out *sim.Out) { tm.passOn(s.total, to, out) }
		parts = append(parts, model.KeyedBy(rule, "stretch", tm.helpKey(), keysOf(stretch)))
	}
	return parts
}
