package scenarios

import (
	"encoding"
	"reflect"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// A Setting is the value that one input has in a scenario, written or not.
type Setting struct {
	Path  string
	Field *model.Field
	// Value is empty for an input that is left out and has no default.
	Value string
	// Unlisted marks a trait that the member does not have.
	Unlisted bool
}

func (r *reader) record(path string, f *model.Field, value string) {
	if r.settings != nil && f.Type <= model.Word {
		r.note(Setting{Path: path, Field: f, Value: value})
	}
}

func (r *reader) note(s Setting) {
	// Of a step's member, only what the step overrides is an input of the step's.
	if m := r.member; m == nil || m.override == nil || m.override.get(lastKey(s.Path)) != nil {
		*r.settings = append(*r.settings, s)
	}
}

// scalar reads a number, a flag, a word or text.
func (r *reader) scalar(n *node, f *model.Field, v reflect.Value, path string) {
	key := lastKey(path)
	if n.shape != scalar {
		r.fail(n, path, "%s takes one value, not %s", key, n.describe())
		return
	}
	text := n.text
	switch f.Type {
	case model.Whole:
		v.SetInt(int64(r.whole(n, f, path)))
		text = strconv.Itoa(int(v.Int()))
	case model.Probability:
		number, err := ParseNumber(text)
		if err != nil {
			r.fail(n, path, "%s %s %v; write a chance like 0.3 or 30%%", key, n.describe(), err)
		} else if number.Value < 0 || number.Value > 1 {
			r.forbid(n, path, "%s is from 0 to 1, or from 0%% to 100%%, not %s", key, text)
		}
		v.SetFloat(number.Value)
		text = strconv.FormatFloat(number.Value, 'f', -1, 64)
	case model.Flag:
		yes, ok := parseFlag(text)
		if !ok {
			r.fail(n, path, "%s is yes or no, not %s", key, n.describe())
		}
		v.SetBool(yes)
		text = strconv.FormatBool(yes)
	case model.Word:
		text = r.word(n, f, path)
		v.SetString(text)
	default:
		if u, ok := v.Addr().Interface().(encoding.TextUnmarshaler); !ok {
			v.SetString(text)
		} else if err := u.UnmarshalText([]byte(text)); err != nil {
			r.fail(n, path, "%v", err)
		}
	}
	if f.Key != "" || f.Type == model.Whole {
		r.record(path, f, text)
	}
}

func (r *reader) whole(n *node, f *model.Field, path string) int {
	text := n.text
	if f.Unit != "" {
		text = strings.Trim(text, f.Unit+" ")
	}
	value, err := ParseWhole(text)
	if err != nil && f.YesIsOne {
		if yes, ok := parseFlag(text); ok {
			return sim.Bit(yes)
		}
	}
	if err != nil {
		r.fail(n, path, "%s %s %v", lastKey(path), n.describe(), err)
	} else if value < f.Min || value > f.Max {
		message := lastKey(path) + " is from " + model.Number(f.Min) + " to " + model.Number(f.Max) + ", not " + n.text + ". " + f.Help
		r.forbid(n, path, "%s", strings.TrimSpace(message))
	}
	return min(max(value, f.Min), f.Max)
}

// spelling is how a word is looked up. Folding a number would lose its minus sign.
func spelling(text string) string {
	if number, err := ParseNumber(text); err == nil {
		return strconv.FormatFloat(number.Value, 'f', -1, 64)
	}
	return model.Fold(text)
}

func (r *reader) word(n *node, f *model.Field, path string) string {
	word, ok := model.Spell(spelling(n.text), f.Words)
	if ok {
		return word
	}
	if _, err := ParseNumber(n.text); err == nil {
		r.forbid(n, path, "%s cannot be %s; choose from %s", lastKey(path), n.text, strings.Join(f.Choices(), ", "))
	} else {
		r.fail(n, path, "%s cannot be %s%s", lastKey(path), n.describe(), model.Suggest(n.text, f.Choices()))
	}
	return ""
}
