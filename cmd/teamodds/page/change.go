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
)

const (
	// source is the name by which errors know the page's scenario.
	source   = "scenario"
	maxEdits = 200
)

// An edit sets the input at Path to Value, or to List if that is there. With
// neither it removes the input, unless Keep is set. Add appends to a list.
type edit struct {
	Path  []string `json:"path"`
	Value string   `json:"value"`
	List  []string `json:"list"`
	Keep  bool     `json:"keep"`
	Add   bool     `json:"add"`
}

func (e edit) edits(s *scenarios.Scenario) []scenarios.Edit {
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
	list, last := s.Written(), append(slices.Clip(path), "#+")
	for _, key := range path {
		list = list.Get(key)
	}
	items := list.Items()
	members, _ := s.Members() // the view shows any problem with them
	name := "Member"
	for n := 2; slices.Contains(members, name); n++ {
		name = "Member " + strconv.Itoa(n)
	}
	switch isGroup := slices.Equal(path, []string{"group"}); {
	case isGroup && len(members) > 0:
		return append(s.MoreLike(members[len(members)-1], name, 1), scenarios.Put("", "group", name, "count"))
	case isGroup:
		return []scenarios.Edit{scenarios.Put(name, append(last, "name")...)}
	case len(items) > 0:
		return []scenarios.Edit{items[len(items)-1].Copy(last...)}
	}
	return []scenarios.Edit{scenarios.Blank(last...)}
}

// parse reads a scenario that may name no file.
func parse(text string) (*scenarios.Scenario, error) {
	return scenarios.Parse(source, []byte(text), "")
}

// scenario returns the request's scenario with its changes made, and its text.
// If the changes cannot be made, the text is as it was.
func (req request) scenario() (*scenarios.Scenario, string, error) {
	text, err := req.replaced()
	if err != nil {
		return nil, req.YAML, err
	}
	s, err := parse(text)
	if err != nil || len(req.Edits) == 0 {
		return s, text, err
	}
	if len(req.Edits) > maxEdits {
		return nil, text, fmt.Errorf("a request makes at most %d edits", maxEdits)
	}
	for _, e := range req.Edits {
		if s, err = s.With(e.edits(s)...); err != nil {
			return nil, text, err
		}
	}
	edited, err := s.YAML()
	if err != nil {
		return nil, text, err
	}
	// Read again, so that errors have the lines of the text that the page shows.
	s, err = parse(edited)
	return s, edited, err
}

func rewritten(s *scenarios.Scenario, edits ...scenarios.Edit) (string, error) {
	s, err := s.With(edits...)
	if err != nil {
		return "", err
	}
	return s.YAML()
}

func (req request) replaced() (string, error) {
	switch {
	case req.Example != "":
		return example(req.Example)
	case req.Action != "":
		return withAction(req.YAML, req.Action)
	case req.File != nil:
		return withFile(req.YAML, req.File)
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
// or an office that the user has made their own is kept.
func withAction(text, action string) (string, error) {
	catalog := scenarios.Catalog()
	i := slices.IndexFunc(catalog, func(e scenarios.Entry) bool { return e.Type == action || gameOf(e.Type) == action })
	if i < 0 {
		return "", fmt.Errorf("there is no action %q", action)
	}
	fresh, err := example(catalog[i].Name)
	old, oldErr := parse(text)
	isExample := slices.ContainsFunc(catalog, func(e scenarios.Entry) bool { same, _ := example(e.Name); return same == text })
	if err != nil || oldErr != nil || isExample || gameOf(old.Written().Get("action").Get("type").Text()) != gameOf(action) {
		return fresh, err
	}
	s, err := parse(fresh)
	if err != nil {
		return "", err
	}
	return rewritten(old, s.Written().Get("action").Copy("action"), scenarios.Put("", "title"), scenarios.Put("", "sweep"), scenarios.Put("", "expect"))
}

// withFile opens a scenario, or puts a party or a Tactic into the one there is.
func withFile(text string, file []byte) (string, error) {
	opened, err := scenarios.Parse("the file", file, "")
	if err != nil {
		return "", err
	}
	if opened.Has("action") || opened.Has("steps") {
		return opened.YAML()
	}
	s, err := parse(text)
	if err != nil {
		return "", err
	}
	switch w := opened.Written(); {
	case opened.Has("group"):
		return rewritten(s, w.Get("group").Copy("group"))
	case opened.Has("tactic") || opened.Has("roles") || opened.Has("primary"):
		return rewritten(s, cmp.Or(w.Get("tactic"), w).Copy("action", "tactic"))
	}
	return "", errors.New("the file is not a scenario, a party or a Tactic")
}
