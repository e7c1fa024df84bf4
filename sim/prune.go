package sim

import "slices"

// prune drops the nodes that bear on no reported variable, for a [Plan.Lean].
func (p *Program) prune() {
	marks := &needs{vars: make([]bool, len(p.Vars)), nodes: make([]bool, p.size()+1)}
	for _, v := range p.Reported {
		marks.vars[v] = true
	}
	marks.mark(p.Nodes)
	p.Nodes = marks.kept(p.Nodes)

	for _, m := range p.Machines {
		m.Uses = 0
	}
	p.Machines = nil
	numbered := 0
	for top, n := range p.Nodes {
		numbered = p.renumber(n, top, numbered)
	}
}

// needs holds the variables that matter from some point of a program on, and the nodes that write them.
type needs struct {
	vars  []bool
	nodes []bool // by Node.Number
	// count is how many nodes have been found to matter.
	count int
}

// mark goes backwards through some nodes, and reports whether any of them matters.
func (m *needs) mark(nodes []*Node) (anyMatters bool) {
	for _, n := range slices.Backward(nodes) {
		before := m.count
		m.markOne(n)
		// A later round may read what an earlier one writes.
		for n.Repeats() && m.count > before {
			before = m.count
			m.markOne(n)
		}
		anyMatters = anyMatters || m.nodes[n.Number]
	}
	return anyMatters
}

func (m *needs) markOne(n *Node) {
	onlyFails := n.Kind == KindRule && len(n.Writes) == 0
	matters := m.mark(n.Body) || onlyFails || slices.ContainsFunc(n.Writes, func(v Var) bool { return m.vars[v] })
	if !matters || m.nodes[n.Number] {
		return
	}
	m.nodes[n.Number] = true
	m.count++
	for _, v := range n.Reads {
		m.vars[v] = true
	}
}

// kept returns the nodes that matter. Blocks that exclude each other stay or go together, so that Else and Rest hold.
func (m *needs) kept(nodes []*Node) []*Node {
	kept := nodes[:0]
	for len(nodes) > 0 {
		end := 1
		for end < len(nodes) && nodes[end].Else {
			end++
		}
		if slices.ContainsFunc(nodes[:end], func(n *Node) bool { return m.nodes[n.Number] }) {
			kept = append(kept, nodes[:end]...)
		}
		nodes = nodes[end:]
	}
	for _, n := range kept {
		n.Body = m.kept(n.Body)
	}
	return kept
}

// renumber gives a node, its body and their machines the numbers after those so far, and returns the last.
func (p *Program) renumber(n *Node, top, numbered int) int {
	n.Top = top
	n.Number = numbered + 1
	n.lastNumber = n.Number
	if m := n.Machine; m != nil {
		if m.Uses == 0 {
			m.Index = len(p.Machines)
			p.Machines = append(p.Machines, m)
		}
		m.Uses++
	}
	for _, inner := range n.Body {
		n.lastNumber = p.renumber(inner, top, n.lastNumber)
	}
	return n.lastNumber
}
