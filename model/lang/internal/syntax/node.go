// Package syntax parses the rule language: dice notation, expressions and the
// statements of a mechanic. All three share one grammar.
//
//	program    = { statement (newline | ";") }
//	statement  = target ("=" | "+=" | "-=") expression
//	           | "if" expression block [ "else" (block | if statement) ]
//	           | "for" name "in" expression block
//	           | "while" expression block
//	expression = "let" name "=" expression ";" expression
//	           | binary [ "?" expression ":" expression ]
//	binary     = operand { operator operand }
//	operand    = { "-" | "+" | "!" | "not" } primary { "." name | "[" expression "]" }
//	primary    = number | dice | name | "#" | name "(" list ")" | "[" list "]" | "(" expression ")"
//	dice       = [ number | "(" expression ")" ] "d" sides { suffix }
//
// What a character means depends on where it stands, as with the ! of 3d6!, so
// there is no separate lexer. scan.go reads words and numbers, expression.go and
// statement.go build the tree, and dice.go reads dice and their suffixes.
//
// Letter case does not matter. A [Pos] is always a place in the text as the user wrote it.
package syntax

import "fmt"

// A Pos is a place in a text, in bytes from its start.
type Pos int

// Position returns p. Each node embeds the Pos at which an error about it points.
func (p Pos) Position() Pos { return p }

// An Error is a fault at some place in a text.
type Error struct {
	At      Pos
	Message string
}

func (e *Error) Error() string { return e.Message }

// Fail stops parsing or compiling. A deferred [Catch] makes it the error.
func Fail(at Pos, format string, args ...any) {
	panic(&Error{At: at, Message: fmt.Sprintf(format, args...)})
}

// Catch puts the error of a [Fail] in *err. Any other panic goes on.
func Catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case *Error:
		*err = r
	default:
		panic(r)
	}
}

// A Node is an expression or a statement.
type Node interface{ Position() Pos }

// The expressions.
type (
	// A Number is written in digits.
	Number struct {
		Pos
		Value float64
	}
	// A Bool is true or false.
	Bool struct {
		Pos
		Value bool
	}
	// Nil is the absent measure.
	Nil struct{ Pos }
	// A Name is one word, in lower case, or one of [Names.Owners] as it is listed there.
	Name struct {
		Pos
		Word string
	}
	// Item is the # that stands for each die or item in turn.
	Item struct{ Pos }
	// A Field is Of.Word.
	Field struct {
		Pos
		Of   Node
		Word string
	}
	// An Index is Of[Place].
	Index struct {
		Pos
		Of, Place Node
	}
	// A Unary is Op X, where Op is -, + or !.
	Unary struct {
		Pos
		Op string
		X  Node
	}
	// A Binary is X Op Y. An operator with two spellings has its symbolic one, and a range has "..".
	Binary struct {
		Pos
		Op   string
		X, Y Node
	}
	// A Conditional is Test ? Yes : No.
	Conditional struct {
		Pos
		Test, Yes, No Node
	}
	// A Let is let Word = Value; Body.
	Let struct {
		Pos
		Word        string
		Value, Body Node
	}
	// A Call is Function(Arguments).
	Call struct {
		Pos
		Function  string
		Arguments []Node
	}
	// A List is [Items].
	List struct {
		Pos
		Items []Node
	}
	// A Group is {Items}kh1: the totals of some rolls, of which some are kept.
	Group struct {
		Pos
		Items []Node
		Keep  Keep
	}
)

// Dice is a group of like dice, with its suffixes.
type Dice struct {
	Pos
	// Text is how it is written, without spaces, and DieText is the same from the d on.
	Text, DieText string
	Count         Node
	// One of these says what the die is: d6 or d(n), d[1, 3] or dF, and d66.
	Sides, Faces Node
	Digits       int

	// Reroll says which faces are rolled again: Once, or else until they are gone.
	Reroll *Test
	Once   bool
	// Floor is the least that a die counts as, or 0.
	Floor int
	// Explodes is set if a high face is rolled again, and Compounds if that adds to the same die.
	Explodes, Compounds bool
	// ExplodesFrom is the lowest such face, or 0 for only the top one.
	ExplodesFrom int
	Keep         *Keep
	// With a Success, the value is the number of dice that pass it, less those that pass Failure.
	Success, Failure *Test
}

// A Test compares a die with a number. Op is ==, <= or >=.
type Test struct {
	Op     string
	Number int
}

// Passes reports whether a face passes the test.
func (t Test) Passes(face int) bool {
	return face == t.Number || t.Op == "<=" && face < t.Number || t.Op == ">=" && face > t.Number
}

// A Keep is a suffix like kh3 or dl1.
type Keep struct {
	Drop, Lowest bool
	Count        Node
}

// String returns the suffix without its number.
func (k Keep) String() string {
	verb, end := "k", "h"
	if k.Drop {
		verb = "d"
	}
	if k.Lowest {
		end = "l"
	}
	return verb + end
}

// The statements.
type (
	// An Assign is Target = Value. Op is + for +=, - for -=, and otherwise empty.
	Assign struct {
		Pos
		Target Node
		Op     string
		Value  Node
	}
	// An If is if Test { Then } else { Else }.
	If struct {
		Pos
		Test       Node
		Then, Else []Node
	}
	// A For is for Word in Over { Body }.
	For struct {
		Pos
		Word string
		Over Node
		Body []Node
	}
	// A While is while Test { Body }.
	While struct {
		Pos
		Test Node
		Body []Node
	}
)

// Inspect calls visit on each node, and then on those inside it unless visit returns false.
func Inspect(visit func(Node) bool, nodes ...Node) {
	for _, n := range nodes {
		if n != nil && visit(n) {
			Inspect(visit, children(n)...)
		}
	}
}

// Any reports whether a node, or any inside it, passes a test.
func Any(n Node, test func(Node) bool) bool {
	found := false
	Inspect(func(inner Node) bool {
		found = found || test(inner)
		return !found
	}, n)
	return found
}

// Is reports whether a node has the type T.
func Is[T Node](n Node) bool {
	_, ok := n.(T)
	return ok
}

func children(node Node) []Node {
	switch n := node.(type) {
	case *Field:
		return []Node{n.Of}
	case *Index:
		return []Node{n.Of, n.Place}
	case *Unary:
		return []Node{n.X}
	case *Binary:
		return []Node{n.X, n.Y}
	case *Conditional:
		return []Node{n.Test, n.Yes, n.No}
	case *Let:
		return []Node{n.Value, n.Body}
	case *Call:
		return n.Arguments
	case *List:
		return n.Items
	case *Group:
		return append([]Node{n.Keep.Count}, n.Items...)
	case *Dice:
		if n.Keep != nil {
			return []Node{n.Count, n.Sides, n.Faces, n.Keep.Count}
		}
		return []Node{n.Count, n.Sides, n.Faces}
	case *Assign:
		return []Node{n.Target, n.Value}
	case *If:
		return append(append([]Node{n.Test}, n.Then...), n.Else...)
	case *For:
		return append([]Node{n.Over}, n.Body...)
	case *While:
		return append([]Node{n.Test}, n.Body...)
	}
	return nil
}
