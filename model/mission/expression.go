package mission

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

	"github.com/teamodds/teamodds/model"
)

// Limits on one expression.
const (
	maxLength = 4000
	maxTerms  = 5000
)

// An Expression is a condition or a number, in the language of expr-lang/expr.
//
// expr parses it, but does not run it: a measure may be absent, and a long
// expression must be cut into rules that each read only a few results.
type Expression string

var signs = strings.NewReplacer("≥", ">=", "≤", "<=", "≠", "!=", "’", "'")

// plain returns text in the form in which it is parsed.
func plain(text string) string {
	return strings.Join(strings.Fields(signs.Replace(model.Signs.Replace(strings.ToLower(text)))), " ")
}

// compile parses and compiles a whole expression.
func (c *compiler) compile(e Expression) (value, error) {
	if utf8.RuneCountInString(string(e)) > maxLength {
		return value{}, fmt.Errorf("an expression is at most %d characters", maxLength)
	}
	tree, err := parser.Parse(c.owners.escape(plain(string(e))))
	if syntax, ok := errors.AsType[*file.Error](err); ok {
		hint := ""
		if strings.Contains(syntax.Message, `"="`) {
			hint = "; to compare, write =="
		}
		return value{}, fmt.Errorf("cannot read this expression at character %d: %s%s", syntax.Column+1, syntax.Message, hint)
	} else if err != nil {
		return value{}, err
	}
	return c.value(tree.Node)
}

type compiler struct {
	*scope
	step string
	// bound holds the names given by let, and "#" within a list function.
	bound []binding
	terms int
}

type binding struct {
	name  string
	value value
}

func (c *compiler) value(node ast.Node) (value, error) {
	if c.terms++; c.terms > maxTerms {
		return value{}, fmt.Errorf("this expression has over %d terms, which is the limit", maxTerms)
	}
	switch n := node.(type) {
	case *ast.IntegerNode:
		return number(float64(n.Value)), nil
	case *ast.FloatNode:
		return number(n.Value), nil
	case *ast.BoolNode:
		return truth(n.Value), nil
	case *ast.NilNode:
		return number(math.NaN()), nil
	case *ast.ChainNode:
		return c.value(n.Node)
	case *ast.IdentifierNode, *ast.MemberNode, *ast.PointerNode:
		return c.named(node)
	case *ast.VariableDeclaratorNode:
		v, err := c.value(n.Value)
		if err != nil {
			return v, err
		}
		return c.with(n.Name, v, n.Expr)
	case *ast.UnaryNode:
		return c.unary(n)
	case *ast.BinaryNode:
		return c.binary(n)
	case *ast.ConditionalNode:
		parts, err := c.values(n.Cond, n.Exp1, n.Exp2)
		if err != nil {
			return value{}, err
		}
		return c.choose(parts[0], parts[1], parts[2]), needTruth(parts[0])
	case *ast.BuiltinNode:
		return c.function(n)
	}
	return value{}, fmt.Errorf("%s cannot be used here: expressions work on numbers and on yes or no", node)
}

func (c *compiler) values(nodes ...ast.Node) ([]value, error) {
	values := make([]value, len(nodes))
	for i, node := range nodes {
		var err error
		if values[i], err = c.value(node); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func (c *compiler) with(name string, v value, node ast.Node) (value, error) {
	c.bound = append(c.bound, binding{name, c.settled(v)})
	defer func() { c.bound = c.bound[:len(c.bound)-1] }()
	return c.value(node)
}

func (c *compiler) named(node ast.Node) (value, error) {
	name := dotted(node)
	for _, b := range slices.Backward(c.bound) {
		if b.name == name {
			return b.value, nil
		}
	}
	return c.lookUp(c.owners.unescape(name), c.step)
}

// dotted writes sneak.margin and sneak["margin"] alike.
func dotted(node ast.Node) string {
	switch n := node.(type) {
	case *ast.IdentifierNode:
		return n.Value
	case *ast.StringNode:
		return n.Value
	case *ast.MemberNode:
		return dotted(n.Node) + "." + dotted(n.Property)
	}
	return node.String()
}

func needTruth(values ...value) error {
	if slices.ContainsFunc(values, func(v value) bool { return !v.truth }) {
		return errNotTruth
	}
	return nil
}

func (c *compiler) unary(n *ast.UnaryNode) (value, error) {
	v, err := c.value(n.Node)
	switch {
	case err != nil:
		return v, err
	case n.Operator == "-" || n.Operator == "+":
		return c.operate(n.Operator, number(0), v), nil
	}
	return c.operate("==", v, truth(false)), needTruth(v)
}

func (c *compiler) binary(n *ast.BinaryNode) (value, error) {
	if n.Operator == "in" {
		return c.among(n)
	}
	sides, err := c.values(n.Left, n.Right)
	if err != nil {
		return value{}, err
	}
	op, known := operators[n.Operator]
	if !known {
		return value{}, fmt.Errorf("%s cannot be used here", n.Operator)
	}
	if _, isNil := n.Right.(*ast.NilNode); isNil && (n.Operator == "==" || n.Operator == "!=") {
		return c.operate(n.Operator, c.operate("==", sides[0], sides[0]), truth(false)), nil
	}
	if op.joins {
		err = needTruth(sides...)
	}
	return c.operate(n.Operator, sides[0], sides[1]), err
}

// among compiles "x in 1..3" and "x in [1, 2]".
func (c *compiler) among(n *ast.BinaryNode) (value, error) {
	if span, ok := n.Right.(*ast.BinaryNode); ok && span.Operator == ".." {
		parts, err := c.values(n.Left, span.Left, span.Right)
		if err != nil {
			return value{}, err
		}
		x := c.settled(parts[0])
		return c.operate("&&", c.operate(">=", x, parts[1]), c.operate("<=", x, parts[2])), nil
	}
	list, ok := n.Right.(*ast.ArrayNode)
	if !ok {
		return value{}, errors.New("after in, write a list like [1, 2] or a range like 1..3")
	}
	parts, err := c.values(append([]ast.Node{n.Left}, list.Nodes...)...)
	if err != nil {
		return value{}, err
	}
	x, found := c.settled(parts[0]), truth(false)
	for _, item := range parts[1:] {
		found = c.operate("||", found, c.operate("==", x, item))
	}
	return found, nil
}
