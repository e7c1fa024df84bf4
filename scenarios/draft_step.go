package scenarios

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// addStep appends a step like the last.
func (d *Draft) addStep(name string) error {
	if hasName(d.now.stepNames(), name) {
		return nil
	}
	if d.now.Has("action") && !d.now.Has("steps") {
		d.makeMission()
	}
	steps := d.now.top().get("steps")
	count := len(steps.node.Listed())
	if count == 0 {
		return errors.New("choose an action first")
	}
	last := steps.item(count - 1)
	name = cmp.Or(name, d.now.nameForStep(last.get("action").action))
	if err := checkName("a step short", name, d.now.takenNames()); err != nil {
		return errors.New("a step cannot be called " + name)
	}
	step := tree.NewScalar(name, nowhere).Under("name")
	step = step.With(plainKey("group"), last.node.Get("group")).With(plainKey("action"), last.node.Get("action"))
	// After a break, what the last step used up may be there again.
	d.putBest(steps.item(count), []*tree.Node{step.AsBlock(), step.WithText("begin", "scene").AsBlock()})
	return nil
}

// nameForStep returns a free name for a step with a type of action.
func (s *Scenario) nameForStep(action string) string {
	name := cmp.Or(action[strings.LastIndexByte(action, '.')+1:], "step")
	return freeName(name, "_", s.takenNames())
}

// resultsOfActions names the results that the scenario's actions give. It is nil if that cannot be built.
func (s *Scenario) resultsOfActions() []string {
	var results []string
	if setup, err := s.Build(); err == nil {
		for _, r := range setup.Sheet.Results {
			if r.Role == model.OfAction {
				results = append(results, r.Name)
			}
		}
	}
	return results
}

// startsWithResult reports whether a dotted name is one of some results, or a figure of one, such as its mean.
func startsWithResult(words, results []string) bool {
	for n := range words {
		if hasName(results, JoinPath(words[:n+1])) {
			return true
		}
	}
	return false
}

// makeMission turns the scenario's one action into its first step.
func (d *Draft) makeMission() {
	s := d.now
	name := s.nameForStep(s.top().get("action").action)
	results := s.resultsOfActions()
	root, _ := s.followed(s.root, followUp{
		pathKey: func(at *site, key string) string {
			if at.is("action") {
				return JoinPath([]string{"steps", name, "action"})
			}
			return key
		},
		result: func(_ string, words []string) []string {
			if startsWithResult(words, results) {
				return slices.Insert(words, 0, name)
			}
			return words
		},
	})
	i := root.Index("action")
	step := d.fresh(tree.NewScalar(name, nowhere).Under("name").AsBlock())
	step.Add(plainKey("action"), root.Items[i])
	d.firstStep = step.At
	root = root.Without("steps")
	root = root.WithKeyAt(root.Index("action"), "steps")
	d.now = s.withRoot(root.With(plainKey("steps"), tree.NewList([]*tree.Node{step}, nowhere)))
}
