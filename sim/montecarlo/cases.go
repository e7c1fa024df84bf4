package montecarlo

import "github.com/teamodds/teamodds/sim"

// mostCases is the most blocks whose lanes are sorted in one pass.
const mostCases = 32

// casesAt returns the blocks at the start of nodes that are like the cases of a switch:
// alternatives that each run once, for one value after another.
func casesAt(nodes []*sim.Node) []*sim.Node {
	for i, n := range nodes {
		isCase := n.Kind == sim.KindBlock && n.Rounds == 1 && n.Guard.Is != sim.Absent
		follows := i == 0 || n.Else && n.Guard.Is == nodes[0].Guard.Is+i
		if !isCase || !follows || i == mostCases {
			return nodes[:i]
		}
	}
	return nodes
}

// runCases runs some blocks just as one after another would, but without a pass over all the lanes for each.
func (w *worker) runCases(cases []*sim.Node, lanes []lane, depth int) {
	w.piles = grown(w.piles, depth+1)
	w.piles[depth] = grown(w.piles[depth], len(cases))
	piles := w.piles[depth]
	guard := cases[0].Guard
	values := w.columns[guard.If]
	var sizes [mostCases]uint32
	deal(piles, &sizes, chooseAmong(&w.places, lanes, values, guard.Is, len(cases)), values, guard.Is)
	for i, n := range cases {
		if sizes[i] > 0 {
			w.run(n.Body, piles[i][:sizes[i]], depth+1)
		}
	}
}
