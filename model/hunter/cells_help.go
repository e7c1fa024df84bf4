package hunter

import (
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
	"github.com/teamodds/teamodds/sim/exact"
)

const (
	// negligible is the chance under which a total is dropped. All that are dropped stay far under 1e-12.
	negligible = 1e-17
	// maxHelpTotals bounds what a formula may tell apart.
	maxHelpTotals = 200_000
	// maxKeptChances bounds the memory of a helpOdds: past it, what is known of sets is forgotten.
	maxKeptChances = 1_000_000
)

// helpOdds finds the odds of what sets of helpers add up to on a first roll, by a team's own [team.addHelp].
// A set starts from the odds of the one that lacks its last pool, which many share.
type helpOdds struct {
	team team
	sets *poolSets
	// noDice marks a roller whose role adds no dice.
	noDice sim.Var

	// totals lists those that have been met. Elsewhere each goes by its place here.
	totals []helpTotal
	places map[helpTotal]int
	// after is, for each total, the total after each outcome from a dramatic failure up: of a helper who adds
	// dice, and of one who does not.
	after [2][][]int
	known map[*helperSet][]totalChance
	kept  int
	// sums is for adding up chances by total. It is all zeros between uses.
	sums []float64
}

type totalChance struct {
	total int
	p     float64
}

func newHelpOdds(tm team, sets *poolSets, noDice sim.Var) *helpOdds {
	return &helpOdds{
		team:   tm,
		sets:   sets,
		noDice: noDice,
		places: map[helpTotal]int{},
		known:  map[*helperSet][]totalChance{},
	}
}

func (h *helpOdds) noHelp() []totalChance {
	return []totalChance{{total: h.placeOf(helpTotal{}), p: 1}}
}

// of returns the chance of each total that a set can come to.
func (h *helpOdds) of(set *helperSet) ([]totalChance, error) {
	if len(set.pools) == 0 {
		return h.noHelp(), nil
	}
	if chances, known := h.known[set]; known {
		return chances, nil
	}
	last := len(set.pools) - 1
	before, err := h.of(h.sets.setOf(set.pools[:last]))
	if err != nil {
		return nil, err
	}
	chances := h.afterPool(before, set.pools[last])
	if len(h.totals) > maxHelpTotals {
		return nil, exact.ErrTooLarge
	}
	if h.kept > maxKeptChances {
		clear(h.known)
		h.kept = 0
	}
	h.known[set] = chances
	h.kept += len(chances)
	return chances, nil
}

func (h *helpOdds) afterPool(before []totalChance, pool helperPool) []totalChance {
	kind := &h.sets.helperKinds[pool.kind]
	return h.afterRoll(before, h.sets.withEffort(pool).Roll(), kind.effort, kind.noDiceIn == "")
}

// afterRoll returns the chances after one more helper has rolled.
func (h *helpOdds) afterRoll(before []totalChance, roll *dice.Dice, effort string, addsDice bool) []totalChance {
	helper := roller{Member: &Member{Character: Character{Effort: effort}}}
	if !addsDice {
		helper.succeeds = h.noDice
	}
	odds := roll.Odds()
	var reached []int
	for _, from := range before {
		for i, p := range odds.P {
			p *= from.p
			if p < negligible {
				continue
			}
			to := h.next(from.total, &helper, helper.afterEffort(odds.Low+i))
			if h.sums[to] == 0 {
				reached = append(reached, to)
			}
			h.sums[to] += p
		}
	}
	chances := make([]totalChance, len(reached))
	for i, total := range reached {
		chances[i] = totalChance{total: total, p: h.sums[total]}
		h.sums[total] = 0
	}
	return chances
}

// next returns the total after a helper's outcome.
func (h *helpOdds) next(total int, helper *roller, outcome int) int {
	way := sim.Bit(helper.succeeds != sim.None)
	for len(h.after[way][total]) <= outcome-dramatic {
		unmet := len(h.after[way][total]) + dramatic
		to := h.placeOf(h.team.addHelp(h.totals[total], helper, unmet))
		h.after[way][total] = append(h.after[way][total], to)
	}
	return h.after[way][total][outcome-dramatic]
}

func (h *helpOdds) placeOf(total helpTotal) int {
	place, met := h.places[total]
	if !met {
		place = len(h.totals)
		h.places[total] = place
		h.totals = append(h.totals, total)
		h.sums = append(h.sums, 0)
		for way := range h.after {
			h.after[way] = append(h.after[way], nil)
		}
	}
	return place
}
