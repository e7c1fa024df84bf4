package syntax

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// A sumSoFar is what came before in the sum being read. In notation, that decides
// whether a comparison after dice counts them, or is of the whole sum.
type sumSoFar struct {
	// started is set after the first term, and comparesWhole once no comparison may count.
	started, comparesWhole bool
	// testsEach is set while the arguments of a function like count are read.
	testsEach bool
}

const (
	suffixNames = `kh|kl|k|dh|dl|ro|rr|r|min|cs|x`
	wholeSuffix = `(?:d\d|` + suffixNames + `)(?:$|[^\pL_])`
)

var (
	// A die's name must not run on into other letters, as in "dodge" or "d6.total".
	diePattern    = regexp.MustCompile(`^d(?:[(\[%]|(?:\d+|f)(?:$|[^\pL\pN_.]|\.\.|` + wholeSuffix + `))`)
	spacedDie     = regexp.MustCompile(`^d \d`)
	bareDie       = regexp.MustCompile(`^d(?:$|[^\pL_]|f|` + suffixNames + `)`)
	suffixPattern = regexp.MustCompile(`^(` + suffixNames + `|f)(?:$|[^\pL_]|` + suffixNames + `)`)
	dropPattern   = regexp.MustCompile(`^-([lh])(?:$|[^\pL\pN_.(])`)
	testPattern   = regexp.MustCompile(`^ ?(>=|<=|==|=|>|<) ?(-?\d+)(\.\d| ?d[\d%(\[]|d\b|df|e\d|_)?`)
	sixes         = regexp.MustCompile(`^66+$`)
)

func (p *parser) isName(word string) bool {
	return p.declared[word] || p.names.Has != nil && p.names.Has(word)
}

// startsDice reports whether dice with no count, like d6, come next.
func (p *parser) startsDice() bool {
	if p.peek() != 'd' {
		return false
	}
	if p.isName(p.peekWord()) {
		return strings.HasPrefix(p.rest(), "d(")
	}
	return diePattern.MatchString(p.rest()) || p.inNotation && spacedDie.MatchString(p.rest())
}

// skipInNotation passes over a space, which only notation allows inside dice.
func (p *parser) skipInNotation() {
	if p.inNotation {
		p.take(" ")
	}
}

// diceAfter reads the dice of which count is the number, if any follow. Otherwise it returns count.
func (p *parser) diceAfter(count Node, start int) Node {
	end := p.at
	p.skipInNotation()
	if p.peek() != 'd' || !bareDie.MatchString(p.rest()) {
		p.at = end
		return count
	}
	return p.dice(count, start)
}

func (p *parser) dice(count Node, start int) Node {
	d := &Dice{Pos: p.origins[start], Count: count}
	dieStart := p.at
	p.take("d")
	p.die(d)
	for more := true; more; {
		end := p.at
		d.Text = strings.ReplaceAll(p.text[start:end], " ", "")
		d.DieText = strings.ReplaceAll(p.text[dieStart:end], " ", "")
		p.skipInNotation()
		more = p.skipLabel() || p.suffix(d, p.at > end)
		if !more {
			p.at = end
		}
	}
	if d.Success == nil {
		p.sum.comparesWhole = true
	}
	if d.Explodes && d.Keep != nil && !d.Compounds && d.Success != nil {
		Fail(d.Pos, "it is unclear which dice to keep when they explode and successes are counted; "+
			"write !! to keep each die with its further rolls")
	}
	return d
}

// die reads what follows the d.
func (p *parser) die(d *Dice) {
	if p.inNotation && spacedDie.MatchString("d"+p.rest()) {
		p.take(" ")
	}
	at := p.pos()
	start := p.at
	sides, written := p.digits()
	switch {
	case sixes.MatchString(p.text[start:p.at]):
		d.Digits = p.at - start
	case written:
		d.Sides = &Number{Pos: at, Value: float64(sides)}
	case p.take("%"):
		d.Sides = &Number{Pos: at, Value: 100}
	case p.take("("):
		d.Sides = p.enclosed(")")
	case p.take("["):
		d.Faces = &List{Pos: at, Items: p.list("]")}
	case p.take("f"):
		d.Faces = &List{Pos: at, Items: []Node{&Number{at, -1}, &Number{at, 0}, &Number{at, 1}}}
	default:
		d.Sides = &Number{Pos: at, Value: 6}
	}
}

// suffix reads one suffix, and reports whether there was one.
func (p *parser) suffix(d *Dice, afterSpace bool) bool {
	at := p.pos()
	if keep := p.keep(); keep != nil {
		if d.Keep != nil || d.Success != nil {
			Fail(at, "write one suffix to keep or drop dice, before any comparison; for more, use highest and lowest")
		}
		d.Keep = keep
		return true
	}
	notEqual := strings.HasPrefix(p.rest(), "!=") && !strings.HasPrefix(p.rest(), "!==")
	if !notEqual && p.take("!") {
		d.Explodes = true
		d.Compounds = d.Compounds || p.take("!")
		p.thresholdAfterMark(d)
		return true
	}
	name := p.suffixName()
	if name == "" || name == "x" && afterSpace || name == "f" && d.Success == nil {
		return p.counting(d)
	}
	p.take(name)
	p.namedSuffix(d, name, at)
	return true
}

func (p *parser) suffixName() string {
	if !unicode.IsLetter(p.peek()) {
		return ""
	}
	if match := suffixPattern.FindStringSubmatch(p.rest()); match != nil {
		return match[1]
	}
	return ""
}

func (p *parser) namedSuffix(d *Dice, name string, at Pos) {
	switch name {
	case "x":
		d.Explodes = true
		if strings.ContainsRune("<>=0123456789", p.peek()) {
			p.threshold(d, at, p.test(d.Text+name))
		}
	case "ro", "rr":
		if d.Reroll != nil {
			Fail(at, "write one suffix to roll again, with a comparison like %s<=2", name)
		}
		d.Once = name == "ro"
		d.Reroll = p.test(d.Text + name)
	case "r":
		Fail(at, "dice programs disagree about a bare r; write ro to roll again once, or rr until the face is gone")
	case "min":
		floor, ok := p.digits()
		if !ok {
			p.unexpected("write the least that a die counts as, like min3")
		}
		d.Floor = floor
	case "cs":
		d.Success = p.test(d.Text + name)
	case "f":
		d.Failure = p.test(d.Text + name)
	}
}

// keep reads a suffix like kh3, dl or -L, if one is next.
func (p *parser) keep() *Keep {
	one := &Number{Pos: p.pos(), Value: 1}
	if match := dropPattern.FindStringSubmatch(p.rest()); match != nil && !p.isName(match[1]) {
		p.take("-" + match[1])
		return &Keep{Drop: true, Lowest: match[1] == "l", Count: one}
	}
	name := p.suffixName()
	if rest := p.rest(); len(rest) > 1 && rest[0] == 'd' && isDigit(rune(rest[1])) {
		name = "d"
	}
	if !strings.HasPrefix(name, "k") && !strings.HasPrefix(name, "d") {
		return nil
	}
	p.take(name)
	keep := &Keep{Drop: name[0] == 'd', Lowest: name == "kl" || name == "dl" || name == "d", Count: one}
	end := p.at
	p.skipInNotation()
	if count, ok := p.digits(); ok {
		one.Value = float64(count)
	} else if p.take("(") {
		keep.Count = p.enclosed(")")
	} else {
		p.at = end
	}
	return keep
}

// peekTest returns the comparison with a plain whole number that text starts with, and its length or 0.
func peekTest(text string) (Test, int) {
	match := testPattern.FindStringSubmatch(text)
	if match == nil || match[3] != "" {
		return Test{}, 0
	}
	number, _ := strconv.ParseInt(match[2], 10, 32) // too many digits give a number that no die meets
	t := Test{Op: match[1], Number: int(number)}
	if t.Op == "=" {
		t.Op = "=="
	}
	return t, len(match[0])
}

// test reads the face or the comparison that follows a suffix. before is what is written up to there.
func (p *parser) test(before string) *Test {
	if face, ok := p.digits(); ok {
		return &Test{Op: "==", Number: face}
	}
	t, length := peekTest(p.rest())
	if length == 0 {
		p.unexpected("write a face or a comparison here, like 1 or <=2")
	}
	p.refuseBare(t, before, "")
	p.at += length
	return &t
}

// refuseBare fails at a > or a <, which some dice programs read as >= or <=.
func (p *parser) refuseBare(t Test, before, more string) {
	if len(t.Op) > 1 {
		return
	}
	beyond := t.Number + 1
	if t.Op == "<" {
		beyond = t.Number - 1
	}
	p.skip()
	Fail(p.pos(), "dice programs disagree about a bare %[1]s; write %[2]s%[1]s=%[3]d to include the %[3]d, "+
		"or %[2]s%[1]s=%[4]d to leave it out%[5]s", t.Op, before, t.Number, beyond, more)
}

// thresholdAfterMark reads the >=9 of 5d10!>=9>=8. One comparison alone is not a threshold.
func (p *parser) thresholdAfterMark(d *Dice) {
	t, length := peekTest(p.rest())
	if length == 0 || p.peek() == ' ' {
		return
	}
	after := p.rest()[length:]
	if _, second := peekTest(after); second > 0 || strings.HasPrefix(after, "cs") {
		p.threshold(d, p.pos(), p.test(d.Text+"!"))
	} else if p.inNotation && d.splitBy(t) {
		p.refuseBare(t, d.Text+"x", "; those say which faces explode, and "+d.Text+"!>= counts successes")
	}
}

func (p *parser) threshold(d *Dice, at Pos, t *Test) {
	_, high, known := d.faceRange()
	if t.Op == "<=" || t.Op == "==" && (!known || t.Number != high) || known && t.Number > high || t.Number < 1 {
		Fail(at, "only a die's highest faces can explode, as in 5d10x>=9; to multiply, write *")
	}
	d.ExplodesFrom = t.Number
}

// counting reads the comparison of a roll like 5d10>=8, and reports whether there was one.
func (p *parser) counting(d *Dice) bool {
	if !p.inNotation || d.Success != nil || p.sum.comparesWhole {
		return false
	}
	t, length := peekTest(p.rest())
	count, isWritten := d.Count.(*Number)
	// In 5+1d20>=15 the 5 is a bonus to the die, and in 2+5d10>=8 it is two more successes.
	hasBonus := p.sum.started && isWritten && count.Value == 1
	if length == 0 || hasBonus || !d.splitBy(t) {
		return false
	}
	p.refuseBare(t, d.Text, fmt.Sprintf("; for the total, write sum(%s)%s%d", d.Text, t.Op, t.Number))
	p.at += length
	d.Success = &t
	return true
}

// splitBy reports whether one die can both meet and miss a test, by either reading of a bare > or <.
func (d *Dice) splitBy(t Test) bool {
	low, high, known := d.faceRange()
	if d.Compounds {
		high = max(high, t.Number+1)
	}
	switch {
	case !known || low == high:
		return false
	case t.Op == ">=":
		return low < t.Number && t.Number <= high
	case t.Op == "<=":
		return low <= t.Number && t.Number < high
	}
	return low <= t.Number && t.Number <= high
}

// faceRange returns the lowest and the highest face, if the die's faces are written as plain numbers.
func (d *Dice) faceRange() (low, high int, known bool) {
	if sides, ok := d.Sides.(*Number); ok {
		return 1, int(min(sides.Value, 1e9)), true
	}
	for range d.Digits {
		low = 10*low + 1
	}
	faces, isList := d.Faces.(*List)
	if !isList {
		return low, 6 * low, d.Digits > 0
	}
	for i, face := range faces.Items {
		value, ok := Written(face)
		if !ok {
			return 0, 0, false
		}
		if i == 0 {
			low, high = int(value), int(value)
		}
		low = min(low, int(value))
		high = max(high, int(value))
	}
	return low, high, true
}

// Written returns the value of a number that is written in digits, with or without a minus sign.
func Written(node Node) (float64, bool) {
	switch n := node.(type) {
	case *Number:
		return n.Value, true
	case *Unary:
		value, ok := Written(n.X)
		return -value, ok && n.Op == "-"
	}
	return 0, false
}
