package montecarlo

import "github.com/teamodds/teamodds/sim"

// runArithmetic runs a Set, an Add or a Compute straight on the columns.
func (w *worker) runArithmetic(n *sim.Node, lanes []lane) {
	if len(n.Writes) == 0 {
		return
	}
	v := n.Writes[0]
	to := w.columns[v]
	if to == nil {
		if !w.isCounted(v) || w.tallyWithoutColumn(n, lanes) {
			return
		}
		to = w.constant(w.Vars[v].Start, lanes)
		defer w.releaseColumn(to)
	}
	switch part := n.Part.(type) {
	case sim.Set:
		setAll(to, lanes, part.To)
	case sim.Add:
		from, temporary := w.operand(part.From, lanes)
		add(to, from, lanes, part)
		w.releaseIf(temporary, from)
	case sim.Compute:
		w.compute(to, part.Value, lanes)
	}
	if w.isCounted(v) {
		w.tallies[v].addColumn(to, lanes)
	}
}

// tallyWithoutColumn counts a result that is a constant or a copy of a column,
// and reports whether it was one of those.
func (w *worker) tallyWithoutColumn(n *sim.Node, lanes []lane) bool {
	switch part := n.Part.(type) {
	case sim.Set:
		w.tallies[part.Var].add(part.To, int64(len(lanes)))
		return true
	case sim.Add:
		from := w.columns[part.From]
		if from != nil && part.Strict && part.Times == 1 && w.Vars[part.To].Start == 0 {
			w.tallies[part.To].addColumn(from, lanes)
			return true
		}
	}
	return false
}

// compute puts an expression's values in to, which the expression may read.
func (w *worker) compute(to *column, e sim.Expr, lanes []lane) {
	binary, ok := e.(sim.Binary)
	if !ok {
		from, temporary := w.operand(e, lanes)
		for _, l := range lanes {
			to[l%batch] = from[l%batch]
		}
		w.releaseIf(temporary, from)
		return
	}
	x, xTemporary := w.operand(binary.X, lanes)
	y, yTemporary := w.operand(binary.Y, lanes)
	for _, l := range lanes {
		to[l%batch] = binary.Op.Apply(x[l%batch], y[l%batch])
	}
	w.releaseIf(xTemporary, x)
	w.releaseIf(yTemporary, y)
}

// operand returns an expression's values. The caller releases a temporary column.
func (w *worker) operand(e sim.Expr, lanes []lane) (values *column, temporary bool) {
	switch e := e.(type) {
	case sim.Var:
		if w.columns[e] != nil {
			return w.columns[e], false
		}
		return w.constant(w.Vars[e].Start, lanes), true
	case sim.Const:
		return w.constant(int(e), lanes), true
	}
	values = w.takeColumn()
	w.compute(values, e, lanes)
	return values, true
}

// constant returns a temporary column with one value in the lanes.
func (w *worker) constant(value int, lanes []lane) *column {
	values := w.takeColumn()
	setAll(values, lanes, value)
	return values
}

func (w *worker) releaseIf(temporary bool, values *column) {
	if temporary {
		w.releaseColumn(values)
	}
}

func setAll(values *column, lanes []lane, value int) {
	if noneSkipped(lanes) {
		fill(values[:len(lanes)], value)
		return
	}
	for _, l := range lanes {
		values[l%batch] = value
	}
}
