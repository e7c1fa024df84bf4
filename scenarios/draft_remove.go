package scenarios

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// Remove takes out an item or a key, with all that can no longer stand without it.
func (d *Draft) Remove(path []string) error { return d.at(path, d.remove) }

func (d *Draft) remove(at *site) error {
	if at.node == nil {
		return nil
	}
	earlier := d.now
	if at.is(mechanicsKey, "*") && earlier.stepsPlaying(at.key) != nil {
		return fmt.Errorf("the scenario plays %s; choose another action first", model.Spaced(at.key))
	}
	if at.is("steps", "*", "group", "*") && len(at.parent.node.Listed()) == 1 && earlier.Has("group") {
		return errors.New("a step needs someone to take part; put another member in it first")
	}
	after := at.with(nil)
	change := keyBecomes(at, "")
	if at.index >= 0 {
		change = itemGoes(at, earlier.withRoot(after))
	}
	dropped := d.followRemoval(after, change)
	if earlier.Has("steps") && !d.now.Has("steps") {
		return errors.New("that would leave the mission with no step")
	}
	if len(dropped) > 0 {
		what := at.inWords()
		if at.parent.input.Type == model.Group {
			what = at.key
		}
		d.note("Removed %s, and also %s.", what, model.JoinWords(dropped, "and"))
	}
	d.forget(earlier, at)
	return nil
}

// itemGoes returns the followUp for removing the item at a site, which leaves the scenario as after.
func itemGoes(at *site, after *Scenario) followUp {
	var change followUp
	switch {
	case !at.definesName() || at.hasNamesake():
	case at.parent.is("steps"):
		change = stepBecomes(at.key, "")
	default:
		gone := map[string]string{}
		for _, name := range namesFor(at.node) {
			if !after.hasMember(name) {
				gone[model.Fold(name)] = ""
			}
		}
		change = at.scenario.membersBecome(gone)
	}
	change.pathKey = placesBecome(at.parent, func(i int) int {
		switch {
		case i == at.index:
			return -1
		case i > at.index:
			return i - 1
		}
		return i
	})
	return change
}

// placesBecome returns a [followUp.pathKey] for a list whose items have other indexes, or −1 if they are gone.
func placesBecome(list *site, index func(int) int) func(*site, string) string {
	return func(at *site, key string) string {
		if at.index < 0 || !at.parent.is(list.path()...) {
			return key
		}
		switch now := index(at.index); {
		case now < 0:
			return ""
		case now == at.index || list.listsNames() && model.SameName(key, at.key):
			return key
		default:
			return strings.TrimRight(key, "0123456789") + strconv.Itoa(now+1)
		}
	}
}

// followRemoval takes the scenario with something removed, and drops what named it. That may be
// a step or an outcome, whose own mentions then go too. It returns what it dropped.
func (d *Draft) followRemoval(after *tree.Node, change followUp) []string {
	before := d.now
	root, dropped := before.followed(after, change)
	d.now = before.withRoot(root)
	top := before.withRoot(after).top()
	named := slices.Concat(top.get("steps").items(), top.get("outcomes").items())
	for _, step := range top.get("steps").items() {
		named = append(named, step.get("outcomes").items()...)
	}
	left := map[tree.Position]bool{}
	eachPart(root, func(n *tree.Node) { left[n.At] = true })
	for _, at := range named {
		if left[at.identity()] {
			continue
		}
		next := keyBecomes(at, "")
		if at.index >= 0 {
			next = stepBecomes(at.key, "")
		}
		dropped = append(dropped, d.followRemoval(d.now.root, next)...)
	}
	return dropped
}

// Move takes an item of a list, or a key, some places towards the end. It stops at either end.
func (d *Draft) Move(path []string, by int) error {
	return d.at(path, func(at *site) error {
		if at.node == nil {
			return errNoPlace
		}
		holder := at.parent.node
		from := at.index
		if from < 0 {
			from = holder.Index(model.Fold(at.key))
		}
		if at.index >= 0 && !holder.Is(tree.List) {
			return nil // it is the only item
		}
		order := make([]int, len(holder.Items))
		for i := range order {
			order[i] = i
		}
		to := from + min(max(by, -from), len(order)-1-from)
		order = slices.Insert(slices.Delete(order, from, from+1), to, from)
		moved := holder.Emptied()
		for _, i := range order {
			moved.Items = append(moved.Items, holder.Items[i])
			if holder.Is(tree.Mapping) {
				moved.Keys = append(moved.Keys, holder.Keys[i])
			}
		}
		change := followUp{pathKey: placesBecome(at.parent, func(i int) int { return slices.Index(order, i) })}
		root, _ := d.now.followed(at.parent.with(moved), change)
		d.now = d.now.withRoot(root)
		return nil
	})
}
