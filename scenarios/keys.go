package scenarios

import (
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// A keyLedger finds the keys that nothing reads. That can only be known at the
// end, because in a mission several games read the same members and rules.
type keyLedger struct {
	mappings []*node
	expected map[*node]*expectation
	// claimed is by position, which a key keeps when it is laid over a member.
	claimed map[claim]bool
	gaveUp  bool
}

type claim struct {
	at     Position
	folded string
}

type expectation struct {
	path   string
	fields [][]*model.Field
	words  []string
	// open is set if keys besides the known ones are welcome.
	open bool
}

func (l *keyLedger) of(n *node, path string) *expectation {
	if l.expected == nil {
		l.expected, l.claimed = map[*node]*expectation{}, map[claim]bool{}
	}
	if l.expected[n] == nil {
		l.mappings, l.expected[n] = append(l.mappings, n), &expectation{path: path}
	}
	return l.expected[n]
}

func (l *keyLedger) expect(n *node, path string, fields []*model.Field) {
	e := l.of(n, path)
	e.fields = append(e.fields, fields)
}

func (l *keyLedger) expectWords(n *node, path string, f *model.Field) {
	e := l.of(n, path)
	e.words, e.open = append(e.words, f.Words...), e.open || f.Open
}

// claim returns the value under a key, and notes that the key is known.
func (l *keyLedger) claim(n *node, folded string) *node {
	i := n.place(folded)
	if i < 0 {
		return nil
	}
	l.claimed[claim{n.keys[i].at, folded}] = true
	return n.items[i]
}

func (l *keyLedger) giveUp() { l.gaveUp = true }

// unknown reports every key that was not claimed.
func (l *keyLedger) unknown(r *reader) {
	for _, n := range l.mappings {
		for _, key := range n.keys {
			if !l.claimed[claim{key.at, key.folded}] && len(r.problems) < 10*maxShown {
				l.report(r, key, l.expected[n])
			}
		}
	}
}

func (l *keyLedger) report(r *reader, key *node, e *expectation) {
	known := model.FirstSpellings(e.words)
	for _, fields := range e.fields {
		for _, f := range fields {
			if f.Top && f.Key == key.folded {
				r.unknown(key, e.path, "%s belongs at the top of the scenario, not under %s", f.Key, lastKey(e.path))
				return
			} else if !f.Top && !slices.Contains(known, f.Key) {
				known = append(known, f.Key)
			}
		}
	}
	if e.path == "" {
		known = append(known, r.scenario.format.topKeys...)
	}
	_, slip := model.Nearest(key.text, known)
	switch {
	case e.open && !slip, l.gaveUp && !slip:
	case strings.Contains(key.text, ":"):
		r.unknown(key, e.path, "%s needs a space after its colon", key.describe())
	case e.path == "":
		r.unknown(key, e.path, "unknown key %s%s", key.describe(), model.Suggest(key.text, known))
	default:
		r.unknown(key, join(e.path, key.folded), "unknown key %s in %s%s", key.describe(), e.path, model.Suggest(key.text, known))
	}
}
