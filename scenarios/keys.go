package scenarios

import (
	"maps"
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
	// excerpts holds the parts that were read apart, each with a ledger of its own.
	excerpts []*excerpt
	included map[*excerpt]bool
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

// include counts an excerpt's keys among the ledger's.
func (l *keyLedger) include(e *excerpt) {
	if l.included == nil {
		l.included = map[*excerpt]bool{}
	}
	if !l.included[e] {
		l.included[e] = true
		l.excerpts = append(l.excerpts, e)
		l.incomplete = l.incomplete || e.keys.incomplete
	}
}

// merge copies another ledger's entries.
func (l *keyLedger) merge(other *keyLedger) {
	for _, theirs := range other.mappings {
		allowed := l.allowedIn(theirs.mapping, theirs.path)
		allowed.sections = append(allowed.sections, theirs.sections...)
		allowed.maps = append(allowed.maps, theirs.maps...)
	}
	maps.Copy(l.claimed, other.claimed)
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
	claimsInside := func(e *excerpt) bool { return e.keys.claimedInside(n) }
	return slices.ContainsFunc(n.Keys, l.isClaimed) || slices.ContainsFunc(l.excerpts, claimsInside)
}

func (l *keyLedger) isClaimed(key *tree.Node) bool { return l.claimed[keyIdentity{key.At, key.Folded}] }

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

// holderOf returns the key of the input in the mapping that knows a word as one of its own keys, like traits.
func (a *allowedKeys) holderOf(folded string) (key string, found bool) {
	for _, f := range slices.Concat(a.sections...) {
		if f.Type == model.Map && !f.Top && slices.Contains(f.Choices(), folded) {
			return f.Key, true
		}
	}
	return "", false
}

// reportUnknownKeys reports the keys that nothing has claimed.
func (r *reader) reportUnknownKeys() {
	before := len(r.problems)
	r.reportUnclaimedKeys()
	isInDoubt := func(e *excerpt) bool { return !e.knowsAllKeys }
	if len(r.problems) == before && !slices.ContainsFunc(r.keys.excerpts, isInDoubt) {
		return
	}
	// What one reading of a mapping does not know, another may.
	r.problems = r.problems[:before]
	for _, e := range r.keys.excerpts {
		r.keys.merge(&e.keys)
	}
	r.reportUnclaimedKeys()
}

// reportUnclaimedKeys goes by the ledger alone, without its excerpts.
func (r *reader) reportUnclaimedKeys() {
	for _, allowed := range r.keys.mappings {
		for _, key := range allowed.mapping.Keys {
			if !r.keys.isClaimed(key) && len(r.problems) < maxCollected {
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
	if holder, found := allowed.holderOf(key.Folded); found && !r.keys.incomplete {
		r.unknown(key, join(path, key.Folded), "%s belongs under %s, like %[2]s: {%[1]s: 3}", key.Folded, holder)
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
