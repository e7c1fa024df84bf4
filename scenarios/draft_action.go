package scenarios

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// OwnRule stands for a game or an action, to ask for a new mechanic of the scenario's own.
const OwnRule = "+mechanic"

// Game returns the game of the scenario's action or, in a mission, of the first step that has a party.
// It is the zero Game if no action is known.
func (s *Scenario) Game() model.Game {
	_, played := s.actionsWritten(s.Games())
	if len(played) == 0 {
		return model.Game{}
	}
	i := slices.IndexFunc(played, func(game model.Game) bool { return len(game.TopInputs()) > 0 })
	return played[max(i, 0)]
}

// ChangeAction changes the whole scenario to a type of action, to a game, or to [OwnRule]. Within a game it
// keeps all that it can. What it cannot keep goes on the shelf, and is there again after a change back.
func (d *Draft) ChangeAction(name string) error {
	return d.attempt(func() error { return d.changeAction(d.now.top().get("action"), name) })
}

func (d *Draft) changeAction(at *site, name string) error {
	earlier := d.now
	if name == OwnRule {
		name = d.addOwnRule()
		at = d.now.top().find(JoinPath(at.path()))
	}
	game, kind, isAction := at.games.Find(name)
	if i := slices.IndexFunc(at.games, func(g model.Game) bool { return g.Name == name }); !isAction && i >= 0 {
		game = at.games[i]
		kind = game.Kinds[0]
	}
	switch {
	case kind.Type == "":
		return fmt.Errorf("there is no action %q%s", name, model.Suggest(name, at.games.Types()))
	case kind.Type == at.action, !isAction && at.step == "" && game.Name == earlier.Game().Name:
		return nil
	}
	changed := d.now
	d.now = earlier
	if err := d.shelve(at); err != nil {
		return err
	}
	d.now = changed
	if at.step == "" && game.Name != earlier.Game().Name {
		d.changeGame(game, kind)
		at = d.now.top().get("action")
	}
	if at.action != kind.Type && (isAction || at.step != "") {
		d.replaceAction(at, kind)
	}
	d.forget(earlier, at)
	return nil
}

// addOwnRule gives the scenario a mechanic to start from, and returns its name.
func (d *Draft) addOwnRule() string {
	mechanics := d.now.top().get(mechanicsKey)
	name := freeName("my_rule", "_", Written{mechanics.node}.Keys())
	d.put(mechanics.get(name), d.fresh(starterMechanic()))
	return name
}

// changeGame goes to what was last set aside of a game, or else to an example. A mechanic keeps the group.
func (d *Draft) changeGame(game model.Game, kind model.Kind) {
	s := d.now
	mechanics := s.root.Get(mechanicsKey)
	next := d.shelved(func(old Shelved) bool { return old.Game == game.Name && old.Step == "" })
	next = cmp.Or(next, s.format.exampleFor(kind.Type))
	if next == nil {
		// The members keep what the new action can read of them. The variants were of the old game's rules.
		quiet := d.Notes
		d.now = s.withRoot(s.root.Without(variantsKey)).withoutPassingInputs()
		d.replaceAction(d.now.top().get("action"), kind)
		d.dropRefusedInputs(func(at *site) bool { return at.is("group", "*", "*") })
		d.Notes = quiet
	} else {
		root := d.fresh(next.root)
		if mechanics.Is(tree.Mapping) && !s.isExample() {
			root = root.With(plainKey(mechanicsKey), cmp.Or(root.Get(mechanicsKey), mechanics).Overlaid(mechanics))
		}
		d.now = s.withRoot(root)
	}
	if left := s.Game(); left.Name != "" && !s.isExample() {
		d.note("What you had is set aside. Change back to %s to have it again.", left.Title)
	}
}

// replaceAction puts another kind of action at a site: as it was when it was set aside, or else as an example has it.
func (d *Draft) replaceAction(at *site, kind model.Kind) {
	s := d.now
	former := d.shelved(func(old Shelved) bool { return old.Action == kind.Type && model.SameName(old.Step, at.step) })
	example := s.format.exampleFor(kind.Type)
	if whole := cmp.Or(former, example); whole != nil && at.step == "" && s.isExample() {
		d.now = s.withRoot(d.fresh(whole.root))
		return
	}
	source := cmp.Or(former, example, s)
	action := tree.NewScalar(kind.Type, nowhere).Under("type")
	switch {
	case former != nil:
		action = cmp.Or(former.top().find(JoinPath(at.path())).node, action)
	case example != nil:
		action = example.root.Get("action").Bare()
	}
	d.put(at, d.fresh(action))
	if at.step == "" {
		d.dropActionsOwn(s, former)
	} else if former != nil && model.FindField(at.input.Fields, partyInput.Key) == nil {
		// The step lost its picks when it became one that no group plays.
		picks := JoinPath([]string{"steps", at.step, partyInput.Key})
		d.put(d.now.top().find(picks), d.fresh(former.top().find(picks).node))
	}
	d.supplyParty(kind, source, at.step)
	d.dropUnknownInputs()
	if former == nil {
		d.putLikeliest(at.path(), kind)
		d.carryInputs(at)
	} else {
		d.dropUnknownMembers(former.memberNames())
	}
	d.dropUnknownReferences()
}

// putLikeliest gives the action at a path the inputs of the example that suits the scenario's party best.
func (d *Draft) putLikeliest(path []string, kind model.Kind) {
	var actions []*tree.Node
	for _, example := range d.now.format.examplesOf(model.Game{Kinds: []model.Kind{kind}}) {
		// The example's action may name the example's members.
		gone := map[string]string{}
		for _, name := range example.memberNames() {
			gone[model.Fold(name)] = ""
		}
		nameless, _ := example.followed(example.root, example.membersBecome(gone))
		if !slices.ContainsFunc(example.memberNames(), func(name string) bool { return !d.now.hasMember(name) }) {
			actions = append(actions, example.root.Get("action"))
		}
		actions = append(actions, nameless.Get("action"))
	}
	if actions == nil {
		return
	}
	d.putBest(d.now.top().find(JoinPath(path)), actions)
	quiet := d.Notes
	d.dropRefusedInputs(func(input *site) bool { return within(input.path(), path) })
	d.Notes = quiet
}

// dropActionsOwn leaves out what spoke of the action that a scenario had, and gives back that of a former one.
func (d *Draft) dropActionsOwn(had, former *Scenario) {
	root := d.now.root
	if had.Has("steps") {
		d.note("The mission is now one action. Undo brings its steps back.")
		root, _ = had.followed(root, followUp{pathKey: func(at *site, key string) string {
			if at.is("steps") {
				return ""
			}
			return key
		}})
	}
	root = root.Without("steps").Without("outcomes").Without("expect")
	if isExampleTitle(root.TextOf("title")) {
		root = root.Without("title")
	}
	if former != nil {
		for _, key := range []string{"outcomes", "expect"} {
			root = root.With(plainKey(key), d.fresh(former.root.Get(key)))
		}
		if title := former.root.TextOf("title"); !root.Get("title").Given() && isExampleTitle(title) {
			root = d.fresh(former.root.Get("title").Under("title")).Overlaid(root)
		}
		root = d.withPathsOf(former, root)
	}
	d.now = d.now.withRoot(root)
}

// withPathsOf gives back what a former scenario's sweep and variants set in its action.
func (d *Draft) withPathsOf(former *Scenario, root *tree.Node) *tree.Node {
	ofAction, _ := former.followed(former.root, followUp{pathKey: func(at *site, key string) string {
		if at.parent.parent == nil && !at.is("action") {
			return ""
		}
		return key
	}})
	if sweep := ofAction.Get("sweep"); sweep.Is(tree.Mapping) {
		root = root.Overlaid(d.fresh(sweep).Under("sweep"))
	}
	for _, variant := range former.withRoot(ofAction).top().get(variantsKey).items() {
		if root.Get(variantsKey).Index(model.Fold(variant.key)) >= 0 && len(variant.node.Keys) > 0 {
			root = root.Overlaid(d.fresh(variant.node).Under(variant.key).Under(variantsKey))
		}
	}
	return root
}

// supplyParty gives the scenario the group or the like that an action needs, from another scenario, if it has none.
func (d *Draft) supplyParty(kind model.Kind, source *Scenario, step string) {
	needsGroup := false
	for _, f := range kind.Fields() {
		needsGroup = needsGroup || f.Type == model.Group
		if !f.Top || !f.Required || d.now.Has(f.Key) || f.Type == model.Group && d.now.memberNames() != nil {
			continue
		}
		value := source.root.Get(f.Key)
		if value == nil && f.Type == model.Group {
			value = tree.NewList([]*tree.Node{tree.NewScalar("Member", nowhere).Under("name")}, nowhere)
		}
		d.put(d.now.top().get(f.Key), d.fresh(value))
	}
	if picks := d.now.top().find(JoinPath([]string{"steps", step, "group"})); step != "" && !needsGroup {
		d.put(picks, nil)
	}
}

// carryInputs gives the new action what the user had set in the old one, where it can take that without harm.
func (d *Draft) carryInputs(old *site) {
	game, _, _ := old.games.Find(old.action)
	examples := d.now.format.examplesOf(game)
	for _, input := range old.items() {
		at := d.now.top().find(JoinPath(input.path()))
		isExamples := func(example *Scenario) bool {
			action := example.root.Get("action")
			return model.SameName(typeOf(action), old.action) && input.node.Equal(action.Get(input.input.Key))
		}
		if at.input == undeclared || at.input.Key == "type" || slices.ContainsFunc(examples, isExamples) {
			continue
		}
		values := []*tree.Node{input.node}
		if at.node.Is(tree.Mapping) && input.node.Is(tree.Mapping) {
			values = append(values, at.node.Overlaid(input.node))
		}
		had := len(d.now.problems())
		for _, value := range values {
			if with := d.now.withRoot(at.with(value)); len(with.problems()) <= had {
				d.now = with
				break
			}
		}
	}
}
