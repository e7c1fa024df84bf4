package scenarios

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// A Draft is a scenario that someone is changing in a form. Unlike [Scenario.With], it keeps the scenario
// whole: all that names a member, a step or the like follows when that is renamed or removed.
//
// Every path means the place as it was when the draft was started, whatever has moved since. A change to
// something that is gone does nothing. A change that returns an error leaves the draft as it was.
type Draft struct {
	// Notes says what the changes did besides what was asked.
	Notes []string
	// Shelf holds what changes of action have set aside.
	Shelf Shelf

	shown, now *Scenario
	// gone holds the positions of the keys and items that were removed.
	gone map[tree.Position]bool
	// lastLine is the last number that a node was given.
	lastLine int
	// firstStep is the position of the step that the scenario's one action has become, if it has.
	firstStep tree.Position
}

// Draft starts some changes to the scenario.
func (s *Scenario) Draft() *Draft {
	d := &Draft{gone: map[tree.Position]bool{}}
	d.shown = s.withRoot(d.fresh(s.root))
	d.now = d.shown
	return d
}

// YAML writes the scenario as it now is.
func (d *Draft) YAML() (string, error) { return d.now.YAML() }

// Changed reports whether the scenario says anything else than it did.
func (d *Draft) Changed() bool { return !d.now.root.Equal(d.shown.root) }

// fresh returns a node to put into the draft, where it will not be taken for any other.
func (d *Draft) fresh(n *tree.Node) *tree.Node {
	if n == nil {
		return nil
	}
	return n.Numbered(&d.lastLine)
}

func (d *Draft) put(at *site, value *tree.Node) { d.now = d.now.withRoot(at.with(value)) }

func (d *Draft) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(d.Notes, text) {
		d.Notes = append(d.Notes, text)
	}
}

var errNoPlace = errors.New("the scenario has no such place")

// at makes a change at the site that a path meant, unless that is gone.
func (d *Draft) at(path []string, change func(*site) error) error {
	if len(path) == 0 || len(path) > tree.MaxNesting || slices.Contains(path, "") {
		return errNoPlace
	}
	at, err := d.locate(path)
	if at == nil {
		return err
	}
	return d.attempt(func() error { return change(at) })
}

// attempt takes back a change that fails halfway.
func (d *Draft) attempt(change func() error) error {
	before := *d
	err := change()
	if err != nil {
		*d = before
	}
	return err
}

// locate goes down the scenario as it was shown and as it is, side by side. It returns nil for what is gone.
func (d *Draft) locate(path []string) (*site, error) {
	was := d.shown.top()
	is := d.now.top()
	if model.SameName(path[0], "action") && d.firstStep != nowhere {
		steps := is.get("steps")
		i := indexAt(steps.node.Listed(), d.firstStep)
		if i < 0 {
			return nil, nil
		}
		is = steps.item(i)
	}
	for len(path) > 0 {
		holder, problems := is.opened()
		if problems != nil {
			return nil, problems
		}
		if holder.node.Is(tree.Scalar) && !holder.isList() {
			return nil, errNoPlace
		}
		next, rest := was.next(path)
		if d.gone[next.identity()] {
			return nil, nil
		}
		is = holder.counterpart(next)
		if is == nil && next.node != nil {
			return nil, nil
		}
		if is == nil {
			return nil, errNoPlace
		}
		was = next
		path = rest
	}
	return is, nil
}

// identity is the position of a site's key or item, which no change alters.
func (at *site) identity() tree.Position {
	if at.index >= 0 && at.node != nil {
		return at.node.At
	}
	if i := at.parent.node.Index(model.Fold(at.key)); i >= 0 {
		return at.parent.node.Keys[i].At
	}
	return nowhere
}

func indexAt(nodes []*tree.Node, at tree.Position) int {
	return slices.IndexFunc(nodes, func(n *tree.Node) bool { return n.At == at && at != nowhere })
}

// counterpart returns the site under this one that stands for a site of an earlier scenario, or nil.
func (at *site) counterpart(was *site) *site {
	if !at.isList() {
		if at.node.Is(tree.Mapping) {
			if i := indexAt(at.node.Keys, was.identity()); i >= 0 {
				return at.get(at.node.Keys[i].Text)
			}
		}
		return at.get(was.key)
	}
	items := at.node.Listed()
	i := indexAt(items, was.identity())
	switch {
	case i >= 0:
	case was.index >= 0 && was.node == nil:
		i = len(items)
	default:
		// The list has been replaced as a whole.
		i, _ = findItem(items, []string{was.key})
	}
	if i < 0 {
		return nil
	}
	return at.item(i)
}

// forget notes as gone all that an earlier scenario had and this one lacks, but for the keys above a site.
func (d *Draft) forget(earlier *Scenario, above *site) {
	kept := map[tree.Position]bool{nowhere: true}
	eachPart(d.now.root, func(n *tree.Node) { kept[n.At] = true })
	for at := above.parent; at != nil && at.parent != nil; at = at.parent {
		kept[at.identity()] = true
	}
	eachPart(earlier.root, func(n *tree.Node) {
		if !kept[n.At] {
			d.gone[n.At] = true
		}
	})
}

func eachPart(n *tree.Node, visit func(*tree.Node)) {
	visit(n)
	for _, inner := range slices.Concat(n.Keys, n.Items) {
		eachPart(inner, visit)
	}
}

// Set makes an edit. To set a member's or a step's name renames them, and to set an action's type changes the action.
func (d *Draft) Set(e Edit) error {
	return d.at(e.Path, func(at *site) error {
		text := strings.TrimSpace(Written{e.value}.Text())
		switch {
		case at.isAction() && e.value.Is(tree.Scalar):
			return d.changeAction(at, text)
		case at.input.Key == "type" && at.parent.isAction():
			return d.changeAction(at.parent, text)
		case at.input.Key == "name" && at.parent.definesName():
			return d.renameItem(at.parent, text)
		}
		return d.set(at, e.value)
	})
}

// SetYAML sets an input to some text that is read as YAML. With no path, that replaces the whole scenario.
func (d *Draft) SetYAML(path []string, text string) error {
	if len(path) == 0 {
		s, err := d.now.format.Parse(d.now.Name, []byte(text), d.now.library.folder)
		if err == nil {
			d.now = s.withRoot(d.fresh(s.root))
		}
		return err
	}
	value, problems := parse(JoinPath(path), []byte(text))
	if problems != nil {
		return problems
	}
	if !value.Given() {
		value = nil
	}
	return d.Set(Edit{Path: path, value: value})
}

func (d *Draft) set(at *site, value *tree.Node) error {
	if value == nil && at.index >= 0 {
		return d.remove(at)
	}
	value = d.fresh(value)
	if at.index >= 0 && at.node != nil {
		value = value.MovedTo(at.node.At)
	}
	if value == nil && at.node == nil {
		return nil
	}
	earlier := d.now
	d.put(at, value)
	if at.input.Library != "" && !at.node.Equal(value) {
		if at.step == "" && isExampleTitle(earlier.root.TextOf("title")) {
			d.now = d.now.withRoot(d.now.root.Without("title"))
		}
		d.dropUnknownReferences()
		d.dropPathsUnder(at)
	}
	if value != nil && d.now.sweeps(at) {
		d.note("The sweep sets %s, so this value counts only once that is removed.", at.label())
	}
	return nil
}

// sweeps reports whether the scenario's sweep varies the input at a site.
func (s *Scenario) sweeps(at *site) bool {
	sweep := s.root.Get("sweep")
	return sweep.Is(tree.Mapping) && s.withoutAxis(sweep, at.path()) != sweep
}

// WriteOut puts the built-in definition that an input names in place of its name, so that it can be edited.
func (d *Draft) WriteOut(path []string) error {
	return d.at(path, func(at *site) error {
		if at.input.Library == "" || !at.node.Given() {
			return errors.New("there is no built-in definition here to copy")
		}
		opened, problems := at.opened()
		if problems == nil && at.node.Is(tree.Scalar) {
			d.put(at, d.fresh(opened.node))
		}
		return problems.asError()
	})
}

// problems lists what keeps a scenario from having odds. It builds only the first cell of a sweep.
func (s *Scenario) problems() Problems {
	sweep, err := s.Sweep()
	if err == nil {
		s, err = sweep.Cell(0)
	}
	if err == nil {
		_, err = s.Build()
	}
	problems, _ := errors.AsType[Problems](err)
	return problems
}
