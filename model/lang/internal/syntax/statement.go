package syntax

import "slices"

// maxBlocks is how deep statements may stand in one another.
const maxBlocks = 12

// ParseProgram parses the statements of a mechanic. The error is an [*Error].
func ParseProgram(text string, names Names) (statements []Node, err error) {
	defer Catch(&err)
	p := newParser(text, "a mechanic", maxProgram, names)
	p.inProgram = true
	statements = p.statements(0)
	if p.rest() != "" {
		p.unexpected("no { is open here, so take it out")
	}
	return statements, nil
}

// statements reads up to a closing brace or the end.
func (p *parser) statements(depth int) []Node {
	var all []Node
	for {
		p.skipLines()
		if p.rest() == "" || p.peek() == '}' {
			return all
		}
		all = append(all, p.statement(depth))
		if !p.accept(";") && !slices.Contains([]rune{0, '\n', '}'}, p.peek()) {
			p.unexpected("write one statement a line")
		}
	}
}

func (p *parser) statement(depth int) Node {
	at := p.pos()
	switch {
	case p.accept("if"):
		return p.ifStatement(at, depth)
	case p.accept("while"):
		return &While{Pos: at, Test: p.expression(), Body: p.block(depth)}
	case p.accept("for"):
		n := &For{Pos: at, Word: p.newName()}
		p.expect("in")
		n.Over = p.expression()
		n.Body = p.block(depth)
		return n
	}
	return p.assignment(at)
}

func (p *parser) ifStatement(at Pos, depth int) Node {
	defer p.nest()()
	n := &If{Pos: at, Test: p.expression(), Then: p.block(depth)}
	end := p.at
	p.skipLines()
	switch {
	case !p.accept("else"):
		p.at = end
	case p.accept("if"):
		n.Else = []Node{p.ifStatement(p.pos(), depth)}
	default:
		n.Else = p.block(depth)
	}
	return n
}

func (p *parser) block(depth int) []Node {
	p.skipLines()
	opening := p.pos()
	p.expect("{")
	if depth == maxBlocks {
		Fail(opening, "statements are nested over %d deep here, which is the limit", maxBlocks)
	}
	body := p.statements(depth + 1)
	if !p.take("}") {
		Fail(opening, "this { is never closed; write } after its last statement")
	}
	return body
}

// newName reads a name that is being set.
func (p *parser) newName() string {
	p.skip()
	at := p.pos()
	isDice := p.startsDice() && p.peekWord() != "d"
	word := p.word()
	if isDice {
		Fail(at, "%s is a die; choose another name", word)
	}
	if slices.Contains(keywords, word) {
		Fail(at, "a statement cannot start like this; write name = value, or if, for or while")
	}
	p.declared[word] = true
	return word
}

func (p *parser) assignment(at Pos) Node {
	n := &Assign{Pos: at, Target: p.postfix(&Name{Pos: at, Word: p.newName()})}
	if Is[*Index](n.Target) {
		Fail(at, "one item cannot be set; set the whole name")
	}
	switch {
	case p.accept("+="):
		n.Op = "+"
	case p.accept("-="):
		n.Op = "-"
	case p.accept("=="):
		Fail(at, "== compares; to set a name, write =")
	case !p.accept("="):
		p.unexpected("write =, += or -= here")
	}
	n.Value = p.expression()
	return n
}
