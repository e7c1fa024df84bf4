package montecarlo

import "github.com/teamodds/teamodds/sim"

// A siteState is what one worker keeps for a site. It is small, since a hundred
// sites may share one table.
type siteState struct {
	// pace decides which bytes each trial gets. It belongs to the site and not to
	// the table, so that sharing a table changes no result.
	pace pace
	// endings counts the trials that ended in each of the table's terminal rows.
	endings []int64
	// relayed gives this rule's first row for each row of the rule before. It holds
	// while the two tables are at these generations.
	relayed     []row
	generations [2]int
	// samples holds the reads of trials that are thrown away. They decide whether it gets a player.
	samples [][]int
	player  *player
}

func (w *worker) stateOf(s *site) *siteState { return &w.states[s.node.Machine.Index] }

// runRule takes some rising lanes through a rule, and writes its outputs to the columns of some variables.
func (w *worker) runRule(s *site, lanes []lane, writes []sim.Var) {
	if w.isSampling {
		w.sample(s, lanes)
	}
	t := w.tableOf(s)
	// Past the worker's limit only this table goes, so that the rest stay warm.
	if !t.direct && (t.isFull() || t.thrashed || w.memory > w.room) {
		w.renew(s)
		t.direct = t.thrashed
	}
	rows := w.at[:len(lanes)]
	alike := false
	switch p := w.stateOf(s).player; {
	case p != nil:
		w.play(s, p, lanes)
	case t.direct:
		w.runDirectly(s, lanes)
	default:
		alike = w.runOnTable(s, lanes)
	}
	if w.err != nil {
		return
	}
	for i, v := range writes {
		values := w.columns[v]
		switch out := &t.outputs[i]; {
		case values == nil || !out.moves:
		case !out.sets && isWhole(lanes):
			addWhole(values, &w.at, out.changes, sim.Absent)
		case !out.sets:
			addTo(values, lanes, rows, out.changes, sim.Absent)
		case out.adds:
			update(values, lanes, rows, out.changes)
		case alike:
			setAll(values, lanes, out.changes[rows[0]].Add)
		case isWhole(lanes):
			setWhole(values, &w.at, out.changes)
		default:
			set(values, lanes, rows, out.changes)
		}
	}
}

// runOnTable leaves each trial's terminal row in w.at, if the site is ordered. It
// reports whether they are all the same because there was nothing to read or roll.
func (w *worker) runOnTable(s *site, lanes []lane) (alike bool) {
	t := w.tableOf(s)
	if s.counts && t.counting != s {
		w.collectArrivals(t)
		t.counting = s
	}
	t.lookups += len(lanes)
	if s.relayFrom != nil && !w.isRelayed(s) {
		defer w.restoreColumns(s, w.unrelay(s, lanes))
	}
	w.enter(s, lanes)
	if first := w.at[0]; len(s.inputs) == 0 && isTerminal(first) {
		if s.counts {
			t.arrivals[first][0] += int64(len(lanes))
		}
		return true
	}
	w.walk(s, lanes)
	return false
}

// renew empties a site's table but for some rows, which it renumbers.
func (w *worker) renew(s *site, kept ...[]row) {
	t := w.tableOf(s)
	counting := t.counting
	w.tallyEndings(s.table)
	t.counting = counting
	t.renew(kept...)
}

// collectArrivals moves a table's counts to the site that they were made for.
func (w *worker) collectArrivals(t *table) {
	if t.counting == nil {
		return
	}
	state := w.stateOf(t.counting)
	state.endings = grown(state.endings, len(t.terminals))
	for i, r := range t.terminals {
		state.endings[i] += t.arrivals[r].total()
		t.arrivals[r] = counter{}
	}
	t.counting = nil
}

// tallyEndings turns the counts of a table's terminal rows into counts of results.
func (w *worker) tallyEndings(plan *tablePlan) {
	t := w.tables[plan.index]
	if t == nil {
		return
	}
	w.collectArrivals(t)
	for _, s := range plan.sites {
		state := w.stateOf(s)
		for i, v := range s.outputs {
			if !w.isCounted(v) {
				continue
			}
			for terminal, trials := range state.endings {
				if trials > 0 {
					w.tallies[v].add(t.outputs[i].changes[t.terminals[terminal]].Add, trials)
				}
			}
		}
		state.endings = state.endings[:0]
	}
}

func (w *worker) tallyAllEndings() {
	for _, plan := range w.layout.tables {
		w.tallyEndings(plan)
	}
}
