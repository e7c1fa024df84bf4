package sim

import (
	"fmt"
	"strings"
)

// String lists the plan's variables and its parts, one a line. It works on an invalid plan too.
func (p *Plan) String() string {
	program, _ := build(p) // the listing is there to help find the fault
	d := dumper{firstWith: map[string]int{}}
	for i, start := range p.starts {
		v := Var(i + 1)
		fmt.Fprintf(&d.text, "%v starts at %v", v, Const(start))
		if program.Vars[v].Reported {
			d.text.WriteString(", reported")
		}
		d.text.WriteString("\n")
	}
	d.write(program.Nodes, "")
	return d.text.String()
}

type dumper struct {
	text strings.Builder
	// firstWith gives the number of the first node with each identity.
	firstWith map[string]int
}

func (d *dumper) write(nodes []*Node, indent string) {
	for _, n := range nodes {
		fmt.Fprintf(&d.text, "%s%d: %v", indent, n.Number, n)
		if m := n.Machine; m != nil && m.Identity != "" {
			if first, ok := d.firstWith[m.Identity]; ok {
				fmt.Fprintf(&d.text, ", equal to %d", first)
			} else {
				d.firstWith[m.Identity] = n.Number
			}
		}
		d.text.WriteString("\n")
		d.write(n.Body, indent+"  ")
	}
}

// String describes the node in one line, without its body.
func (n *Node) String() string {
	text := string(n.Kind)
	switch part := n.Part.(type) {
	case Set:
		return fmt.Sprintf("%s %v = %v", text, part.Var, Const(part.To))
	case Compute:
		return fmt.Sprintf("%s %v = %v", text, part.To, part.Value)
	case Pool:
		text += fmt.Sprintf(" %v = %v", part.To, part.Size)
		if part.Die != nil {
			text += " × " + part.Die.Name()
		}
		return text
	case Add:
		text += fmt.Sprintf(" %v += %d × %v", part.To, part.Times, part.From)
		if part.Strict {
			text += ", strict"
		}
		return text
	}
	if !n.HasBody() {
		return fmt.Sprintf("%s reads %v, writes %v", text, n.Reads, n.Writes)
	}
	if n.Else {
		text += " else"
	}
	if n.Kind == KindBlock && n.Guard.If != None {
		text += " if"
	}
	if n.Guard.If != None {
		text += fmt.Sprintf(" %v is %v", n.Guard.If, Const(n.Guard.Is))
	}
	if n.Kind == KindBlock && n.Repeats() {
		text += fmt.Sprintf(", %d times", n.Rounds)
	}
	if n.Title != "" {
		text += fmt.Sprintf(", titled %q", n.Title)
	}
	return text
}
