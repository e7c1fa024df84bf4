package sim

import (
	"crypto/sha256"
	"slices"

	"github.com/teamodds/teamodds/sim/internal/machine"
)

// Key is the same only for plans that are equal but for the names of their variables. They then have the same
// odds and, from one seed, the same trials. It is empty for a plan that is invalid, or has a rule with no key.
func (p *Plan) Key() string {
	program, err := p.Analyze()
	if err != nil {
		return ""
	}
	const bytesPerNode = 48
	w := keyWriter{key: make([]byte, 0, bytesPerNode*program.size()), ranks: make([]int, len(program.Vars))}
	w.writeVars(program)
	for _, m := range program.Machines {
		if m.Identity == "" {
			return ""
		}
		w.text(m.Identity)
	}
	for n := range Walk(program.Nodes) {
		w.writeNode(n)
	}
	sum := sha256.Sum256(w.key)
	return string(sum[:])
}

// A keyWriter writes programs so that no two come out alike.
type keyWriter struct {
	key []byte
	// ranks is by Var. It numbers those that are in use.
	ranks []int
}

func (w *keyWriter) numbers(values ...int) { w.key = machine.AppendKey(w.key, values...) }

func (w *keyWriter) text(text string) {
	w.numbers(len(text))
	w.key = append(w.key, text...)
}

func (w *keyWriter) vars(vars []Var) {
	w.numbers(len(vars))
	for _, v := range vars {
		w.numbers(w.ranks[v])
	}
}

// writeVars ranks the variables, and writes how those begin whose values anything sees.
func (w *keyWriter) writeVars(program *Program) {
	read := make([]bool, len(program.Vars))
	written := make([]bool, len(program.Vars))
	for n := range Walk(program.Nodes) {
		for _, v := range n.Reads {
			read[v] = true
		}
		for _, v := range n.Writes {
			written[v] = true
		}
	}
	ranked := 0
	for v, use := range program.Vars {
		if read[v] || written[v] || use.Reported {
			ranked++
			w.ranks[v] = ranked
		}
		if read[v] || use.Reported {
			w.numbers(ranked, use.Start, Bit(use.Reported), Bit(use.Temp))
		}
	}
	w.numbers(0, len(program.Machines))
}

func (w *keyWriter) writeNode(n *Node) {
	w.text(string(n.Kind))
	w.vars(n.Reads)
	w.vars(n.Writes)
	w.numbers(len(n.Body), n.Guard.Is, n.Rounds, Bit(n.Else))
	if n.Machine != nil {
		w.numbers(n.Machine.Index)
	}
	switch part := n.Part.(type) {
	case Set:
		w.numbers(part.To)
	case Add:
		w.numbers(part.Times, Bit(part.Strict))
	case Compute:
		// No shape has a zero byte.
		w.key = append(appendShape(w.key, part.Value), 0)
		vars, _ := appendVars(make([]Var, 0, 16), part.Value)
		w.vars(vars)
	case Block:
		w.numbers(Bit(part.Rest))
	}
}

// NeedsKey reports whether some parts have a rule that no [Keyed] among them holds.
func NeedsKey(parts []Part) bool {
	return slices.ContainsFunc(parts, func(part Part) bool {
		switch part := part.(type) {
		case Keyed, Set, Add, Compute, Pool:
			return false
		case Block:
			return NeedsKey(part.Parts)
		case Playable:
			return NeedsKey([]Part{part.Part})
		case While:
			return NeedsKey(part.Parts)
		}
		return true
	})
}
