package lang

import (
	"fmt"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/lang/internal/ir"
	"github.com/teamodds/teamodds/model/lang/internal/syntax"
	"github.com/teamodds/teamodds/sim/dice"
)

// Game lists the one action.
var Game = model.Game{
	Name:     "dice",
	Title:    "Plain dice",
	Modifier: "Added to the total.",
	Kinds:    []model.Kind{model.Declare[Roll]("dice", "Any roll in dice notation, such as 4d6kh3 + 2.")},
}

// Roll is one roll of plain dice. It gives the measure total or, for a yes or no, the chance success.
type Roll struct {
	Roll Expression `required:"yes" help:"Dice notation like 4d6kh3 + 2, 5d10!>=8 or 3d6<=12, or any expression."`

	// scope gives the earlier results of a mission, unless it is nil. Being a function,
	// it also keeps the roll from being taken for equal to another.
	scope func() Scope
}

// Reads reports whether the roll may read earlier results, and so should be built by way of [Roll.In].
func (a *Roll) Reads() bool {
	tree, err := syntax.ParseNotation(string(a.Roll), syntax.Names{})
	return err != nil || strings.Contains(string(a.Roll), "[") || syntax.Any(tree, syntax.Is[*syntax.Name])
}

// In returns the same roll, with names to read.
func (a *Roll) In(scope Scope) model.Action {
	return &Roll{Roll: a.Roll, scope: func() Scope { return scope }}
}

// Build implements [model.Action].
func (a *Roll) Build(t *model.Table) {
	var scope Scope = noNames{}
	if a.scope != nil {
		scope = a.scope()
	}
	tree, err := syntax.ParseNotation(string(a.Roll), namesIn(scope))
	if err == nil {
		c := newCompiler(t, scope)
		c.Text = t.PlayErrorIn("action.roll")
		err = try(func() { c.roll(t, tree) })
	}
	if !report(t, "action.roll", err) {
		t.Measure("total", "the total")
	}
}

// roll compiles the dice action.
func (c *compiler) roll(t *model.Table, tree syntax.Node) {
	name := describe(tree)
	var result *ir.Expr
	modifier := 0
	if comparison, ok := tree.(*syntax.Binary); ok && mirrored[comparison.Op] != "" && !hasNil(comparison) {
		modifier = t.Modifier()
		result = c.rollAgainst(comparison, modifier)
	} else if result = c.asOneRoll(tree); !result.Truth {
		modifier = t.Modifier()
		result = c.Apply("+", c.wholeTotal(number(result), "a roll"), whole(modifier))
	} else {
		t.Idle("the roll has no total to add it to", "action.modifier", "adjust")
	}
	t.Show("read as", "%s", inWords(tree))
	if modifier != 0 {
		t.Show("roll", "%s, %s", name, model.Sum{}.Plus("modifier", modifier))
	}
	if result.Truth {
		c.Result(t.Chance("success", name+" comes up"), result)
	} else {
		c.Result(t.Measure("total", "the total of "+name), result)
	}
	t.Add(c.Lower()...)
}

func hasNil(n *syntax.Binary) bool { return syntax.Is[*syntax.Nil](n.X) || syntax.Is[*syntax.Nil](n.Y) }

// rollAgainst compiles a comparison of totals, with a modifier on the side that is rolled.
func (c *compiler) rollAgainst(n *syntax.Binary, modifier int) *ir.Expr {
	if !hasDice(n.X) && hasDice(n.Y) {
		n = &syntax.Binary{Pos: n.Pos, Op: mirrored[n.Op], X: n.Y, Y: n.X}
	}
	c.At = n.Pos
	// Compiled aside, the comparison shows whether it is ambiguous. Written dice were settled by the parser.
	if !syntax.Is[*syntax.Dice](n.X) {
		c.Within(&ir.Block{}, func() { c.refuseAmbiguous(c.value(n.X), n.Op, n.Y) })
	}
	return c.Apply(n.Op, c.Apply("+", c.asOneRoll(n.X), whole(modifier)), c.asOneRoll(n.Y))
}

// asOneRoll compiles a number as one draw if it can be, which spares the solver the pairs of a large sum.
func (c *compiler) asOneRoll(n syntax.Node) *ir.Expr {
	if !hasDice(n) {
		return c.number(n)
	}
	c.At = n.Position()
	roll, ok := c.OneDraw(describe(n), func() *ir.Expr { return c.number(n) })
	if !ok {
		return c.number(n)
	}
	return c.Draw(roll)
}

// noNames is the scope of a roll outside a mission.
type noNames struct{}

func (noNames) LookUp(name string) (Reading, error) {
	return Reading{}, fmt.Errorf("cannot read %q as dice; write a roll like 2d6+1, 4d6kh3, 3d6! or 5d10>=8", name)
}

func (noNames) Has(string) bool  { return false }
func (noNames) Owners() []string { return nil }

// Notation is a roll that a game takes as an input, such as damage: dice and numbers, added or taken away.
type Notation string

// UnmarshalText checks a roll. [Offset] says where the error is.
func (n *Notation) UnmarshalText(text []byte) error {
	*n = Notation(text)
	_, err := n.compile(new(model.Sheet).Table(model.Place{}))
	return err
}

// Dice returns the whole roll as one draw.
func (n Notation) Dice(t *model.Table) *dice.Dice {
	roll, err := n.compile(t)
	if !report(t, "action", err) {
		return dice.Plain(1, 1) // never rolled: the scenario is refused
	}
	return roll
}

func (n Notation) compile(t *model.Table) (roll *dice.Dice, err error) {
	tree, err := syntax.ParseNotation(string(n), syntax.Names{})
	if err != nil {
		return nil, err
	}
	c := newCompiler(t, noNames{})
	err = try(func() {
		var ok bool
		roll, ok = c.OneDraw(describe(tree), func() *ir.Expr { return c.number(tree) })
		if !ok {
			c.failf("this must be an amount, made of dice and numbers that are added up, like 2d6+1")
		}
	})
	return roll, err
}
