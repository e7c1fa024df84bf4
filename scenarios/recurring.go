package scenarios

import (
	"cmp"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// An appearance is a game's [model.Game.Recurring] opponent as one step gives it.
type appearance struct {
	path  []string
	name  string
	field *model.Field
	sheet *tree.Node
	// isOwn is set if the user has made it someone in particular, by a name or a file.
	isOwn bool
}

// appearances lists the opponents of a mission's steps.
func (s *Scenario) appearances() []appearance {
	var all []appearance
	games := s.Games()
	for _, step := range s.root.Get("steps").Listed() {
		action := step.Get("action")
		game, _, _ := games.Find(action.TextOf("type"))
		a := appearance{field: s.format.sharable[game.Recurring], sheet: action.Get(game.Recurring)}
		if a.field == nil || !a.sheet.Given() {
			continue
		}
		a.path = []string{"steps", nameOf(step), "action", game.Recurring}
		isFile := isReference(a.sheet, a.field)
		if isFile {
			a.sheet, _ = s.library.entry(a.sheet, a.field) // running it reports a problem
		}
		a.isOwn = isFile || a.sheet.TextOf("name") != ""
		a.name = cmp.Or(a.sheet.TextOf("name"), model.FindField(a.field.Fields, "name").Default)
		all = append(all, a)
	}
	return all
}

// opponentAt returns the appearances of the opponent whose name starts a path, and the rest of the path.
// A name that the path could also mean as a member's, a step's or a key is not an opponent's.
func (s *Scenario) opponentAt(path []string) (found []appearance, rest []string) {
	if len(path) < 2 || s.isTopKey(path[0]) || s.isTopKey(s.FullPath(path)[0]) {
		return nil, nil
	}
	all := s.appearances()
	names := make([]string, len(all))
	for i, a := range all {
		names[i] = a.name
	}
	i, rest := cutLongestName(path, names)
	if i < 0 || len(rest) == 0 {
		return nil, nil
	}
	return slices.DeleteFunc(all, func(a appearance) bool { return !model.SameName(a.name, names[i]) }), rest
}

// labelOfOpponent names an input under an opponent's name, like "the thing's Health".
func (s *Scenario) labelOfOpponent(path []string) (Label, bool) {
	found, rest := s.opponentAt(path)
	if found == nil {
		return Label{}, false
	}
	return s.labelAmong(found[0].field.Fields, found[0].sheet, rest, found[0].name+"'s")
}

// Recurring knows which of a mission's opponents are met in several steps.
type Recurring struct {
	// each holds the appearances of one such opponent.
	each [][]appearance
}

// Recurring finds the opponents that several steps give by the same name or file.
func (s *Scenario) Recurring() Recurring {
	var r Recurring
	met := map[string]bool{}
	for _, a := range s.appearances() {
		if met[model.Fold(a.name)] {
			continue
		}
		met[model.Fold(a.name)] = true
		found, _ := s.opponentAt(SplitPath(join(a.name, "name")))
		if len(found) > 1 && !slices.ContainsFunc(found, func(other appearance) bool { return !other.isOwn }) {
			r.each = append(r.each, found)
		}
	}
	return r
}

// Shared returns the path that sets one step's input in every step, like "the thing.health", if it is on the
// sheet of a recurring opponent and the steps agree on it. Otherwise it returns the path as it is.
func (r Recurring) Shared(path string) string {
	keys := SplitPath(path)
	for _, appearances := range r.each {
		for _, a := range appearances {
			rest, ok := cutName(keys, JoinPath(a.path))
			if ok && len(rest) > 0 && agreeOn(appearances, rest) {
				return join(appearances[0].name, JoinPath(rest))
			}
		}
	}
	return path
}

// agreeOn reports whether some steps all give an input the same value, or all have the same sheet.
func agreeOn(appearances []appearance, path []string) bool {
	first := appearances[0]
	if f := model.FindField(first.field.Fields, model.Fold(path[0])); f == nil || f.Passing {
		return false
	}
	value := nodeAt(first.sheet, path)
	for _, other := range appearances[1:] {
		sameValue := value.Given() && value.Equal(nodeAt(other.sheet, path))
		if !sameValue && !first.sheet.Equal(other.sheet) {
			return false
		}
	}
	return true
}

func nodeAt(n *tree.Node, path []string) *tree.Node {
	for _, key := range path {
		n = n.Get(model.Fold(key))
	}
	return n
}
