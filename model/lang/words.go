package lang

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/lang/internal/syntax"
)

// describe writes an expression back in a short form, without a dice bot's wrapping: "4d6kh3+2".
func describe(node syntax.Node) string {
	switch n := node.(type) {
	case *syntax.Number:
		return strconv.FormatFloat(n.Value, 'f', -1, 64)
	case *syntax.Bool:
		return strconv.FormatBool(n.Value)
	case *syntax.Name:
		return n.Word
	case *syntax.Item:
		return "#"
	case *syntax.Field:
		return describe(n.Of) + "." + n.Word
	case *syntax.Index:
		return operand(n.Of, describe) + "[" + describe(n.Place) + "]"
	case *syntax.Unary:
		return n.Op + operand(n.X, describe)
	case *syntax.Binary:
		op := n.Op
		if strings.ContainsAny(op, "&|n") {
			op = " " + op + " "
		}
		return side(n, n.X, describe) + op + side(n, n.Y, describe)
	case *syntax.Conditional:
		return describe(n.Test) + " ? " + describe(n.Yes) + " : " + describe(n.No)
	case *syntax.Let:
		return "let " + n.Word + " = " + describe(n.Value) + "; " + describe(n.Body)
	case *syntax.Call:
		return n.Function + "(" + strings.Join(all(n.Arguments, describe), ", ") + ")"
	case *syntax.List:
		return "[" + strings.Join(all(n.Items, describe), ", ") + "]"
	case *syntax.Group:
		return "{" + strings.Join(all(n.Items, describe), ", ") + "}" + n.Keep.String() + describe(n.Keep.Count)
	case *syntax.Dice:
		return n.Text
	}
	return "nil"
}

func all(nodes []syntax.Node, write func(syntax.Node) string) []string {
	texts := make([]string, len(nodes))
	for i, n := range nodes {
		texts[i] = write(n)
	}
	return texts
}

// operand writes a node, in brackets if it has operators of its own.
func operand(n syntax.Node, write func(syntax.Node) string) string {
	if syntax.Is[*syntax.Binary](n) || syntax.Is[*syntax.Conditional](n) || syntax.Is[*syntax.Let](n) {
		return "(" + write(n) + ")"
	}
	return write(n)
}

// side writes one side of an operator, in brackets only if it needs them.
func side(n *syntax.Binary, inner syntax.Node, write func(syntax.Node) string) string {
	if b, ok := inner.(*syntax.Binary); ok {
		tighter := syntax.Binds(b.Op) - syntax.Binds(n.Op)
		if tighter > 0 || tighter == 0 && inner == n.X && n.Op != "**" {
			return write(inner)
		}
	}
	if d, ok := inner.(*syntax.Dice); ok && d.Success != nil && syntax.IsComparison(n.Op) {
		return "(" + write(inner) + ")"
	}
	return operand(inner, write)
}

var operatorWords = map[string]string{
	"+": "plus", "-": "minus", "*": "times", "/": "divided by", "//": "divided, rounding down, by",
	"==": "is exactly", "!=": "is not", "<": "is under", "<=": "is at most", ">": "is over", ">=": "is at least",
	"&&": "and", "||": "or", "in": "is in", "not in": "is not in",
}

// functionWords has a pattern for what each function gives, with its arguments in order.
var functionWords = map[string]string{
	"sum/1": "the total of %s", "size/1": "how many there are of %s",
	"max/1": "the highest of %s", "min/1": "the lowest of %s",
	"highest/2": "the highest %[2]s of %[1]s", "lowest/2": "the lowest %[2]s of %[1]s",
	"sets/1": "the sizes of the sets in %s", "straight/1": "the longest run of faces in %s",
	"without/2": "%s less those matched by %s", "wins/2": "the sorted pairs that %s wins against %s",
	"roll/2": "%s rolls of %s", "deal/2": "%s cards dealt from %s", "deck/2": "%[2]s each of %[1]s",
	"floor/1": "%s, rounded down", "ceil/1": "%s, rounded up", "round/1": "%s, rounded",
}

// inWords says how a roll was read.
func inWords(node syntax.Node) string {
	if n, ok := node.(*syntax.Binary); ok && syntax.Binds(n.Op) <= syntax.Binds("==") {
		return "whether " + totalInWords(n)
	}
	return totalInWords(node)
}

// totalInWords is for a place where a pool stands for its total.
func totalInWords(node syntax.Node) string {
	switch n := node.(type) {
	case *syntax.Binary:
		if words := operatorWords[n.Op]; words != "" {
			left := side(n, n.X, totalInWords)
			if strings.Contains(left, ", ") {
				left += ","
			}
			return left + " " + words + " " + side(n, n.Y, totalInWords)
		}
	case *syntax.Dice:
		if count, _ := syntax.Written(n.Count); n.Success == nil && (count != 1 || n.Explodes) {
			return "the total of " + diceInWords(n)
		}
	}
	return poolInWords(node)
}

func poolInWords(node syntax.Node) string {
	switch n := node.(type) {
	case *syntax.Dice:
		return diceInWords(n)
	case *syntax.Group:
		return model.JoinWords(all(n.Items, inBrackets), "and") + ", " + keepInWords(n.Keep)
	case *syntax.Call:
		return callInWords(n)
	}
	return describe(node)
}

func inBrackets(n syntax.Node) string {
	words := totalInWords(n)
	if strings.Contains(words, " ") {
		return "(" + words + ")"
	}
	return words
}

func callInWords(n *syntax.Call) string {
	if pattern := functionWords[n.Function+"/"+strconv.Itoa(len(n.Arguments))]; pattern != "" {
		arguments := make([]any, len(n.Arguments))
		for i, argument := range n.Arguments {
			arguments[i] = poolInWords(argument)
		}
		return fmt.Sprintf(pattern, arguments...)
	}
	test, isShort := n.Arguments[0].(*syntax.Binary)
	switch {
	case n.Function == "max":
		return "the highest of " + model.JoinWords(all(n.Arguments, inBrackets), "and")
	case n.Function == "min":
		return "the lowest of " + model.JoinWords(all(n.Arguments, inBrackets), "and")
	case n.Function == "count" && len(n.Arguments) == 1 && isShort && syntax.IsComparison(test.Op):
		return poolInWords(test.X) + ", counting each that " + operatorWords[test.Op] + " " + describe(test.Y)
	}
	return describe(n)
}

func diceInWords(n *syntax.Dice) string {
	count := operand(n.Count, describe)
	var clauses []string
	switch {
	case n.Faces != nil:
		clauses = []string{count + " of a die with the faces " + strings.Trim(describe(n.Faces), "[]")}
	case n.Digits > 0:
		clauses = []string{count + "d" + strings.Repeat("6", n.Digits), "with a d6 for each digit"}
	case syntax.Is[*syntax.Number](n.Sides) && strings.Trim(describe(n.Sides), "6") != "" || describe(n.Sides) == "6":
		clauses = []string{count + "d" + describe(n.Sides)}
	default:
		clauses = []string{count + "d(" + describe(n.Sides) + ")"}
	}
	if n.Reroll != nil && n.Once {
		clauses = append(clauses, "rolling "+testInWords(n.Reroll)+" again once")
	} else if n.Reroll != nil {
		clauses = append(clauses, "rolling "+testInWords(n.Reroll)+" again until it is gone")
	}
	if n.Floor != 0 {
		clauses = append(clauses, "each die at least "+strconv.Itoa(n.Floor))
	}
	if n.Explodes {
		clauses = append(clauses, explosionInWords(n))
	}
	if n.Keep != nil {
		clauses = append(clauses, keepInWords(*n.Keep))
	}
	if n.Success != nil {
		clauses = append(clauses, "counting each die that shows "+testInWords(n.Success))
	}
	if n.Failure != nil {
		clauses = append(clauses, "less one for each that shows "+testInWords(n.Failure))
	}
	return strings.Join(clauses, ", ")
}

func explosionInWords(n *syntax.Dice) string {
	faces := "top face"
	if n.ExplodesFrom != 0 {
		faces = strconv.Itoa(n.ExplodesFrom) + " or more"
	}
	if n.Compounds || n.Keep != nil {
		return "each " + faces + " rolled again and added to its die"
	}
	return "each " + faces + " adding another die"
}

func keepInWords(k syntax.Keep) string {
	verb, end := "keeping", "highest"
	if k.Drop {
		verb = "dropping"
	}
	if k.Lowest {
		end = "lowest"
	}
	if count := describe(k.Count); count != "1" {
		end += " " + count
	}
	return verb + " the " + end
}

func testInWords(t *syntax.Test) string {
	switch t.Op {
	case ">=":
		return model.Number(t.Number) + " or more"
	case "<=":
		return model.Number(t.Number) + " or less"
	}
	return model.Number(t.Number)
}
