package montecarlo

import (
	"iter"
	"maps"
	"slices"

	"github.com/teamodds/teamodds/sim/internal/machine"
)

// A rule that can be played die by die is, if a sample says that its table would have over mostRows rows.
// That takes other random numbers than a table does. So it is decided once, from the trials that all
// workers throw away alike, and never from what a table holds.
const (
	mostRows   = 3500
	maxSamples = batch
)

// A player is what a worker keeps for a site that is played die by die.
type player struct {
	play func(machine.Batch) error
	// table holds no rows. It stands in for the site's own, which other sites may still use.
	table *table
}

// sample notes the reads of some lanes, if the site's rule can be played die by die.
// If those alone are too varied for a table it gets its player now, which spares filling one to find out.
func (w *worker) sample(s *site, lanes []lane) {
	state := w.stateOf(s)
	if _, ok := s.node.Machine.Rule.(machine.Playable); !ok || state.player != nil || len(state.samples) == maxSamples {
		return
	}
	own := w.unrelay(s, lanes)
	for _, l := range lanes[:min(len(lanes), maxSamples-len(state.samples))] {
		state.samples = append(state.samples, slices.Clone(w.readsOfLane(s, l)))
	}
	w.restoreColumns(s, own)
	if likelyKinds(maps.Values(entriesOf(state.samples))) > mostRows {
		w.givePlayer(s)
	}
}

// entriesOf counts how often each set of reads comes among some samples.
func entriesOf(samples [][]int) map[string]int {
	entries := map[string]int{}
	var key []byte
	for _, reads := range samples {
		key = machine.AppendKey(key[:0], reads...)
		entries[string(key)]++
	}
	return entries
}

func (w *worker) givePlayer(s *site) {
	standIn := newTable(s, &w.pool)
	standIn.direct = true
	w.stateOf(s).player = &player{play: s.node.Machine.Rule.(machine.Playable).NewPlayer(), table: standIn}
}

// choosePlayers gives a player to each site whose sample calls for one, or to all that can have one.
func (w *worker) choosePlayers(all bool) {
	for i := range w.sites {
		s := &w.sites[i]
		state := w.stateOf(s)
		_, ok := s.node.Machine.Rule.(machine.Playable)
		if ok && state.player == nil && w.err == nil && (all || w.likelyRows(s, state.samples) > mostRows) {
			w.givePlayer(s)
		}
		state.samples = nil
	}
}

// likelyRows estimates how many rows a site's table would come to, by walking the samples through a new table.
// Its endings are estimated apart, since the common rows on the way to them would hide how many they are.
func (w *worker) likelyRows(s *site, samples [][]int) int {
	t := newTable(s, &pool{})
	endings := map[row]int{}
	var visits []int
	for _, reads := range samples {
		r := t.firstRow(reads)
		for ; !isTerminal(r); r = t.follow(r, byte(w.random.Uint64())) {
			if len(t.meanings) > 2*mostRows {
				return len(t.meanings)
			}
			visits = grown(visits, len(t.meanings))
			visits[r]++
		}
		endings[r]++
	}
	visits = slices.AppendSeq(visits, maps.Values(entriesOf(samples)))
	return likelyKinds(slices.Values(visits)) + likelyKinds(maps.Values(endings))
}

// likelyKinds takes how often each kind of thing was met. It adds those never
// met to those met, by Chao's estimate from those met once and twice.
func likelyKinds(meetings iter.Seq[int]) int {
	var met [4]int
	for n := range meetings {
		met[min(n, 3)]++
	}
	return met[1] + met[2] + met[3] + met[1]*(met[1]-1)/(2*met[2]+2)
}

// play is [worker.runDirectly] for a site that has a player.
func (w *worker) play(s *site, p *player, lanes []lane) {
	n := len(lanes)
	reads := len(s.node.Reads)
	for len(w.playColumns) < reads+len(s.node.Writes) {
		w.playColumns = append(w.playColumns, make([]int, batch))
	}
	b := machine.Batch{Size: n, Random: &w.random, Reads: w.playColumns[:reads], Writes: w.playColumns[reads:]}
	own := w.unrelay(s, lanes)
	for k, v := range s.node.Reads {
		if !s.table.varies[k] {
			fill(b.Reads[k][:n], s.table.start[k])
			continue
		}
		from, to := w.columns[v], b.Reads[k][:n]
		for i, l := range lanes {
			to[i] = from[l%batch]
		}
	}
	w.restoreColumns(s, own)
	if err := p.play(b); err != nil {
		w.fail(err)
		return
	}
	for k, v := range s.outputs {
		out := &p.table.outputs[k]
		out.changes = w.directChangesOf(k)
		out.sets = true
		out.moves = true
		values := b.Writes[out.write][:n]
		for i, value := range values {
			out.changes[i] = machine.Set(value)
		}
		if w.isCounted(v) {
			w.tallies[v].addColumn((*column)(b.Writes[out.write]), everyLane[:n])
		}
	}
	copy(w.at[:n], everyLane[:n])
}
