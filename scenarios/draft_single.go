package scenarios

import (
	"errors"
	"slices"

	"github.com/teamodds/teamodds/model"
)

// MakeSingle turns a mission of one step into that step's action. It is the reverse of adding a first step.
func (d *Draft) MakeSingle() error {
	if len(d.now.root.Get("steps").Listed()) != 1 {
		return errors.New("only a mission of one step can become one action")
	}
	return d.attempt(func() error {
		step := d.now.top().get("steps").item(0)
		if !step.node.Get("action").Given() {
			return errors.New("choose an action first")
		}
		if own := step.node.Get("group"); own.Given() && !d.now.Has("group") {
			d.now = d.now.withRoot(step.get("group").with(nil).With(plainKey("group"), own))
		}
		dropped := d.dropStepsOwn()
		dropped = append(dropped, d.liftAction()...)
		if len(dropped) > 0 {
			d.note("The mission is now one action, without %s. Undo goes back.", model.JoinWords(dropped, "and"))
		}
		return nil
	})
}

// dropStepsOwn leaves the one step with just its name and its action, and returns what it dropped.
func (d *Draft) dropStepsOwn() []string {
	var dropped []string
	step := d.now.top().get("steps").item(0)
	for _, input := range step.items() {
		at := d.now.top().get("steps").item(0).get(input.key)
		if key := at.input.Key; key == "name" || key == "action" || !at.node.Given() {
			continue
		}
		what := "the step's “" + at.key + "”"
		if at.input.Key == "group" {
			what = "the choice of who takes part"
		}
		dropped = append(dropped, what)
		dropped = append(dropped, d.followRemoval(at.with(nil), keyBecomes(at, ""))...)
	}
	return dropped
}

// liftAction puts the one step's action in the place of the steps, and returns what could not follow it.
func (d *Draft) liftAction() []string {
	s := d.now
	names := s.stepNames()
	results := s.resultsOfActions()
	dropped := d.followRemoval(s.root, followUp{
		wholePath: func(keys []string) []string {
			switch {
			case !model.SameName(keys[0], "steps"):
				return keys
			case len(keys) > 2 && model.SameName(keys[2], "action"):
				return keys[2:]
			}
			return nil
		},
		result: func(_ string, words []string) []string {
			isSteps := len(words) > 1 && hasName(names, words[0])
			switch {
			case isSteps && (results == nil || startsWithResult(words, results)):
				return words[1:]
			case isSteps, model.SameName(words[0], "no_step_fails"):
				return nil
			}
			return words
		},
	})
	root := d.now.root.Without("action")
	action := root.Get("steps").Listed()[0].Get("action")
	root = root.WithKeyAt(root.Index("steps"), "action").With(plainKey("action"), action)
	d.gone[s.top().get("steps").identity()] = true
	d.now = d.now.withRoot(root)
	return slices.Compact(dropped)
}
