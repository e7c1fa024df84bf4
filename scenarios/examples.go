package scenarios

import (
	"slices"
	"sync"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// exampleRoots holds each example as [Unchecked] gives it, in the order of the catalog.
var exampleRoots = sync.OnceValue(func() []*tree.Node {
	var roots []*tree.Node
	for _, entry := range Catalog() {
		text, _ := Unchecked(entry.Name)
		root, _ := parse(entry.Name, []byte(text)) // a test reads every example
		roots = append(roots, root)
	}
	return roots
})

func (f *Format) scenarioOf(root *tree.Node) *Scenario {
	return &Scenario{Name: root.At.File, root: root, format: f, library: &library{format: f}}
}

// examplesOf returns the examples that have one action, of a game.
func (f *Format) examplesOf(game model.Game) []*Scenario {
	var all []*Scenario
	for _, root := range exampleRoots() {
		if _, _, plays := (model.Games{game}).Find(typeOf(root.Get("action"))); plays && root.Get(mechanicsKey) == nil {
			all = append(all, f.scenarioOf(root))
		}
	}
	return all
}

// exampleFor returns the first example of a type of action, or nil.
func (f *Format) exampleFor(action string) *Scenario {
	_, kind, known := f.games.Find(action)
	if all := f.examplesOf(model.Game{Kinds: []model.Kind{kind}}); known && len(all) > 0 {
		return all[0]
	}
	return nil
}

// isExample reports whether a scenario is just one of the examples, with nothing of the user's in it.
func (s *Scenario) isExample() bool {
	return slices.ContainsFunc(exampleRoots(), s.root.Without("expect").Equal)
}

func isExampleTitle(title string) bool {
	return slices.ContainsFunc(Catalog(), func(e Entry) bool { return e.Title == title })
}

// starterMechanic returns a small rule that works, for someone to make their own.
func starterMechanic() *tree.Node {
	const text = `inputs:
  needed: {default: 3, range: 1..50, help: The hits that the group needs.}
member:
  pool: {default: 3, range: 0..100, help: The member's dice.}
play: |
  # Everyone rolls, and each 5 or 6 is a hit.
  hits = 0
  for member in group {
    hits += count((member.pool)d6 >= 5)
  }
  success = hits + modifier >= needed
results:
  success: the group gets enough hits
  hits: hits in all
`
	root, _ := parse("the starter mechanic", []byte(text)) // a test plays it
	return root
}
