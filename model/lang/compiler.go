package lang

import (
	"errors"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/lang/internal/ir"
	"github.com/teamodds/teamodds/model/lang/internal/syntax"
	"github.com/teamodds/teamodds/sim/dice"
)

// A compiler turns one text's tree into instructions. It stops at the first fault, with [syntax.Fail].
type compiler struct {
	*ir.Builder
	names names
	// outer gives the names from outside the text. It may be nil.
	outer Scope
	// read holds those that have been looked up, so that each has one variable.
	read map[string]*ir.Expr
	// item is what # stands for, if anything.
	item *value
	// dies holds the dice made so far, by how they are written.
	dies map[dieKey]dice.Pool
	// setAt gives where each plain name was last set.
	setAt map[string]syntax.Pos
	// merged lists each name like group.dice whose members' pools a function has taken as one.
	merged []string
	// hidden counts the names that the compiler has made up.
	hidden int
	// rounds is how often the loops around what is being compiled are known to run it.
	rounds float64
}

func newCompiler(t *model.Table, outer Scope) *compiler {
	return &compiler{
		Builder: ir.NewBuilder(t),
		names:   newNames(),
		outer:   outer,
		rounds:  1,
		read:    map[string]*ir.Expr{},
		dies:    map[dieKey]dice.Pool{},
		setAt:   map[string]syntax.Pos{},
	}
}

func (c *compiler) failf(format string, args ...any) { syntax.Fail(c.At, format, args...) }

// bind gives a name a value until the function that it returns is called.
func (c *compiler) bind(word string, v value) func() {
	key := name{word: word}
	before, wasSet := c.names.get(key)
	c.set(key, v)
	return func() {
		c.names.forget(key)
		if wasSet {
			c.names.put(key, before)
		}
	}
}

func (c *compiler) set(key name, v value) {
	if v.number != nil {
		v.number = c.Shared(v.number)
	}
	c.names.put(key, binding{value: v})
}

// try runs a compiler, and returns the fault at which it stops, if any.
func try(compile func()) (err error) {
	defer syntax.Catch(&err)
	compile()
	return nil
}

// Offset returns the place in a text, in bytes, that an error of this package is about.
func Offset(err error) int {
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		return int(fault.At)
	}
	return 0
}

// report puts the fault in the text of the input at path on the table. It reports whether there was none.
func report(t *model.Table, path string, err error) bool {
	if err != nil && err.Error() != ir.ErrUnaffordable.Error() {
		t.InvalidAt(path, Offset(err), err.Error())
	}
	return err == nil
}
