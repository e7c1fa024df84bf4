package lang

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/lang/internal/ir"
	"github.com/teamodds/teamodds/model/lang/internal/syntax"
	"github.com/teamodds/teamodds/sim"
)

// An Expression is a condition or a number.
type Expression string

// A Scope holds the names that an expression can read.
type Scope interface {
	// LookUp finds a name like sneak.margin. The error says what to write instead.
	LookUp(name string) (Reading, error)
	// Has reports whether LookUp would find a name.
	Has(name string) bool
	// Owners lists the steps and members, whose names may be other than plain words.
	Owners() []string
}

// A Reading is how a name is read from a variable of the plan.
type Reading struct {
	Var sim.Var
	// Truth marks a yes or no. No other value is further from 0 than Bound.
	Truth bool
	Bound float64
	// Zeroed makes it 0 where the variable is absent.
	Zeroed bool
	// After, unless it is None, makes it absent for as long as that variable is 0.
	After sim.Var
}

// MaxValue bounds the value of an expression, so that no total over repeats can overflow.
const MaxValue = ir.MaxValue

func namesIn(scope Scope) syntax.Names {
	return syntax.Names{Owners: scope.Owners(), Has: scope.Has}
}

// Compiled is an expression that is ready to go into a plan.
type Compiled struct {
	// Truth marks a yes or no, and Whole what is never a fraction.
	Truth, Whole bool
	// Low and High bound its value.
	Low, High float64

	table    *model.Table
	path     string
	compiler *compiler
	value    *ir.Expr
}

// Compile compiles the input at a path. After a fault, which it puts on the table, it returns a plain no.
func (e Expression) Compile(t *model.Table, path string, scope Scope) Compiled {
	c := newCompiler(t, scope)
	c.Text = t.PlayErrorIn(path)
	value := ir.Truth(false)
	tree, err := syntax.ParseExpression(string(e), namesIn(scope))
	if err == nil {
		err = try(func() { value = c.number(tree) })
	}
	if !report(t, path, err) {
		c = newCompiler(t, scope)
	}
	return Compiled{
		Truth: value.Truth, Whole: value.Whole, Low: value.Low, High: value.High,
		table: t, path: path, compiler: c, value: value,
	}
}

// Condition is [Expression.Compile] for what must be a yes or no.
func (e Expression) Condition(t *model.Table, path string, scope Scope) Compiled {
	compiled := e.Compile(t, path, scope)
	if !compiled.Truth {
		t.Invalid(path, notTruth)
	}
	return compiled
}

// Into returns the parts that put the value in a variable. Only the last writes it. It may be called once.
func (c Compiled) Into(v sim.Var) []sim.Part {
	var parts []sim.Part
	report(c.table, c.path, try(func() {
		c.compiler.Result(v, c.value)
		parts = c.compiler.Lower()
	}))
	return parts
}
