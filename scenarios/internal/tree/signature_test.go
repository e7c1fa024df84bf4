package tree

import "testing"

func TestSignatureTellsNodesApartByWhatTheySayAndWhere(t *testing.T) {
	here := Position{File: "a", Line: 1, Column: 2}
	entry := func(key, text string, at Position) *Node {
		return NewMapping(here).With(NewKey(key, here), NewList([]*Node{NewScalar(text, at)}, here))
	}
	signature := entry("role", "out", here).Signature()
	if entry("role", "out", here).Signature() != signature {
		t.Error("equal nodes have different signatures")
	}
	for name, other := range map[string]*Node{
		"key":    entry("name", "out", here),
		"text":   entry("role", "aid", here),
		"file":   entry("role", "out", Position{File: "b", Line: 1, Column: 2}),
		"line":   entry("role", "out", Position{File: "a", Line: 3, Column: 2}),
		"column": entry("role", "out", Position{File: "a", Line: 1, Column: 3}),
	} {
		if other.Signature() == signature {
			t.Errorf("a node with another %s has the same signature", name)
		}
	}
}
