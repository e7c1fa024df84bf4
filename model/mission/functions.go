package mission

import (
	"fmt"
	"math"

	"github.com/expr-lang/expr/ast"

	"github.com/teamodds/teamodds/sim"
)

var roundings = map[string]func(float64) float64{
	"abs": math.Abs, "floor": math.Floor, "ceil": math.Ceil, "round": math.Round, "int": math.Trunc,
}

// folds gives the operator that each list function puts between its items.
var folds = map[string]string{
	"min": "min", "max": "max", "sum": "+", "count": "+", "one": "+", "all": "&&", "any": "||", "none": "||",
}

func (c *compiler) function(n *ast.BuiltinNode) (value, error) {
	if f, ok := roundings[n.Name]; ok && len(n.Arguments) == 1 {
		v, err := c.value(n.Arguments[0])
		eval := v.eval
		v.eval, v.truth, v.whole, v.linear = func(in sim.Values) float64 { return f(eval(in)) }, false, v.whole || n.Name != "abs", nil
		return v, err
	}
	op, ok := folds[n.Name]
	if !ok {
		return value{}, fmt.Errorf("%s cannot be used like this; the functions are abs, floor, ceil, round, int, min, max, sum, count, all, any, one and none", n.Name)
	}
	items, err := c.items(n)
	if err != nil {
		return value{}, err
	}
	if len(items) == 0 {
		return value{}, fmt.Errorf("%s needs something to work on", n.Name)
	}
	if n.Name != "min" && n.Name != "max" && n.Name != "sum" {
		err = needTruth(items...)
	}
	v := items[0]
	if op == "+" {
		v = c.operate("+", number(0), v)
	}
	for _, item := range items[1:] {
		v = c.operate(op, v, item)
	}
	switch n.Name {
	case "one":
		v = c.operate("==", v, number(1))
	case "none":
		v = c.operate("==", v, truth(false))
	}
	return v, err
}

// items compiles the arguments of max(a, b), count([a, b]) or all([a, b], # > 3).
func (c *compiler) items(n *ast.BuiltinNode) ([]value, error) {
	if len(n.Arguments) == 0 {
		return nil, nil
	}
	list, isList := n.Arguments[0].(*ast.ArrayNode)
	if !isList {
		return c.values(n.Arguments...)
	}
	items, err := c.values(list.Nodes...)
	for _, argument := range n.Arguments[1:] {
		test, ok := argument.(*ast.PredicateNode)
		if !ok {
			return nil, fmt.Errorf("%s takes one list", n.Name)
		}
		for i := 0; i < len(items) && err == nil; i++ {
			items[i], err = c.with("#", items[i], test.Node)
		}
	}
	return items, err
}
