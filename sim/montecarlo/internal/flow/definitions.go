package flow

import "github.com/teamodds/teamodds/sim"

// definitions says which expression each variable equals, at the place that is being written.
type definitions struct {
	byVar []definition
	// written lists each write so far.
	written []sim.Var
}

// A definition is a variable's latest write. Its value is nil if that is not known on every path.
type definition struct {
	value sim.Expr
	// at is the write's place in written, from 1.
	at int
}

func (d *definitions) define(v sim.Var, value sim.Expr) {
	d.written = append(d.written, v)
	d.byVar[v] = definition{value, len(d.written)}
}

func (d *definitions) mark() int { return len(d.written) }

// forgetSince is for the end of a path that not all trials take.
func (d *definitions) forgetSince(mark int) {
	for _, v := range d.written[mark:] {
		d.byVar[v].value = nil
	}
}

// valueOf returns an expression that still has the value of v, or nil.
func (d *definitions) valueOf(v sim.Var) sim.Expr {
	if v == sim.None {
		return sim.Const(0)
	}
	if def := d.byVar[v]; def.value != nil && d.isOlder(def.value, def.at) {
		return def.value
	}
	return nil
}

// isOlder reports whether all an expression's variables were last written before some write.
func (d *definitions) isOlder(e sim.Expr, at int) bool {
	switch e := e.(type) {
	case sim.Var:
		return d.byVar[e].at < at
	case sim.Binary:
		return d.isOlder(e.X, at) && d.isOlder(e.Y, at)
	}
	return true
}

// original returns the constant or the variable that e is a copy of, or else e.
func (d *definitions) original(e sim.Expr) sim.Expr {
	for {
		v, ok := e.(sim.Var)
		if !ok {
			return e
		}
		switch value := d.valueOf(v).(type) {
		case sim.Var, sim.Const:
			e = value
		default:
			return v
		}
	}
}
