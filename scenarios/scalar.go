package scenarios

import (
	"encoding"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/lang"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// scalar reads a number, a flag, a word or text.
func (r *reader) scalar(n *tree.Node, f *model.Field, v reflect.Value, path string) {
	if !n.Is(tree.Scalar) {
		r.fail(n, path, "%s takes one value, not %s", lastKey(path), n.Describe())
		return
	}
	// usual is the value in its usual spelling.
	var usual string
	if f.Formula {
		if _, err := ParseNumber(n.Text); err != nil {
			v.SetString(n.Text)
			return
		}
	}
	switch f.Type {
	case model.Whole:
		whole := r.whole(n, f, path)
		usual = strconv.Itoa(whole)
		if f.Formula {
			v.SetString(usual)
		} else {
			v.SetInt(int64(whole))
		}
	case model.Probability:
		chance := r.probability(n, path)
		v.SetFloat(chance)
		usual = formatDecimal(chance)
	case model.Flag:
		yes := r.flag(n, path)
		v.SetBool(yes)
		usual = strconv.FormatBool(yes)
	case model.Word:
		usual = r.word(n, f, path)
		v.SetString(usual)
	default:
		r.text(n, v, path)
	}
	// The declaration of an item has no key. One word of a list is no setting of its own.
	if f.Key != "" || f.Type == model.Whole {
		r.noteSetting(path, f, usual)
	}
}

// whole returns a number within its bounds, even after a problem.
func (r *reader) whole(n *tree.Node, f *model.Field, path string) int {
	text := n.Text
	if f.Unit != "" {
		text = strings.Trim(text, f.Unit+" ")
	}
	value, err := ParseWhole(text)
	if err != nil && f.YesIsOne {
		if yes, ok := parseFlag(text); yes {
			return 1
		} else if ok {
			return 0
		}
	}
	if err != nil {
		r.fail(n, path, "%s %s %v", lastKey(path), n.Describe(), err)
	} else if value < f.Min || value > f.Max {
		message := fmt.Sprintf("%s is from %s, not %s. %s", lastKey(path), allowedValues(f), n.Text, f.Help)
		r.forbid(n, path, "%s", strings.TrimSpace(message))
	}
	return min(max(value, f.Min), f.Max)
}

func (r *reader) probability(n *tree.Node, path string) float64 {
	number, err := ParseNumber(n.Text)
	if err != nil {
		r.fail(n, path, "%s %s %v; write a chance like 0.3 or 30%%", lastKey(path), n.Describe(), err)
	} else if number.Value < 0 || number.Value > 1 {
		r.forbid(n, path, "%s is from 0 to 1, or from 0%% to 100%%, not %s", lastKey(path), n.Text)
	}
	return number.Value
}

func (r *reader) flag(n *tree.Node, path string) bool {
	yes, ok := parseFlag(n.Text)
	if !ok {
		r.fail(n, path, "%s is yes or no, not %s", lastKey(path), n.Describe())
	}
	return yes
}

// word returns one of the input's choices, or "" after a problem.
func (r *reader) word(n *tree.Node, f *model.Field, path string) string {
	if word, ok := findWord(n.Text, f); ok {
		return word
	}
	// A number that is not among the choices is out of bounds, and a sweep may pass over it.
	if _, err := ParseNumber(n.Text); err == nil {
		r.forbid(n, path, "%s cannot be %s; choose from %s", lastKey(path), n.Text, strings.Join(f.Choices(), ", "))
	} else {
		r.fail(n, path, "%s cannot be %s%s", lastKey(path), n.Describe(), model.Suggest(n.Text, f.Choices()))
	}
	return ""
}

// findWord returns the usual spelling of the choice that text means.
func findWord(text string, f *model.Field) (string, bool) {
	// Most words are written just as they are declared.
	if word, ok := model.Spell(text, f.Words); ok {
		return word, true
	}
	// Folding a number would lose its minus sign.
	if number, err := ParseNumber(text); err == nil {
		return model.Spell(formatDecimal(number.Value), f.Words)
	}
	return model.Spell(model.Fold(text), f.Words)
}

// text reads a string, or a type that has a syntax of its own.
func (r *reader) text(n *tree.Node, v reflect.Value, path string) {
	parser, ok := v.Addr().Interface().(encoding.TextUnmarshaler)
	if !ok {
		v.SetString(n.Text)
		return
	}
	if err := parser.UnmarshalText([]byte(n.Text)); err != nil {
		p := newProblem(n.PositionOf(lang.Offset(err)), path, "%v", err)
		if lang.Offset(err) > 0 {
			p.offset = lang.Offset(err) + 1
		}
		r.failAll(Problems{p}, path)
	}
}

// formatDecimal writes a number with no exponent, and no more digits than it needs.
func formatDecimal(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }
