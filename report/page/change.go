package page

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

// source is the name by which errors know the page's scenario.
const source = "scenario"

// An Edit sets the input at Path to Value, or to List if that is there. With
// neither it removes the input, unless Keep is set. Add appends to a list.
type Edit struct {
	Path  []string `json:"path"`
	Value string   `json:"value"`
	List  []string `json:"list"`
	Keep  bool     `json:"keep"`
	Add   bool     `json:"add"`
	// Do names any other kind of change.
	Do string `json:"do"`
}

func (e Edit) edits(s *scenarios.Scenario) []scenarios.Edit {
	switch {
	case e.Add:
		return another(s, e.Path)
	case e.List != nil && (len(e.List) > 0 || e.Keep):
		return []scenarios.Edit{scenarios.PutList(e.List, e.Path...)}
	case e.Value == "" && e.Keep:
		return []scenarios.Edit{scenarios.Blank(e.Path...)}
	}
	return []scenarios.Edit{scenarios.Put(e.Value, e.Path...)}
}

// another adds an entry like a list's last, so that there are odds to show at once.
func another(s *scenarios.Scenario, path []string) []scenarios.Edit {
	if slices.Equal(path, []string{"group"}) {
		return anotherMember(s)
	}
	list := s.Written()
	for _, key := range path {
		list = list.Get(key)
	}
	end := append(slices.Clip(path), "#+")
	if items := list.Items(); len(items) > 0 {
		return []scenarios.Edit{items[len(items)-1].Copy(end...)}
	}
	return []scenarios.Edit{scenarios.Blank(end...)}
}

func anotherMember(s *scenarios.Scenario) []scenarios.Edit {
	members, _ := s.Members() // the view shows any problem with them
	name := "Member"
	for n := 2; slices.Contains(members, name); n++ {
		name = "Member " + strconv.Itoa(n)
	}
	if len(members) == 0 {
		return []scenarios.Edit{scenarios.Put(name, "group", "#+", "name")}
	}
	return append(s.MoreLike(members[len(members)-1], name, 1), scenarios.Put("", "group", name, "count"))
}

// parse reads a scenario that may name no file.
func (p *Page) parse(text string) (*scenarios.Scenario, error) {
	return p.Format.Parse(source, []byte(text), "")
}

// scenario returns the request's scenario with its changes made, and its text.
// If the changes cannot be made, the text is as it was.
func (p *Page) scenario(req Request) (*scenarios.Scenario, string, error) {
	text, err := p.replaced(req)
	if err != nil {
		return nil, req.YAML, err
	}
	s, err := p.parse(text)
	if err != nil || len(req.Edits) == 0 {
		return s, text, err
	}
	if len(req.Edits) > maxEdits {
		return nil, text, fmt.Errorf("a request makes at most %d edits", maxEdits)
	}
	for _, e := range req.Edits {
		s, err = s.With(e.edits(s)...)
		if err != nil {
			return nil, text, err
		}
	}
	edited, err := s.YAML()
	if err != nil {
		return nil, text, err
	}
	// Read again, so that errors have the lines of the text that the page shows.
	s, err = p.parse(edited)
	return s, edited, err
}

func rewritten(s *scenarios.Scenario, edits ...scenarios.Edit) (string, error) {
	s, err := s.With(edits...)
	if err != nil {
		return "", err
	}
	return s.YAML()
}

// replaced returns the request's YAML, or what it asks to have in its place.
func (p *Page) replaced(req Request) (string, error) {
	switch {
	case req.Example != "":
		return example(req.Example)
	case req.Action != "":
		return p.withAction(req.YAML, req.Action)
	case req.File != nil || req.Files != nil:
		return p.withFiles(req.YAML, p.opened(req))
	}
	return req.YAML, nil
}

func example(name string) (string, error) {
	text, ok := scenarios.Unchecked(name)
	if !ok {
		return "", fmt.Errorf("there is no example %q", name)
	}
	return text, nil
}

func gameOf(action string) string {
	game, _, _ := strings.Cut(model.Fold(action), ".")
	return game
}

// withAction changes to an action, or to a game's first. Within a game, a group
// that the user has made their own is kept.
func (p *Page) withAction(text, action string) (string, error) {
	catalog := scenarios.Catalog()
	i := slices.IndexFunc(catalog, func(e scenarios.Entry) bool { return e.Type == action || gameOf(e.Type) == action })
	if i < 0 {
		return p.withBareAction(text, action)
	}
	fresh, err := example(catalog[i].Name)
	if err != nil {
		return "", err
	}
	old, worthKeeping := p.ownScenario(text, gameOf(action))
	if !worthKeeping {
		return fresh, nil
	}
	s, err := p.parse(fresh)
	if err != nil {
		return "", err
	}
	return withNewAction(old, s.Written().Get("action").Copy("action"))
}

// withNewAction makes the edits that change the action, and drops what spoke of the old one.
func withNewAction(s *scenarios.Scenario, edits ...scenarios.Edit) (string, error) {
	edits = append(edits, scenarios.Put("", "title"), scenarios.Put("", "sweep"), scenarios.Put("", "expect"))
	return rewritten(s, edits...)
}

// withBareAction changes to an action that has no example, such as one of the scenario's own mechanics.
func (p *Page) withBareAction(text, action string) (string, error) {
	s, err := p.parse(text)
	if err != nil {
		return "", err
	}
	for _, game := range s.Games() {
		for _, kind := range game.Kinds {
			if kind.Type == action || game.Name == action {
				return withNewAction(s, scenarios.Put(kind.Type, "action"),
					scenarios.Put("", "steps"), scenarios.Put("", "outcomes"))
			}
		}
	}
	return "", fmt.Errorf("there is no action %q", action)
}

// ownScenario reads a scenario, if it is of a game and is not just one of the examples.
func (p *Page) ownScenario(text, game string) (*scenarios.Scenario, bool) {
	for _, name := range scenarios.Examples() {
		if unchanged, _ := scenarios.Unchecked(name); unchanged == text {
			return nil, false
		}
	}
	s, err := p.parse(text)
	return s, err == nil && gameOf(s.Written().Get("action").Get("type").Text()) == game
}

// withFile opens a scenario, or puts a party or a definition into the one there is.
func (p *Page) withFile(text string, file []byte) (string, error) {
	opened, err := p.Format.Parse("the file", file, "")
	if err != nil {
		return "", err
	}
	if opened.Has("action") || opened.Has("steps") {
		return opened.YAML()
	}
	s, err := p.parse(text)
	if err != nil {
		return "", err
	}
	written := opened.Written()
	if opened.Has("group") {
		return rewritten(s, written.Get("group").Copy("group"))
	}
	if input := study.Defines(opened); input != nil {
		path := s.FullPath([]string{input.Key})
		return rewritten(s, cmp.Or(written.Get(input.Key), written).Copy(path...))
	}
	kinds := []string{"a scenario", "a party"}
	for _, input := range p.Format.Sharable() {
		kinds = append(kinds, "a scenario's "+cmp.Or(input.Library, input.Label, input.Key))
	}
	return "", errors.New("the file is not " + model.JoinWords(kinds, "or"))
}
