package study

import (
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// This file says which of the built-in questions, and of their options, the page offers for a scenario.

const modifierPath = "action.modifier"

// suitsBest wants a group. One alone has nothing to choose but their effort, which a link may ask about.
func suitsBest(s *Subject, typed map[string]string) bool {
	return len(s.members) > 1 || s.isMission() || typed["willpower"] != ""
}

func fitBest(c *Controls) {
	if !hasReserve(c.Subject.base, c.Subject.plays) {
		c.Drop("willpower")
	}
	c.keepSteps(hasChoice)
}

// keepSteps leaves only some of a mission's steps to pick.
func (c *Controls) keepSteps(keep func(scenarios.Play) bool) {
	control := c.Find("step")
	if control == nil || !c.Subject.Readable() {
		return
	}
	control.Choices = slices.DeleteFunc(control.Choices, func(p Pick) bool {
		isKept := func(play scenarios.Play) bool { return play.Step == p.Value && keep(play) }
		return p.Value != control.Value && !slices.ContainsFunc(c.Subject.plays, isKept)
	})
}

func fitSolve(c *Controls) {
	c.startFromUsedInput("for")
	if c.Value("for") != "" {
		c.Drop("step")
	}
	// A range is in its input's own terms, so it is never taken for another input's.
	c.restart("range", "range."+c.Value("for"), "")
	if c.Subject.isMeasure(c.Value("goal")) {
		c.restart("target", "", "")
		c.Find("target").Hint = "a mean"
	}
}

// suitsLimits wants an action in which one more member would take part.
func suitsLimits(s *Subject, _ map[string]string) bool {
	if len(s.members) == 0 {
		return false
	}
	if hasAction[model.Recruiter](s) || len(s.members) > 1 {
		return true
	}
	larger, err := s.base.WithCopies(s.members[0])
	if err != nil {
		return false
	}
	setup, err := larger.Build()
	return err == nil && !slices.Equal(setup.Sheet.Workings, s.workings)
}

func fitLimits(c *Controls) {
	s := c.Subject
	if s.isMeasure(c.Value("goal")) {
		c.Find("band").Hint = "none"
		c.Drop("cells", "from-group")
	}
	if s.isMission() || !hasAction[model.Recruiter](s) {
		c.Drop("all-tactics", "cells", "from-group", "opponents")
		return
	}
	if len(librarySettings(s.base)) == 0 {
		c.Drop("all-tactics")
	}
	if c.Value("cells") == "" || len(s.members) < 2 {
		c.Drop("from-group")
	}
	if cells := c.Find("cells"); cells != nil {
		cells.Choices = picksOf([]string{"25", "50", "100", "200"}, func(n string) string { return n + " drawn cells" })
	}
	if c.Find("all-tactics").IsOn() && c.Value("cells") == "" {
		c.Find("opponents").Hint = "like 8"
	}
}

func suitsSheet(s *Subject, _ map[string]string) bool {
	_, err := possibleGames(s.base, s.plays, "", model.Terms{})
	return err == nil
}

func fitSheet(c *Controls) {
	s := c.Subject
	var games model.Games
	if s.whole != nil {
		games, _ = possibleGames(s.whole, s.plays, "", model.Terms{}) // the answer reports it
	}
	if len(games) < 2 {
		c.Drop("game")
		return
	}
	control := c.Find("game")
	for _, game := range games {
		control.Choices = append(control.Choices, Pick{game.Name, game.Title})
	}
}

// startFromUsedInput gives a control another input to start from, if nothing opposes the group and the
// action never reads the modifier that would be varied instead.
func (c *Controls) startFromUsedInput(name string) {
	s := c.Subject
	usual, ok := s.stretch("")
	if !ok || usual.Path != modifierPath || c.Value(name) != "" {
		return
	}
	setup, err := variant(s.base, Param{modifierPath, "1"}).build()
	if err != nil || !slices.ContainsFunc(setup.Unused, func(u model.Unused) bool { return u.Path == modifierPath }) {
		return
	}
	var numbers []string
	for _, setting := range s.base.Settings() {
		if setting.Field.Type == model.Whole && setting.Path != modifierPath && setting.Field.Key != "count" {
			numbers = append(numbers, setting.Path)
		}
	}
	if len(numbers) > 0 {
		// The action's own inputs are likelier to be its difficulty than a member's are.
		own := slices.IndexFunc(numbers, func(path string) bool { return isUnder(path, "action") })
		c.Find(name).Value = numbers[max(own, 0)]
	}
}

func fitExplain(c *Controls) {
	if c.Value("until") != "" {
		c.Drop("goal")
	}
}
