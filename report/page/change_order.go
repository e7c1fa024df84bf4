package page

import (
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// changesAction reports whether the edit chooses another action or game.
func (e Edit) changesAction() bool {
	if e.Do != "" {
		return false
	}
	inStep := len(e.Path) == 4 && e.Path[0] == "steps" && slices.Equal(e.Path[2:], []string{"action", "type"})
	return inStep || slices.Equal(e.Path, []string{"action", "type"})
}

// followsAction reports whether the edit builds on whatever the action has become.
func (e Edit) followsAction() bool {
	return e.changesAction() || e.Do == "party" || len(e.Path) == 0 || slices.Equal(e.Path, []string{"steps"})
}

// inFormOrder moves edits ahead of any change of action that came before them, and returns those of them that are
// to the old action's own inputs. They were made on its form, so the change must carry them over or set them aside.
func inFormOrder(edits []Edit) (ordered, toOldAction []Edit) {
	var changes []Edit
	for _, e := range edits {
		if e.changesAction() || changes != nil && e.followsAction() {
			changes = append(changes, e)
			continue
		}
		ordered = append(ordered, e)
		if slices.ContainsFunc(changes, e.isInActionOf) {
			toOldAction = append(toOldAction, e)
		}
	}
	return append(ordered, changes...), toOldAction
}

func (e Edit) isInActionOf(change Edit) bool {
	action := len(change.Path) - 1
	return change.changesAction() && len(e.Path) > action && slices.Equal(e.Path[:action], change.Path[:action])
}

// noteOldAction says what became of some edits to a scenario's action, which has been changed since.
func (c *change) noteOldAction(before *scenarios.Scenario, edits []Edit) {
	var labels []string
	for _, e := range edits {
		if label := before.Label(scenarios.JoinPath(e.Path)).Text; !slices.Contains(labels, label) {
			labels = append(labels, label)
		}
	}
	if labels != nil {
		c.note("Your change to " + model.JoinWords(labels, "and") + " was made on the action that you had. " +
			"If the new one lacks it, change back to have it again.")
	}
}
