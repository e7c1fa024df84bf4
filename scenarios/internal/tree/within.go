package tree

import (
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"
)

// PositionOf returns where a byte of a scalar's text stands in its file.
//
// YAML folds lines and takes off quotes and indentation, but keeps the other characters
// in order. So it matches those, one by one, with what is written from the node on.
func (n *Node) PositionOf(offset int) Position {
	if n.file == nil || n.Shape != Scalar || n.source.Line != n.At.Line || offset > len(n.Text) {
		return n.At
	}
	wanted := []rune(strings.Join(strings.Fields(n.Text[:offset]), ""))
	// The fault is at the next character that is no space or, at the end of a line, just after the last.
	next := []rune(strings.TrimLeft(n.Text[offset:], " \t"))
	atEnd := len(next) == 0 || next[0] == '\n'
	if !atEnd {
		wanted = append(wanted, next[0])
	}
	at := n.At
	if n.source.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		at.Line++
		at.Column = 1
	} else if n.source.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		at.Column++
	}
	lines := strings.Split(*n.file, "\n")
	for ; at.Line <= len(lines) && len(wanted) > 0; at.Line++ {
		for line := []rune(lines[at.Line-1]); at.Column <= len(line); at.Column++ {
			if r := line[at.Column-1]; unicode.IsSpace(r) || r != wanted[0] {
				continue
			}
			wanted = wanted[1:]
			if len(wanted) == 0 && atEnd {
				at.Column++
			}
			if len(wanted) == 0 {
				return at
			}
		}
		at.Column = 1
	}
	return n.At
}
