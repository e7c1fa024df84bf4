package page

import (
	"errors"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// A form is a scenario's inputs, laid out from their declarations.
type form struct {
	// Unreadable is set if the text is not YAML, and Mission if it has steps.
	Unreadable, Mission bool
	Games, Actions      []option
	Help                string
	// Swept lists the inputs of the scenario's sweep.
	Swept []string
	// Variants lists the names of its variants.
	Variants []string
	Title    *control
	Sections []*control

	games     model.Games
	members   []string
	suggester model.Suggester
	controls  []*control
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
	if s == nil {
		return &form{Unreadable: true}
	}
	written := s.Written()
	f := &form{games: games, Mission: s.Has("steps")}
	for _, path := range written.Get("sweep").Keys() {
		f.Swept = append(f.Swept, s.Label(path).Text)
	}
	f.Variants = written.Get("variants").Keys()
	f.members, _ = s.Members() // a problem with the group is among those shown
	plays, _ := s.Plays()      // and so is one with an action
	var game model.Game
	var kind model.Kind
	if !f.Mission && len(plays) > 0 {
		game, kind, _ = games.Find(plays[0].Type)
		f.suggester, _ = plays[0].Action.(model.Suggester)
	}
	f.choose(game, kind)
	top := func(field *model.Field) *control {
		return f.control(field, written.Get(field.Key), place{}.under(field.Key))
	}
	f.Title = top(model.FindField(scenarios.FileInputs(), "title"))
	for _, field := range f.topInputs(plays) {
		c := top(field)
		c.Folded = field.Key == "rules"
		f.Sections = append(f.Sections, c)
	}
	if kind.Type != "" {
		own := slices.DeleteFunc(game.Inputs(kind), func(field *model.Field) bool { return field.Top })
		action := top(&model.Field{Key: "action", Type: model.Section, Fields: own})
		f.Sections = slices.Insert(f.Sections, min(1, len(f.Sections)), action)
	}
	f.place(problem)
	return f
}

// topInputs lists the inputs that some actions read from the top of the scenario, each once.
func (f *form) topInputs(plays []scenarios.Play) []*model.Field {
	var top []*model.Field
	for _, play := range plays {
		_, kind, known := f.games.Find(play.Type)
		if !known {
			continue
		}
		for _, field := range kind.Fields() {
			if !field.Top {
				continue
			}
			if same := model.FindField(top, field.Key); same != nil {
				top[slices.Index(top, same)] = model.MergeFields(same, field)
			} else {
				top = append(top, field)
			}
		}
	}
	return top
}

// choose fills the lists of games and actions.
func (f *form) choose(game model.Game, kind model.Kind) {
	if kind.Type == "" {
		none := option{Label: "choose", Chosen: true}
		if f.Mission {
			none.Label = "a mission"
		}
		f.Games = []option{none}
		f.Actions = []option{none}
	}
	for _, g := range f.games {
		f.Games = append(f.Games, option{g.Name, g.Title, g.Name == game.Name})
	}
	for _, k := range game.Kinds {
		name := strings.TrimPrefix(k.Type, game.Name+".")
		f.Actions = append(f.Actions, option{k.Type, model.Capital(f.games.Words(name)), k.Type == kind.Type})
	}
	f.Help = kind.Help
}

// place puts each problem beside its input, or else the nearest that holds it.
func (f *form) place(problem error) {
	problems, _ := errors.AsType[scenarios.Problems](problem)
	for _, p := range problems {
		var nearest *control
		path := model.Fold(p.Path) + "."
		for _, c := range f.controls {
			holdsIt := strings.HasPrefix(path, model.Fold(c.Name)+".")
			if holdsIt && (nearest == nil || len(c.Name) >= len(nearest.Name)) {
				nearest = c
			}
		}
		if nearest != nil {
			nearest.Problems = append(nearest.Problems, p.Message)
		}
	}
}
