package sim

import "slices"

// A layout says how the simulator's workers run a program: which variables get
// a column and for how long, and how each result is counted.
type layout struct {
	*program
	stations []station // by stage
	// once is set for a variable that no trial writes twice. Such a result is
	// counted from how its rule ends. held is set for one that needs a column.
	once, held []bool // by Var
	// born and dying list the columns that each of the program's top-level ops
	// is the first and the last to use. Few are then in use at a time, and stay in cache.
	born, dying [][]Var
}

// A station is what a stage needs besides its table.
type station struct {
	// keys holds the reads that can vary, and effects the writes that matter.
	keys    []Var
	effects []effect
	// relayFrom is the stage just before, if that alone gives all the keys, or −1.
	relayFrom int
	// counts is set if it writes a result once. ordered is set if its endings are
	// needed trial by trial, for a column or for the next stage.
	counts, ordered bool
	uses            int
}

func layOut(p *program) *layout {
	l := &layout{program: p, stations: make([]station, len(p.stages)), once: make([]bool, len(p.vars)), held: make([]bool, len(p.vars))}
	for v, writes := range p.mostWrites(p.ops) {
		l.once[v], l.held[v] = writes == 1, writes > 1 && p.vars[v].reported
	}
	for i, s := range p.stages {
		l.stations[i] = station{relayFrom: -1, keys: slices.DeleteFunc(slices.Clone(s.reads), func(v Var) bool { return !p.vars[v].read })}
	}
	visit(p.ops, func(o *op) {
		if o.block == nil {
			l.stations[o.stage].uses++
		}
	})
	l.connect(p.ops)
	for i, s := range p.stages {
		st := &l.stations[i]
		for write, v := range s.writes {
			e := effect{v: v, write: write}
			if l.once[v] {
				e.first = &p.vars[v].start
			}
			if p.vars[v].read || p.vars[v].reported {
				st.effects = append(st.effects, e)
			}
			st.counts, st.ordered = st.counts || l.counted(v), st.ordered || l.held[v]
		}
	}
	l.findLives()
	return l
}

func (l *layout) counted(v Var) bool { return l.once[v] && l.vars[v].reported }

func visit(ops []op, f func(*op)) {
	for i := range ops {
		f(&ops[i])
		visit(ops[i].body, f)
	}
}

// mostWrites gives how often one trial can write each variable, or more than 1.
func (p *program) mostWrites(ops []op) map[Var]int {
	all, alternatives := map[Var]int{}, map[Var]int{}
	for _, o := range ops {
		if o.block == nil {
			for _, v := range p.stages[o.stage].writes {
				all[v]++
			}
			continue
		}
		if !o.block.Else {
			alternatives = map[Var]int{}
		}
		for v, writes := range p.mostWrites(o.body) {
			if more := writes*min(o.block.rounds(), 2) - alternatives[v]; more > 0 {
				all[v], alternatives[v] = all[v]+more, alternatives[v]+more
			}
		}
	}
	return all
}

// connect finds the stages that can take their first rows straight from the
// stage before, and gives every other reader its columns.
func (l *layout) connect(ops []op) {
	for i, o := range ops {
		if o.block != nil {
			l.held[o.block.If] = l.held[o.block.If] || l.vars[o.block.If].read
			l.connect(o.body)
			continue
		}
		st := &l.stations[o.stage]
		if i > 0 && l.relays(ops[i-1], o) {
			st.relayFrom, l.stations[ops[i-1].stage].ordered = ops[i-1].stage, true
			continue
		}
		for _, v := range st.keys {
			l.held[v] = true
		}
	}
}

func (l *layout) relays(from, to op) bool {
	keys := l.stations[to.stage].keys
	return from.block == nil && from.add == nil && to.add == nil && len(keys) > 0 &&
		l.stations[from.stage].uses == 1 && l.stations[to.stage].uses == 1 &&
		!slices.ContainsFunc(keys, func(v Var) bool { return !l.once[v] || !slices.Contains(l.stages[from.stage].writes, v) })
}

func (l *layout) findLives() {
	first, last := map[Var]int{}, make([]int, len(l.vars))
	for i := range l.ops {
		visit(l.ops[i:i+1], func(o *op) {
			var touched []Var
			if o.block != nil {
				touched = []Var{o.block.If}
			} else {
				touched = slices.Concat(l.stages[o.stage].reads, l.stages[o.stage].writes)
			}
			for _, v := range touched {
				if _, seen := first[v]; !seen {
					first[v] = i
				}
				last[v] = i
			}
		})
	}
	l.born, l.dying = make([][]Var, len(l.ops)), make([][]Var, len(l.ops))
	for v, held := range l.held {
		if i := first[Var(v)]; held {
			l.born[i], l.dying[last[v]] = append(l.born[i], Var(v)), append(l.dying[last[v]], Var(v))
		}
	}
}
