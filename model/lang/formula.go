package lang

import (
	"fmt"
	"maps"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/lang/internal/ir"
	"github.com/teamodds/teamodds/model/lang/internal/syntax"
)

// A Formula is an expression with no dice that a game takes as an input, and works out in its own rules.
// It gives a whole number, or a yes or no as 1 or 0.
type Formula string

// Terms says what a formula may read.
type Terms struct {
	// Known holds the numbers that are the same in every trial.
	Known map[string]int
	// Pool names a pool whose items come one by one, and are never negative. It may be empty.
	Pool string
	// Later names the numbers that are given to [Function.Value], in order.
	Later []string
}

// A Tally is what a formula must remember of the items so far. The zero Tally is that of none.
// It is as small as the formula allows: for max(p) only the highest item, and for
// sum(highest(p, 2)) only two. So it suits the state of a [sim.Rule].
type Tally string

// A Function is a compiled formula. It is safe for concurrent use.
type Function struct{ compiled *ir.Function }

// Compile compiles the input at a path. After a fault, which it puts on the table, the function gives 0.
func (f Formula) Compile(t *model.Table, path string, terms Terms) *Function {
	compiled, err := f.compile(terms)
	if !report(t, path, err) {
		compiled, _ = Formula("0").compile(terms) // which has no fault
	}
	return &Function{compiled}
}

func (f Formula) compile(terms Terms) (compiled *ir.Function, err error) {
	const largest = 1e9
	tree, err := syntax.ParseExpression(string(f), syntax.Names{})
	if err != nil {
		return nil, err
	}
	c := newCompiler(nil, terms.scope())
	err = try(func() {
		syntax.Inspect(refuseDice, tree)
		items := c.Arriving(0, largest)
		c.set(name{word: terms.Pool}, value{pool: items})
		for word, n := range terms.Known {
			c.set(name{word: word}, number(whole(n)))
		}
		var later []*ir.Expr
		for _, word := range terms.Later {
			later = append(later, c.Later(-largest, largest))
			c.set(name{word: word}, number(later[len(later)-1]))
		}
		compiled = c.Function(items, later, c.wholeTotal(number(c.number(tree)), "what this formula gives"))
	})
	return compiled, err
}

func refuseDice(n syntax.Node) bool {
	call, isCall := n.(*syntax.Call)
	if syntax.Is[*syntax.Dice](n) || isCall && (call.Function == "deal" || call.Function == "roll") {
		syntax.Fail(n.Position(), "this formula cannot roll dice of its own; write a mechanic for that")
	}
	return true
}

// termNames is the scope of a formula. The names in it are bound already, so it only suggests them.
type termNames struct {
	noNames
	known []string
}

func (terms Terms) scope() Scope {
	known := slices.Concat([]string{terms.Pool}, terms.Later, slices.Sorted(maps.Keys(terms.Known)))
	return termNames{known: slices.DeleteFunc(known, func(word string) bool { return word == "" })}
}

func (s termNames) LookUp(name string) (Reading, error) {
	return Reading{}, fmt.Errorf("nothing is called %s here%s", name, model.Suggest(name, s.known))
}

// Add returns the tally after one more item. The order of the items does not matter.
func (f *Function) Add(t Tally, item int) Tally { return Tally(f.compiled.Add(string(t), item)) }

// Reads reports whether the value depends on the number at a place in [Terms.Later].
// A rule need not keep track of one that does not.
func (f *Function) Reads(later int) bool { return f.compiled.Reads(later) }

// Value returns what the formula gives for some items, and the numbers of [Terms.Later].
// That is [sim.Absent] after a division by 0. An error is for a value over [MaxValue].
func (f *Function) Value(t Tally, later ...int) (int, error) {
	return f.compiled.Value(string(t), later)
}
