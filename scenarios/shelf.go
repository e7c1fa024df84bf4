package scenarios

import (
	"slices"
)

// A Shelf holds scenarios as they were when their game or an action of theirs
// was changed, the latest first, so that changing back can give back what was set aside.
type Shelf []Shelved

// A Shelved is one scenario on a [Shelf].
type Shelved struct {
	// Game and Action are what was changed from. The Action of a mission as a whole is empty.
	Game   string `json:"game"`
	Action string `json:"action,omitempty"`
	// Step is set if just that step's action was changed.
	Step string `json:"step,omitempty"`
	YAML string `json:"yaml"`
}

// with returns the shelf with another entry. The oldest go once it holds more than a few files' worth.
func (shelf Shelf) with(entry Shelved) Shelf {
	const mostBytes = 4 * MaxFileSize
	kept := Shelf{entry}
	size := len(entry.YAML)
	for _, old := range shelf {
		isReplaced := old.Game == entry.Game && old.Action == entry.Action && old.Step == entry.Step
		if !isReplaced && size+len(old.YAML) <= mostBytes {
			kept = append(kept, old)
			size += len(old.YAML)
		}
	}
	return kept
}

// For returns the shelf for a scenario that is newly opened. What it has of that one's game belonged to another.
func (shelf Shelf) For(s *Scenario) Shelf {
	game := s.Game().Name
	return slices.DeleteFunc(slices.Clone(shelf), func(old Shelved) bool { return old.Game == game || old.Step != "" })
}

// shelve sets the scenario aside before the action at a site is changed.
func (d *Draft) shelve(action *site) error {
	text, err := d.now.YAML()
	if game := d.now.Game(); err == nil && game.Name != "" {
		d.Shelf = d.Shelf.with(Shelved{Game: game.Name, Action: action.action, Step: action.step, YAML: text})
	}
	return err
}

// shelved returns the latest scenario that was set aside and is wanted, or nil.
func (d *Draft) shelved(wanted func(Shelved) bool) *Scenario {
	i := slices.IndexFunc(d.Shelf, wanted)
	if i < 0 {
		return nil
	}
	s, err := d.now.format.Parse(d.now.Name, []byte(d.Shelf[i].YAML), "")
	if err != nil {
		return nil
	}
	return s
}
