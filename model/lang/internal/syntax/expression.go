package syntax

import (
	"regexp"
	"slices"
	"strings"
)

// ParseExpression parses a condition or a number. The error is an [*Error].
func ParseExpression(text string, names Names) (n Node, err error) {
	defer Catch(&err)
	return newParser(text, "an expression", maxExpression, names).whole(), nil
}

var botCommand = regexp.MustCompile(`^ ?[/!](roll|r|gmroll|gr)\b`)

// ParseNotation parses a roll: an expression, or what people type into dice bots. The error is an [*Error].
func ParseNotation(text string, names Names) (n Node, err error) {
	defer Catch(&err)
	p := newParser(text, "a roll", maxExpression, names)
	p.inNotation = true
	if command := botCommand.FindString(p.text); !strings.HasPrefix(p.text[len(command):], ".") {
		p.at = len(command)
	}
	return p.whole(), nil
}

func (p *parser) whole() Node {
	p.text = strings.ReplaceAll(p.text, "\n", " ")
	n := p.expression()
	p.skip()
	if p.rest() != "" {
		p.unexpected("write an operator here, such as + or &&")
	}
	return n
}

// How tightly operators bind.
const (
	loosest = iota
	either
	both
	comparing
	ranging
	adding
	negating
	multiplying
	signing
	raising
	defaulting
)

type operator struct {
	written, op string
	binds       int
}

// operators has each spelling before any that it starts with.
var operators = []operator{
	{"||", "||", either}, {"or", "||", either}, {"&&", "&&", both}, {"and", "&&", both},
	{"==", "==", comparing}, {"!=", "!=", comparing}, {"<=", "<=", comparing}, {">=", ">=", comparing},
	{"<", "<", comparing}, {">", ">", comparing}, {"in", "in", comparing}, {"not", "not in", comparing},
	{"..", "..", ranging}, {"+", "+", adding}, {"-", "-", adding},
	{"**", "**", raising}, {"^", "**", raising},
	{"*", "*", multiplying}, {"//", "//", multiplying}, {"/", "/", multiplying}, {"%", "%", multiplying},
	{"??", "??", defaulting},
}

// IsComparison reports whether an operator compares, or asks what something is in.
func IsComparison(op string) bool { return Binds(op) == comparing }

// Binds is higher for the operator of a [Binary] that binds more tightly.
func Binds(op string) int {
	return operators[slices.IndexFunc(operators, func(o operator) bool { return o.op == op })].binds
}

func isOrdering(op string) bool { return op[0] == '<' || op[0] == '>' }

func (p *parser) expression() Node {
	p.skipLines()
	at := p.pos()
	if p.keyword("let") {
		return p.let(at)
	}
	defer p.nest()()
	if p.keyword("if") {
		return p.ifExpression(at)
	}
	n := p.binary(loosest)
	for p.accept("|") {
		n = p.piped(n)
	}
	if !p.accept("?") {
		return n
	}
	choice := &Conditional{Pos: n.Position(), Test: n, Yes: n}
	if !p.accept(":") {
		choice.Yes = p.expression()
		p.expect(":")
	} else if Any(n, Is[*Conditional]) || Any(n, Is[*Dice]) {
		Fail(at, "write what this gives for a yes, between the ? and the :")
	}
	choice.No = p.expression()
	return choice
}

func (p *parser) let(at Pos) Node {
	n := &Let{Pos: at, Word: p.word()}
	p.expect("=")
	n.Value = p.expression()
	p.expect(";")
	p.declared[n.Word] = true
	n.Body = p.expression()
	return n
}

// ifExpression reads the rest of: if a { b } else { c }.
func (p *parser) ifExpression(at Pos) Node {
	n := &Conditional{Pos: at, Test: p.expression()}
	p.expect("{")
	n.Yes = p.enclosed("}")
	p.expect("else")
	if p.accept("{") {
		n.No = p.enclosed("}")
	} else {
		n.No = p.expression()
	}
	return n
}

// piped reads the rest of x | f(y), which is f(x, y).
func (p *parser) piped(first Node) Node {
	bar := p.at - 1
	p.skip()
	call := &Call{Pos: p.pos(), Function: p.peekWord()}
	if call.Function == "" || !p.take(call.Function+"(") {
		p.at = bar
		p.unexpected("")
	}
	call.Arguments = append([]Node{first}, p.list(")")...)
	return call
}

// binary reads operands, and the operators between them that bind at least so tightly.
func (p *parser) binary(least int) Node {
	if least <= ranging {
		outer := p.sum
		p.sum = sumSoFar{comparesWhole: outer.testsEach}
		defer func() { p.sum = outer }()
	}
	n := p.operand()
	// ordered is the last comparison read, if it may go on as in 1 < x < 5.
	var ordered *Binary
	for {
		o, ok := p.operator(least)
		if !ok {
			return n
		}
		p.sum.started = true
		next := &Binary{Pos: n.Position(), Op: o.op, X: n, Y: p.rightOf(o)}
		n = next
		if ordered != nil && isOrdering(o.op) {
			if Any(ordered.Y, Is[*Dice]) || Any(ordered.Y, isChain) {
				Fail(ordered.Y.Position(), "this would be worked out twice; give it a name, or write x in 1..5")
			}
			n = &Binary{Pos: next.Pos, Op: "&&", X: next.X, Y: next}
			next.X = ordered.Y
		}
		ordered = nil
		if isOrdering(o.op) {
			ordered = next
		}
	}
}

func isChain(n Node) bool {
	b, ok := n.(*Binary)
	return ok && b.Op == "&&"
}

func (p *parser) rightOf(o operator) Node {
	defer p.nest()()
	if o.binds == raising {
		return p.binary(o.binds)
	}
	return p.binary(o.binds + 1)
}

// operator reads the next operator, if it binds at least so tightly.
func (p *parser) operator(least int) (operator, bool) {
	p.skip()
	start := p.at
	for _, o := range operators {
		if !strings.HasPrefix(p.rest(), o.written) || !p.accept(o.written) {
			continue
		}
		assigns := o.binds == adding && p.peek() == '='
		if o.binds < least || assigns {
			break
		}
		if o.op == "not in" {
			p.expect("in")
		}
		return o, true
	}
	p.at = start
	return operator{}, false
}

func (p *parser) operand() Node {
	p.skipLines()
	at := p.pos()
	if owner, ok := p.owner(); ok {
		return p.postfix(&Name{Pos: at, Word: owner})
	}
	n := &Unary{Pos: at}
	binds := signing
	switch {
	case p.take("-"):
		n.Op = "-"
	case p.take("+"):
		n.Op = "+"
	case p.take("!"), p.keyword("not"):
		n.Op = "!"
		binds = negating
	default:
		return p.postfix(p.primary())
	}
	defer p.nest()()
	n.X = p.binary(binds)
	return n
}

var (
	quotedField = regexp.MustCompile(`^\[ ?(?:"([^"]*)"|'([^']*)') ?\]`)
	label       = regexp.MustCompile(`^\[ ?\pL[\pL ',-]*\]`)
)

func (p *parser) postfix(n Node) Node {
	for {
		p.skip()
		switch rest := p.rest(); {
		case !strings.HasPrefix(rest, "..") && (p.take(".") || p.take("?.")):
			word, ok := p.owner()
			if !ok {
				word = p.word()
			}
			n = &Field{Pos: n.Position(), Of: n, Word: word}
		case p.peek() != '[':
			return n
		case quotedField.MatchString(rest):
			match := quotedField.FindStringSubmatch(rest)
			p.at += len(match[0])
			n = &Field{Pos: n.Position(), Of: n, Word: match[1] + match[2]}
		case !p.skipLabel():
			p.take("[")
			n = &Index{Pos: n.Position(), Of: n, Place: p.enclosed("]")}
		}
	}
}

// skipLabel passes over a label like [fire], and reports whether there was one.
func (p *parser) skipLabel() bool {
	if !p.inNotation || p.peek() != '[' {
		return false
	}
	found := label.FindString(p.rest())
	if found == "" || p.isName(strings.Trim(found, "[ ]")) {
		return false
	}
	return p.take(found)
}

func (p *parser) primary() Node {
	at := p.pos()
	start := p.at
	if n, ok := p.number(); ok {
		return p.diceAfter(n, start)
	}
	switch {
	case p.take("("):
		return p.diceAfter(p.enclosed(")"), start)
	case p.take("["):
		return p.bracketed(at)
	case p.take("{"):
		return p.group(at)
	case p.take("#"):
		return &Item{at}
	case p.startsDice():
		return p.dice(&Number{Pos: at, Value: 1}, start)
	case p.peek() == '"' || p.peek() == '\'':
		Fail(at, "text cannot be used here: expressions work on numbers and on yes or no")
	case p.peekWord() == "":
		p.unexpected("write a number, a name or dice like 2d6 here")
	}
	return p.named(at, p.word())
}

func (p *parser) named(at Pos, word string) Node {
	switch {
	case p.peek() == '.' && !strings.HasPrefix(p.rest(), ".."):
	case word == "true" || word == "false":
		return &Bool{Pos: at, Value: word == "true"}
	case word == "nil":
		return &Nil{at}
	case slices.Contains(keywords, word):
		Fail(at, "cannot read %q; write a number, a name or dice like 2d6 here", word)
	case p.accept("("):
		p.sum.testsEach = slices.Contains(Testing, word)
		defer func() { p.sum.testsEach = false }()
		return &Call{Pos: at, Function: word, Arguments: p.list(")")}
	}
	return &Name{Pos: at, Word: word}
}

// Testing lists the functions in which a comparison goes die by die.
var Testing = []string{"count", "any", "all", "none", "one", "keep", "drop"}

// bracketed reads the rest of a list, or of a roll in a dice bot's [[ ]].
func (p *parser) bracketed(at Pos) Node {
	items := p.list("]")
	if p.inNotation && len(items) == 1 {
		if inner, ok := items[0].(*List); ok && len(inner.Items) == 1 {
			return inner.Items[0]
		}
	}
	return &List{Pos: at, Items: items}
}

// group reads the rest of {a, b}kh1. Braces around one expression only group it.
func (p *parser) group(at Pos) Node {
	items := p.list("}")
	p.skipInNotation()
	keep := p.keep()
	switch {
	case keep != nil:
		return &Group{Pos: at, Items: items, Keep: *keep}
	case len(items) == 1:
		return items[0]
	}
	return &List{Pos: at, Items: items}
}

// enclosed reads an expression and the bracket that closes it.
func (p *parser) enclosed(closing string) Node {
	p.brackets++
	n := p.expression()
	p.expect(closing)
	p.brackets--
	return n
}

// list reads expressions with commas between them, and the bracket that closes them.
func (p *parser) list(closing string) []Node {
	p.brackets++
	var items []Node
	for !p.accept(closing) {
		items = append(items, p.expression())
		if !p.accept(",") {
			p.expect(closing)
			break
		}
	}
	p.brackets--
	return items
}
