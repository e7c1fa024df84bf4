package page

import (
	"errors"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/games"
	"github.com/teamodds/teamodds/scenarios"
)

// A form is a scenario's inputs, laid out from their declarations.
type form struct {
	// Unreadable is set if the text is not YAML, and Mission if it has steps.
	Unreadable, Mission bool
	Games, Actions      []option
	Help                string
	// Swept lists the paths of the scenario's sweep.
	Swept    []string
	Title    *control
	Sections []*control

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
func options(values []string, chosen, unset string) []option {
	all := []option{{Label: unset, Chosen: chosen == ""}}
	for _, v := range values {
		all = append(all, option{v, model.Spaced(v), chosen != "" && model.Fold(v) == model.Fold(chosen)})
	}
	if !slices.ContainsFunc(all, func(o option) bool { return o.Chosen }) {
		all = append(all, option{chosen, chosen, true})
	}
	return all
}

func newForm(s *scenarios.Scenario, problem error) *form {
	f := &form{Unreadable: s == nil}
	if s == nil {
		return f
	}
	written := s.Written()
	f.Mission, f.Swept = s.Has("steps"), written.Get("sweep").Keys()
	f.members, _ = s.Members() // a problem with the group is among those shown
	plays, _ := s.Plays()
	f.Title = f.control(scenarios.FileInputs()[0], written.Get("title"), place{}.under("title"))
	var shared, own []*model.Field
	var game model.Game
	var kind model.Kind
	for _, play := range plays {
		g, k, known := games.All().Find(play.Type)
		if !known {
			continue
		}
		for _, field := range g.Inputs(k) {
			if i := slices.IndexFunc(shared, func(other *model.Field) bool { return other.Key == field.Key }); !field.Top {
				own = append(own, field)
			} else if i < 0 {
				shared = append(shared, field)
			} else {
				shared[i] = model.MergeFields(shared[i], field)
			}
		}
		if !f.Mission {
			game, kind = g, k
			f.suggester, _ = play.Action.(model.Suggester)
		}
	}
	f.choose(game, kind)
	for _, field := range shared {
		c := f.control(field, written.Get(field.Key), place{}.under(field.Key))
		c.Folded = field.Key == "rules"
		f.Sections = append(f.Sections, c)
	}
	if kind.Type != "" {
		action := f.control(&model.Field{Key: "action", Type: model.Section, Fields: own}, written.Get("action"), place{}.under("action"))
		f.Sections = slices.Insert(f.Sections, min(1, len(f.Sections)), action)
	}
	f.place(problem)
	return f
}

// choose fills the lists of games and actions.
func (f *form) choose(game model.Game, kind model.Kind) {
	if kind.Type == "" {
		none := option{Label: map[bool]string{true: "a mission", false: "choose"}[f.Mission], Chosen: true}
		f.Games, f.Actions = []option{none}, []option{none}
	}
	for _, g := range games.All() {
		f.Games = append(f.Games, option{g.Name, g.Title, g.Name == game.Name})
	}
	for _, k := range game.Kinds {
		f.Actions = append(f.Actions, option{k.Type, label(strings.TrimPrefix(k.Type, game.Name+".")), k.Type == kind.Type})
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
			if strings.HasPrefix(path, model.Fold(c.Name)+".") && (nearest == nil || len(c.Name) >= len(nearest.Name)) {
				nearest = c
			}
		}
		if nearest != nil {
			nearest.Problems = append(nearest.Problems, p.Message)
		}
	}
}

// label writes a key for a person.
func label(key string) string {
	words := strings.Split(key, "_")
	for i, word := range words {
		if slices.ContainsFunc(games.All(), func(g model.Game) bool { return slices.Contains(g.Acronyms, word) }) {
			words[i] = strings.ToUpper(word)
		}
	}
	words[0] = model.Title(words[0])
	return strings.Join(words, " ")
}
