package page

import (
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// A form is a scenario's inputs, laid out from their declarations.
type form struct {
	// root holds every control. It is nil if the text is not YAML.
	root *control
	// needs names the inputs that must be filled in for there to be odds, if nothing else is wrong.
	needs []string

	scenario *scenarios.Scenario
	games    model.Games
	members  []string
	// tops declares the inputs that the actions read from the top of the scenario.
	tops []*model.Field
	// suggester is the action whose inputs are being laid out, if it has suggestions.
	suggester model.Suggester
	plays     []scenarios.Play
	review    scenarios.Review
	// named holds the controls by their folded paths.
	named map[string]*control
	// settable lists the inputs that a sweep or a variant is offered.
	settable []*control
}

type option struct {
	Value, Label string
	Chosen       bool
}

// options lists choices after one for leaving the input out. A value that is
// none of them is kept too.
func options(choices []option, chosen, unset string) []option {
	all := []option{{Label: unset, Chosen: chosen == ""}}
	for _, o := range choices {
		o.Chosen = chosen != "" && model.Fold(o.Value) == model.Fold(chosen)
		all = append(all, o)
	}
	if !slices.ContainsFunc(all, func(o option) bool { return o.Chosen }) {
		all = append(all, option{chosen, chosen, true})
	}
	return all
}

// labelled makes a choice of each value.
func labelled(values []string, label func(string) string) []option {
	choices := make([]option, len(values))
	for i, v := range values {
		choices[i] = option{Value: v, Label: label(v)}
	}
	return choices
}

// newForm lays out a scenario, which is nil if it cannot be read, with any problem beside its input.
func newForm(games model.Games, s *scenarios.Scenario, problem error) *form {
	f := &form{scenario: s, games: games, named: map[string]*control{}}
	if s == nil {
		return f
	}
	f.review = s.Review()
	f.members, _ = s.Members() // the review has any problem with the group
	f.plays, _ = s.Plays()     // and with an action
	f.findTops()
	f.layOut(s.Written())
	f.annotate(problem)
	return f
}

func (f *form) layOut(written scenarios.Written) {
	declared := func(key string) *control {
		return f.control(model.FindField(scenarios.FileInputs(), key), written.Get(key), wholeScenario.under(key))
	}
	root := &control{place: wholeScenario, kind: plainBox}
	f.root = root
	isMission := len(written.Get("steps").Items()) > 0
	if !isMission {
		root.children = f.gameAndAction(written.Get("action"))
		f.suggestFrom(0)
	}
	title := declared("title")
	title.wide = true
	root.children = append(root.children, title)
	if written.Get("mechanics").Given() {
		mechanics := declared("mechanics")
		if !isMission {
			f.offerAsAction(mechanics, written.Get("action"))
		}
		root.children = append(root.children, mechanics)
	}
	var folded []*control
	for _, field := range f.tops {
		c := f.control(field, written.Get(field.Key), wholeScenario.under(field.Key))
		if field.Required {
			root.children = append(root.children, c)
		} else {
			folded = append(folded, c)
		}
	}
	if isMission {
		root.children = append(root.children, f.steps(written.Get("steps")))
	} else {
		action := f.action(written.Get("action"), wholeScenario.under("action"))
		action.kind = titledBox
		action.buttons = []editButton{
			{id: "f-steps-add", text: "+ Add a step after it", edit: wholeScenario.under("steps").edit("add", "")},
		}
		root.children = append(root.children, action)
	}
	outcomes := declared("outcomes")
	outcomes.kind = foldedBox
	folded = append(folded, outcomes, f.sweep(written.Get("sweep")), f.variants(written.Get("variants")))
	if !written.Get("mechanics").Given() {
		mechanics := declared("mechanics")
		mechanics.kind = foldedBox
		folded = append(folded, mechanics)
	}
	root.children = slices.Concat(root.children, folded)
	root.more = "More: trials and seed"
	root.rare = []*control{declared("trials"), declared("seed"), f.expectations(written.Get("expect"))}
	f.addStrays(root, written, slices.Concat(scenarios.FileInputs(), f.tops), "$schema")
}

// offerAsAction gives each of the scenario's mechanics, but the one that it plays, a button to play it.
func (f *form) offerAsAction(mechanics *control, action scenarios.Written) {
	_, played := f.find(action)
	for _, c := range mechanics.children {
		if name := c.keys[len(c.keys)-1]; c.kind == card && model.Fold(name) != played.Type {
			play := wholeScenario.under("action").under("type").edit("", name)
			c.buttons = []editButton{{id: c.id + ":play", text: "Make it the action", edit: play}}
		}
	}
}

// find returns the kind of an action as it is written. It is zero if there is no such kind.
func (f *form) find(action scenarios.Written) (model.Game, model.Kind) {
	name := action.Get("type")
	if action.Single() {
		name = action
	}
	game, kind, _ := f.games.Find(name.Text())
	return game, kind
}

// findTops merges the actions' declarations of the inputs at the top of the scenario.
func (f *form) findTops() {
	written := f.scenario.Written()
	var seen []string
	for _, holder := range append(written.Get("steps").Items(), written) {
		game, kind := f.find(holder.Get("action"))
		if kind.Type == "" {
			continue
		}
		for _, field := range kind.Fields() {
			if !field.Top || slices.Contains(seen, game.Name+"."+field.Key) {
				continue
			}
			seen = append(seen, game.Name+"."+field.Key)
			if same := model.FindField(f.tops, field.Key); same != nil {
				f.tops[slices.Index(f.tops, same)] = model.MergeFields(same, field)
			} else {
				f.tops = append(f.tops, field)
			}
		}
	}
}

// suggestFrom takes suggestions from the action of one step.
func (f *form) suggestFrom(step int) {
	f.suggester = nil
	if step < len(f.plays) {
		f.suggester, _ = f.plays[step].Action.(model.Suggester)
	}
}

// gameAndAction is the two lists that choose a scenario's one action.
func (f *form) gameAndAction(action scenarios.Written) []*control {
	game, kind := f.find(action)
	at := wholeScenario.under("action").under("type")
	games := &control{place: at, kind: choice, label: "Game"}
	games.id = "game"
	kinds := &control{place: at, kind: choice, label: "Action"}
	kinds.id = "kind"
	f.register(kinds)
	if kind.Type == "" {
		games.options = []option{{Label: "choose", Chosen: true}}
		kinds.options = []option{{Label: "choose a game first", Chosen: true}}
	}
	for _, g := range f.games {
		title := g.Title
		if len(g.Kinds) == 1 && g.Kinds[0].Inputs != nil {
			title += ": " + model.Spaced(g.Name) // there may be several mechanics
		}
		games.options = append(games.options, option{g.Name, title, g.Name == game.Name})
	}
	games.options = append(games.options, option{Value: scenarios.OwnRule, Label: "A new rule of your own"})
	games.options = append(games.options, option{Value: scenarios.OwnRule, Label: "A new rule of your own"})
	kinds.options = append(kinds.options, f.kindsOf(game, kind)...)
	about := &control{kind: remark, help: kind.Help}
	if dice := f.plainDice(); dice != "" && dice != kind.Type {
		about.buttons = []editButton{{id: "just-dice", text: "Or just type dice, like 4d6kh3", edit: at.edit("", dice)}}
	}
	return []*control{games, kinds, about}
}

// plainDice returns the type of the action whose one input is an expression, if there is one.
func (f *form) plainDice() string {
	for _, game := range f.games {
		for _, kind := range game.Kinds {
			if inputs := kind.Fields(); len(inputs) == 1 && isExpression(inputs[0]) {
				return kind.Type
			}
		}
	}
	return ""
}

func (f *form) kindsOf(game model.Game, chosen model.Kind) []option {
	var kinds []option
	for _, k := range game.Kinds {
		name := strings.TrimPrefix(k.Type, game.Name+".")
		kinds = append(kinds, option{k.Type, model.Capital(f.games.Words(name)), k.Type == chosen.Type})
	}
	return kinds
}

// action is the inputs of an action, but for its type and those at the top of the scenario.
func (f *form) action(w scenarios.Written, at place) *control {
	game, kind := f.find(w)
	c := &control{place: at, kind: plainBox, label: "Action"}
	f.register(c)
	if kind.Type == "" {
		return c
	}
	own := slices.DeleteFunc(game.Inputs(kind), func(field *model.Field) bool { return field.Top })
	f.section(c, &model.Field{Fields: own}, w, "type")
	for _, child := range c.children {
		child.explained = child.kind == text && hasSyntax(child.field)
	}
	return c
}
