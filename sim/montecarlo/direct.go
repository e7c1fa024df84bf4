package montecarlo

import (
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/internal/machine"
)

// runDirectly takes the lanes through a rule by calling it for every roll.
//
// Each trial gets the very bytes that [worker.walk] would give it, and reads them
// with the same samplers. So it ends the same, and nothing but speed shows which
// way a rule ran. Afterwards the ith trial is in row i, as far as the table's
// outputs and w.at go.
func (w *worker) runDirectly(s *site, lanes []lane) {
	trials := s.node.Machine.NewTrials(len(lanes))
	own := w.unrelay(s, lanes)
	for i, l := range lanes {
		w.samplerAt[i] = w.samplerOf(trials.Start(i, w.readsOfLane(s, l)).Dice)
	}
	w.restoreColumns(s, own)
	if len(s.inputs) > 0 || w.samplerAt[0] != nil {
		w.rollDirectly(s, trials, len(lanes))
	}
	if w.err == nil {
		w.endDirectly(s, trials, len(lanes))
	}
}

func (w *worker) rollDirectly(s *site, trials machine.Trials, n int) {
	pace := &w.stateOf(s).pace
	rolling := append(w.places[:0], everyLane[:n]...)
	steps := 0
	for round := 0; len(rolling) > 0; round++ {
		stride := pace.stride(round, len(rolling))
		steps += stride
		if steps > sim.MaxRolls {
			w.fail(sim.ErrEndless)
			return
		}
		random := w.draw(len(rolling) * stride)
		still := rolling[:0]
		for i, trial := range rolling {
			at := w.samplerAt[trial]
			for step := 0; step < stride && at != nil; step++ {
				b := at.pick(random[len(rolling)*step+i])
				if b.finer != nil {
					at = b.finer()
				} else {
					at = w.samplerOf(trials.Next(int(trial), b.outcome).Dice)
				}
			}
			w.samplerAt[trial] = at
			if at != nil {
				still = append(still, trial)
			}
		}
		rolling = still
	}
}

func (w *worker) directChangesOf(output int) []machine.Change {
	for output >= len(w.directChanges) {
		w.directChanges = append(w.directChanges, make([]machine.Change, batch))
	}
	return w.directChanges[output]
}

func (w *worker) endDirectly(s *site, trials machine.Trials, n int) {
	outputs := w.tableOf(s).outputs
	for k := range outputs {
		outputs[k].changes = w.directChangesOf(k)
		outputs[k].adds = true
		outputs[k].sets = true
		outputs[k].moves = true
	}
	for i := range n {
		changes, err := trials.End(i)
		w.fail(err)
		for k, v := range s.outputs {
			change := outputs[k].resolve(changes)
			outputs[k].changes[i] = change
			if w.isCounted(v) {
				w.tallies[v].add(change.Add, 1)
			}
		}
	}
	copy(w.at[:n], everyLane[:n])
}
