package scenarios

import (
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// A keyLedger finds the keys that nothing reads. That can only be known at the
// end, because in a mission several games read the same members and rules.
type keyLedger struct {
	// mappings is in the order that they were first read.
	mappings []*allowedKeys
	byNode   map[*tree.Node]*allowedKeys
	claimed  map[keyIdentity]bool
	// incomplete is set if an action is not known, and so neither are the keys that it would read.
	incomplete bool
}

// A keyIdentity tells keys apart by where they are written. That stays the same in
// the copy that is made when a step's entry is laid over a member.
type keyIdentity struct {
	at     tree.Position
	folded string
}

// allowedKeys is what the readers of one mapping would accept in it.
type allowedKeys struct {
	mapping *tree.Node
	path    string
	// sections and maps hold the declarations that it was read by.
	sections [][]*model.Field
	maps     []*model.Field
}

func (l *keyLedger) allowedIn(n *tree.Node, path string) *allowedKeys {
	if l.byNode == nil {
		l.byNode = map[*tree.Node]*allowedKeys{}
		l.claimed = map[keyIdentity]bool{}
	}
	allowed := l.byNode[n]
	if allowed == nil {
		allowed = &allowedKeys{mapping: n, path: path}
		l.byNode[n] = allowed
		l.mappings = append(l.mappings, allowed)
	}
	return allowed
}

// allowFields notes that n is read as a section with these fields.
func (l *keyLedger) allowFields(n *tree.Node, path string, fields []*model.Field) {
	allowed := l.allowedIn(n, path)
	allowed.sections = append(allowed.sections, fields)
}

// allowWords notes that n is read as the Map f.
func (l *keyLedger) allowWords(n *tree.Node, path string, f *model.Field) {
	allowed := l.allowedIn(n, path)
	allowed.maps = append(allowed.maps, f)
}

// claim returns the value under a key, and notes that the key is known.
func (l *keyLedger) claim(n *tree.Node, folded string) *tree.Node {
	i := n.Index(folded)
	if i < 0 {
		return nil
	}
	l.claimed[keyIdentity{n.Keys[i].At, folded}] = true
	return n.Items[i]
}

// claimedInside reports whether any key was read in n, or in the items of its list.
func (l *keyLedger) claimedInside(n *tree.Node) bool {
	if n.Is(tree.List) {
		return slices.ContainsFunc(n.Items, l.claimedInside)
	}
	return slices.ContainsFunc(n.Keys, func(key *tree.Node) bool { return l.claimed[keyIdentity{key.At, key.Folded}] })
}

// names lists the keys that may stand in the mapping.
func (a *allowedKeys) names() []string {
	var names []string
	for _, f := range a.maps {
		names = append(names, f.Choices()...)
	}
	for _, f := range slices.Concat(a.sections...) {
		if !f.Top && !slices.Contains(names, f.Key) {
			names = append(names, f.Key)
		}
	}
	return names
}

// isOpen reports whether the mapping takes keys besides its names.
func (a *allowedKeys) isOpen() bool {
	return slices.ContainsFunc(a.maps, func(f *model.Field) bool { return f.Open })
}

// belongsAtTop reports whether the mapping's reader looks for a key at the top of the scenario.
func (a *allowedKeys) belongsAtTop(folded string) bool {
	fields := slices.Concat(a.sections...)
	return slices.ContainsFunc(fields, func(f *model.Field) bool { return f.Top && f.Key == folded })
}

// reportUnknownKeys reports the keys that were not claimed.
func (r *reader) reportUnknownKeys() {
	for _, allowed := range r.keys.mappings {
		for _, key := range allowed.mapping.Keys {
			if !r.keys.claimed[keyIdentity{key.At, key.Folded}] && len(r.problems) < maxCollected {
				r.reportUnknownKey(key, allowed)
			}
		}
	}
}

func (r *reader) reportUnknownKey(key *tree.Node, allowed *allowedKeys) {
	path := allowed.path
	if allowed.belongsAtTop(key.Folded) {
		r.unknown(key, path, "%s belongs at the top of the scenario, not under %s", key.Folded, lastKey(path))
		return
	}
	known := allowed.names()
	if path == "" {
		known = append(known, r.scenario.format.topKeys...)
	}
	// Where other keys may be right, only one that looks like a slip is reported.
	if allowed.isOpen() || r.keys.incomplete {
		if _, slip := model.Nearest(key.Text, known); !slip {
			return
		}
	}
	suggestion := model.Suggest(key.Text, known)
	switch {
	case strings.Contains(key.Text, ":"):
		r.unknown(key, path, "%s needs a space after its colon", key.Describe())
	case path == "":
		r.unknown(key, path, "unknown key %s%s", key.Describe(), suggestion)
	default:
		r.unknown(key, join(path, key.Folded), "unknown key %s in %s%s", key.Describe(), path, suggestion)
	}
}
