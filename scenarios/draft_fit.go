package scenarios

import (
	"errors"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// The functions here make a scenario fit together again once its action, its definition or its party is another.

// drop carries out a followUp that only drops things, and says which.
func (d *Draft) drop(change followUp) {
	if dropped := d.followRemoval(d.now.root, change); len(dropped) > 0 {
		d.note("Left out what no longer fits: %s.", model.JoinWords(atMost(mostInNote, dropped), "and"))
	}
}

// dropUnknownReferences leaves out members' inputs, such as roles, that name what their action does not have.
func (d *Draft) dropUnknownReferences() {
	_, err := d.now.Build()
	problems, _ := errors.AsType[Problems](err)
	plays, _ := d.now.Plays()
	var labels []string
	change := followUp{name: func(at *site, name string) string {
		if at.input.Refers == "" || at.parent.index < 0 {
			return name
		}
		ending := model.Fold(JoinPath([]string{"group", at.parent.key, at.key}))
		isAboutIt := func(p Problem) bool { return !p.Forbidden && strings.HasSuffix(model.Fold(p.Path), ending) }
		lacksIt := func(play Play) bool {
			action, suggests := play.Action.(model.Suggester)
			inReach := at.step == "" || model.SameName(at.step, play.Step)
			return suggests && inReach && !hasName(action.Suggest(at.input.Key), name)
		}
		if !slices.ContainsFunc(problems, isAboutIt) || !slices.ContainsFunc(plays, lacksIt) {
			return name
		}
		labels = append(labels, at.parent.key+"'s "+model.Spaced(at.key))
		return ""
	}}
	root, _ := d.now.followed(d.now.root, change)
	d.now = d.now.withRoot(root)
	if labels != nil {
		d.note("Back to automatic: %s.", model.JoinWords(slices.Compact(labels), "and"))
	}
}

// dropPathsUnder leaves out what sweeps and variants set in the entries of a definition that no longer has them.
func (d *Draft) dropPathsUnder(definition *site) {
	d.drop(followUp{pathKey: func(at *site, key string) string {
		isInside := within(at.path(), definition.path())
		if isInside && at.parent.input.Type == model.Keyed && at.node == nil {
			return ""
		}
		return key
	}})
}

// dropUnknownInputs leaves out the inputs that none of the scenario's actions has, and the paths to them.
func (d *Draft) dropUnknownInputs() {
	top := d.now.top()
	var read []string
	for _, action := range top.actions() {
		game, _, known := top.games.Find(action.action)
		if !known {
			return // and so neither are its inputs
		}
		read = append(read, keysOf(game.TopInputs())...)
	}
	d.drop(followUp{name: func(at *site, key string) string {
		if at.input.Type != model.Section {
			return key
		}
		input := at.child(key, nil).input
		isOtherGames := at.parent == nil && input.Only != "" && !hasName(read, key)
		if isOtherGames || at.parent != nil && input == undeclared && key != fileKey {
			return ""
		}
		return key
	}})
}

// dropUnknownMembers leaves out the mentions of some members, unless the group has them.
func (d *Draft) dropUnknownMembers(names []string) {
	gone := map[string]string{}
	for _, name := range names {
		if !d.now.hasMember(name) {
			gone[model.Fold(name)] = ""
		}
	}
	d.drop(d.now.membersBecome(gone))
}

// dropRefusedInputs leaves out, of the inputs that may go, each that has a problem and that the scenario can do
// without: an office's Skill in using, say, once the office is another.
func (d *Draft) dropRefusedInputs(mayGo func(*site) bool) {
	var labels []string
	problems := d.now.problems()
	for _, p := range slices.Clone(problems) {
		if p.Path == "" {
			continue
		}
		at := d.now.top().find(p.Path)
		// A part of a section, such as one of the opponent's traits, is better asked for than dropped.
		isWhole := at.parent.isAction() || at.parent.input.NamesMember || at.parent.is("group", "*")
		if at.node == nil || at.input.Required || at.input.Type == model.Section || !isWhole || !mayGo(at) {
			continue
		}
		without := d.now.withRoot(at.with(nil))
		if left := without.problems(); len(left) < len(problems) {
			labels = append(labels, at.label())
			d.now = without
			problems = left
		}
	}
	if labels != nil {
		d.note("Left out what no longer fits: %s.", model.JoinWords(labels, "and"))
	}
}
