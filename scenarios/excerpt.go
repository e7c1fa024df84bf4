package scenarios

import (
	"maps"
	"reflect"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// An excerpt is all that comes of reading one part of a scenario by itself: a member, or the mechanics. An edit
// leaves most nodes as they are, so the edited scenario can share their excerpts. None changes once it is made.
type excerpt struct {
	value    reflect.Value
	games    model.Games
	problems Problems
	keys     keyLedger
	// knowsAllKeys is set if no key in it is unknown, even if nothing else reads it.
	knowsAllKeys bool
	topKeysRead  map[string]bool
	written      []writtenValue
}

// An excerptKey is all that an excerpt depends on. The path tells a step's own member from the scenario's.
type excerptKey struct {
	node  *tree.Node
	input *model.Field
	path  string
}

// A writtenValue holds the arguments of [reader.noteWritten].
type writtenValue struct {
	node       *tree.Node
	input      *model.Field
	path, name string
}

// excerpt returns what read makes of a node, and takes over all that it found there.
// read is called, with a reader of its own, only if no earlier excerpt will do.
func (r *reader) excerpt(key excerptKey, read func(part *reader) reflect.Value) *excerpt {
	work := func() (*excerpt, bool) {
		e := r.readApart(read)
		return e, len(e.problems) == 0 && len(e.topKeysRead) == 0
	}
	var e *excerpt
	if r.settings == nil && r.review == nil {
		e = r.scenario.library.excerpts.get(key, work)
	} else {
		e, _ = work()
	}
	if len(r.problems) < maxCollected {
		r.problems = append(r.problems, e.problems...)
	}
	maps.Copy(r.topKeysRead, e.topKeysRead)
	r.keys.include(e)
	return e
}

func (r *reader) readApart(read func(part *reader) reflect.Value) *excerpt {
	e := &excerpt{}
	part := r.scenario.newReader()
	part.games = r.games
	part.member = r.member
	part.settings = r.settings
	part.review = r.review
	part.deferred = &e.written
	e.value = read(part)
	e.games = part.games
	e.problems = part.problems
	e.topKeysRead = part.topKeysRead
	e.keys = part.keys
	part.problems = nil
	part.reportUnclaimedKeys()
	e.knowsAllKeys = len(part.problems) == 0
	return e
}
