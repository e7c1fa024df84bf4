package page

import (
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

// tools is the buttons that ask a question, and the chosen one's options.
type tools struct {
	Buttons  []button
	Controls []optionControl
}

type button struct {
	study.Button
	Pressed bool
}

// An optionControl is a list to choose from if it has Choices, and otherwise a field to type in.
type optionControl struct {
	study.Option
	Value   string
	Choices []option
}

// Numeric reports whether a phone should offer its keypad, which has no minus.
func (c optionControl) Numeric() bool { return c.Type == model.Whole && c.Min >= 0 }

// tools lays out the questions. The scenario is nil if it cannot be read.
func (p *Page) tools(ask Ask, s *scenarios.Scenario) tools {
	var t tools
	chosen := p.question(ask)
	for _, q := range p.offered() {
		b := q.Describe().Button
		t.Buttons = append(t.Buttons, button{b, b == chosen.Describe().Button})
	}
	for _, o := range controlled(chosen) {
		c := optionControl{Option: o, Value: ask.text(o)}
		if c.Hint == "" {
			c.Hint = o.Default
		}
		if choices, isList := p.choices(o, s); isList {
			c.Choices = options(choices, c.Value, c.Hint)
		}
		t.Controls = append(t.Controls, c)
	}
	return t
}

func (p *Page) choices(o study.Option, s *scenarios.Scenario) (choices []option, isList bool) {
	switch {
	case o.Type == model.Word:
		return labelled(o.Choices(), model.Spaced), true
	case o.Type == model.Flag:
		return labelled(yesOrNo, model.Spaced), true
	case s == nil:
		return nil, o.Offers != ""
	case o.Offers == study.OffersResults:
		for _, goal := range study.Goals(s) {
			choices = append(choices, option{Value: goal.Name, Label: goal.Title()})
		}
		return choices, true
	case o.Offers == study.OffersInputs:
		return labelled(p.inputs(s), func(path string) string { return s.Label(path).Text }), true
	}
	return nil, false
}

// inputs lists the paths that can be varied, but for those inside a definition from a library.
func (p *Page) inputs(s *scenarios.Scenario) []string {
	libraries := p.Format.Libraries()
	var paths []string
	for _, setting := range s.Settings() {
		holdsIt := func(f *model.Field) bool { return strings.Contains(setting.Path, "action."+f.Key+".") }
		if !setting.Unlisted && !slices.ContainsFunc(libraries, holdsIt) {
			paths = append(paths, setting.Path)
		}
	}
	return paths
}
