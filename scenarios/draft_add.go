package scenarios

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// Add appends an item to a list, or a key to a set of names, with a usual value, so that there are odds at once.
// The name may be empty. One that is there already is left alone. To add a step to one action makes it a mission.
func (d *Draft) Add(path []string, name string) error {
	name = strings.TrimSpace(name)
	return d.at(path, func(at *site) error {
		at, problems := at.opened()
		switch {
		case problems != nil:
			return problems
		case at.is("steps"):
			return d.addStep(name)
		case at.input.Type == model.Group:
			return d.addMember(at, name)
		case at.isList():
			return d.addItem(at, name)
		case at.input.Type == model.Section && name == "":
			if !at.node.Given() {
				d.put(at, d.fresh(usualValue(at)))
			}
			return nil
		case at.is("expect"):
			return d.addExpectation(at, name)
		case at.input.Item == nil && !at.is("sweep") && !at.is(variantsKey) && !at.is(variantsKey, "*"):
			return errors.New("nothing can be added here")
		}
		return d.addKey(at, name)
	})
}

// freeName returns a name, or the first like "name 2" that is not taken.
func freeName(name, separator string, taken []string) string {
	free := name
	for n := 2; hasName(taken, free); n++ {
		free = name + separator + strconv.Itoa(n)
	}
	return free
}

// putBest puts at a site the first of some values with which the scenario has the fewest problems.
func (d *Draft) putBest(at *site, values []*tree.Node) {
	const mostTried = 8
	best := values[0]
	fewest := maxCollected + 1
	for _, value := range values[:min(len(values), mostTried)] {
		if count := len(d.now.withRoot(at.with(d.fresh(value))).problems()); count < fewest {
			best = value
			fewest = count
		}
		if fewest == 0 {
			break
		}
	}
	d.put(at, d.fresh(best.Bare()))
}

func (d *Draft) addMember(group *site, name string) error {
	s := d.now
	end := group.item(len(group.node.Listed()))
	if !end.definesName() {
		return d.addPick(end, name)
	}
	if len(present(group.node.Listed())) >= MaxMembers {
		return fmt.Errorf("a group has at most %d members", MaxMembers)
	}
	if hasName(namesFor(group.node.Listed()...), name) {
		return nil
	}
	name = cmp.Or(name, freeName("Member", " ", s.takenNames()))
	models := slices.Clone(group.node.Listed())
	slices.Reverse(models)
	if example := exampleOf(cmp.Or(group.step, firstOf(s.stepNames())), s); example != nil {
		models = append(models, example.root.Get("group").Listed()...)
	}
	var entries []*tree.Node
	for _, entry := range append(models, tree.NewMapping(nowhere)) {
		entry = withoutInputs(entry, end.input, func(f *model.Field) bool { return f.Personal })
		entries = append(entries, entry.WithText("name", name))
	}
	if len(models) > 0 {
		// A member with nothing but a name has the fewest problems, and is of the least use.
		entries = entries[:len(models)]
	}
	if len(group.node.Listed()) > 0 && s.problems() != nil {
		entries = entries[:1]
	}
	d.putBest(end, entries)
	return nil
}

func firstOf(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return names[0]
}

// exampleOf returns the first example of the action that a scenario plays in a step, or with no name as its own.
func exampleOf(step string, s *Scenario) *Scenario {
	for _, action := range s.top().actions() {
		if model.SameName(action.step, step) {
			return s.format.exampleFor(action.action)
		}
	}
	return nil
}

// withoutInputs returns a member without some of the inputs that a declaration has.
func withoutInputs(entry *tree.Node, member *model.Field, unwanted func(*model.Field) bool) *tree.Node {
	for _, f := range member.Fields {
		if unwanted(f) && entry.Index(f.Key) >= 0 {
			entry = entry.Without(f.Key)
		}
	}
	return entry
}

// addPick puts a member into a step: the one who is named, or else the first who is not in it.
func (d *Draft) addPick(end *site, name string) error {
	picked := namesFor(end.parent.node.Listed()...)
	if name != "" && !d.now.hasMember(name) {
		return fmt.Errorf("nobody in the group is called %s", name)
	}
	for _, other := range d.now.memberNames() {
		if name == "" && !hasName(picked, other) {
			name = other
		}
	}
	if name == "" {
		return errors.New("everyone takes part in that step already")
	}
	if !hasName(picked, name) {
		d.put(end, d.fresh(tree.NewScalar(name, nowhere)))
	}
	return nil
}

func (d *Draft) addItem(list *site, text string) error {
	items := list.node.Listed()
	if len(items) >= list.input.Most {
		return fmt.Errorf("the limit is %d entries", list.input.Most)
	}
	end := list.item(len(items))
	switch {
	case text != "" && end.input.Type != model.Section:
		isIt := func(n *tree.Node) bool { return model.SameName(Choice(end.input, n.Text), Choice(end.input, text)) }
		if !slices.ContainsFunc(items, isIt) {
			d.put(end, d.fresh(tree.NewScalar(text, nowhere)))
		}
	case len(items) > 0:
		d.putBest(end, []*tree.Node{items[len(items)-1], usualValue(end)})
	default:
		d.putBest(end, append(end.likeInExamples(), usualValue(end)))
	}
	return nil
}

func (d *Draft) addKey(holder *site, name string) error {
	taken := Written{holder.node}.Keys()
	switch {
	case name == "" && holder.input.Type == model.Keyed:
		name = freeName(strings.TrimSuffix(holder.input.Key, "s"), "_", taken)
	case name == "" && holder.is(variantsKey):
		name = freeName("Variant", " ", taken)
	case holder.holdsIdentifiers():
		name = model.Fold(name)
	}
	if usual, known := model.Spell(model.Fold(name), holder.input.Words); known {
		name = usual
	}
	if model.Fold(name) == "" {
		return errNoName
	}
	at := holder.get(name)
	switch {
	case at.node.Given():
		d.note("%s is there already.", model.Capital(model.Spaced(at.key)))
	case holder.input.Type == model.Map:
		d.put(at, tree.NewScalar(holder.input.Usual, nowhere))
	case holder.is(variantsKey):
		d.put(at, tree.NewMapping(nowhere))
	case holder.is("sweep") || holder.is(variantsKey, "*"):
		d.put(at, d.fresh(usualAt(holder.root().find(name), holder.is("sweep"))))
	case holder.is(mechanicsKey):
		d.put(at, d.fresh(starterMechanic()))
	case holder.input.Key == "outcomes":
		d.putBest(at, append(d.now.usualOutcomes(holder.step), tree.NewScalar("true", nowhere)))
	case holder.is(mechanicsKey, "*", "results"):
		d.addResult(at)
	case holder.is(mechanicsKey, "*", "*"):
		d.put(at, tree.NewScalar("0", nowhere))
	default:
		d.putBest(at, append(at.likeInExamples(), usualValue(at)))
	}
	return nil
}

// addResult gives a mechanic a result, and its rule a line that sets it, unless the rule has one.
func (d *Draft) addResult(at *site) {
	rule := at.parent.parent.node.TextOf("play")
	d.put(at, tree.NewScalar(model.Spaced(at.key), nowhere))
	if renamedInRule(at, at.key+"_") == rule {
		play := d.now.top().get(mechanicsKey, at.parent.parent.key, "play")
		d.put(play, tree.NewScalar(strings.TrimSpace(rule+"\n"+at.key+" = 0"), nowhere))
	}
}

// addExpectation expects of a result, for a start, what any chance is.
func (d *Draft) addExpectation(expect *site, name string) error {
	if model.Fold(name) == "" {
		return errNoName
	}
	if at := expect.get(model.Fold(name)); at.node == nil {
		d.put(at, tree.NewScalar("0%..100%", nowhere))
	}
	return nil
}

var errNoName = errors.New("type a name to add")

// find returns the site of a path as a sweep or a variant would write it.
func (at *site) find(path string) *site {
	for rest := at.scenario.FullPath(SplitPath(path)); len(rest) > 0; {
		at, rest = at.next(rest)
	}
	return at
}

// usualAt returns a value for a variant to give an input, or some for a sweep.
func usualAt(at *site, several bool) *tree.Node {
	value := at.node
	if !value.Given() {
		value = usualValue(at)
	}
	number, err := ParseWhole(value.Text)
	switch {
	case !several:
		return value.Bare()
	case at.input.Type == model.Word:
		return listOfTexts(at.input.Choices(), nowhere)
	case at.input.Type == model.Flag:
		return listOfTexts([]string{"no", "yes"}, nowhere)
	case at.input.Type == model.Whole && err == nil:
		const reach = 2
		low := max(number-reach, at.input.Min)
		return tree.NewScalar(fmt.Sprintf("%d..%d", low, min(number+reach, at.input.Max)), nowhere)
	}
	return tree.NewList([]*tree.Node{value.Bare()}, nowhere)
}

// usualValue returns a value for a site from its declaration alone.
func usualValue(at *site) *tree.Node {
	f := at.input
	switch {
	case f.Default != "":
		return defaultNode(f, nowhere)
	case f.Type == model.Section:
		section := tree.NewMapping(nowhere)
		for _, inner := range f.Fields {
			if inner.Required {
				section.Add(plainKey(inner.Key), usualValue(at.child(inner.Key, nil)))
			}
		}
		return section
	case f.Type == model.Word:
		return tree.NewScalar(f.Choices()[0], nowhere)
	case f.Type == model.Flag:
		return tree.NewScalar("yes", nowhere)
	case f.Type == model.Whole:
		return tree.NewScalar(strconv.Itoa(min(max(1, f.Min), f.Max)), nowhere)
	case f.GoType == expressionType:
		return tree.NewScalar("1", nowhere)
	}
	return &tree.Node{}
}

// likeInExamples returns the items that the examples have in an action's list or Keyed input like the one at a site.
func (at *site) likeInExamples() []*tree.Node {
	var found []*tree.Node
	var search func(holder *site)
	search = func(holder *site) {
		for _, inner := range holder.items() {
			switch {
			case holder.input.Key != at.parent.input.Key || inner.input.Type != at.input.Type:
				search(inner)
			case holder.action == at.action:
				found = slices.Insert(found, 0, inner.node)
			default:
				found = append(found, inner.node)
			}
		}
	}
	if at.action == "" {
		return nil
	}
	game, _, _ := at.games.Find(at.action)
	for _, example := range at.scenario.format.examplesOf(game) {
		search(example.top().get("action"))
	}
	return found
}

// usualOutcomes returns expressions for the first few results of a step, or with no name of the whole scenario.
func (s *Scenario) usualOutcomes(step string) []*tree.Node {
	setup, err := s.Build()
	if err != nil {
		return nil
	}
	if step == "" && s.Has("steps") {
		step = s.stepNames()[len(s.stepNames())-1]
	}
	var expressions []*tree.Node
	for _, r := range setup.Sheet.Results {
		if model.SameName(r.Step, step) && r.Role == model.OfAction && r.Member == "" {
			expressions = append(expressions, tree.NewScalar(model.Fold(r.Name), nowhere))
		}
	}
	return expressions
}
