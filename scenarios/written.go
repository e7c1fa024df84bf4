package scenarios

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// Written is a piece of a scenario as it stands, valid or not, for showing in a
// form. The zero Written is an input that is left out.
type Written struct{ n *tree.Node }

// Written returns the whole scenario.
func (s *Scenario) Written() Written { return Written{s.root} }

// Get returns what stands under a key.
func (w Written) Get(key string) Written { return Written{w.n.Get(model.Fold(key))} }

// Has reports whether a key is there, even if it is left blank.
func (w Written) Has(key string) bool { return w.n.Index(key) >= 0 }

// Given reports whether anything is written here.
func (w Written) Given() bool { return w.n.Given() }

// Single reports whether it is one value, and not a list or a set of keys.
func (w Written) Single() bool { return w.n.Is(tree.Scalar) }

// Text returns it on one line.
func (w Written) Text() string {
	if w.n == nil {
		return ""
	}
	return w.n.String()
}

// Items returns a list's items. One item may be written without its list.
func (w Written) Items() []Written {
	var items []Written
	for _, n := range w.n.Listed() {
		items = append(items, Written{n})
	}
	return items
}

// Keys returns the keys of a set of keys.
func (w Written) Keys() []string {
	if !w.n.Is(tree.Mapping) {
		return nil
	}
	var keys []string
	for _, key := range w.n.Keys {
		keys = append(keys, key.Text)
	}
	return keys
}

// Copy returns the edit that puts this piece into a scenario at path.
func (w Written) Copy(path ...string) Edit {
	return Edit{Path: path, value: w.n, at: pathPosition(path)}
}

// Choice returns the entry of a Word's or a Flag's choices that text means, or text itself.
func Choice(f *model.Field, text string) string {
	if yes, ok := parseFlag(text); ok && f.Type == model.Flag {
		if yes {
			return "yes"
		}
		return "no"
	}
	if word, ok := findWord(text, f); ok {
		return word
	}
	return text
}
