package report

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/report/chart"
	"github.com/teamodds/teamodds/scenarios/study"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/narrate"
)

// Story shows one trial, die by die.
var Story = View[study.ExplainOptions, *study.Story]{
	Question: study.ExplainQuestion,
	LayOut:   (*Layout).story,
	Draw:     drawStory,
	JSON:     storyJSON,
	CSV:      storyRows,
	Footer: func(r *study.Story) string {
		seed := r.Terms.Option("seed", strconv.FormatUint(r.Seed, 10))
		return "One trial. " + r.Terms.Either("To tell it again: "+seed+".", "The page's link tells it again.")
	},
}

func storyAnswer(r *study.Story) string {
	opening := "In this trial, "
	if r.Tried > 1 {
		opening += "found on try " + count(r.Tried) + ", "
	}
	goal := r.Goal
	switch {
	case goal.Measure && r.Value == sim.Absent:
		return opening + "there is no figure for " + goal.Title() + "."
	case goal.Measure:
		return opening + "the figure for " + goal.Title() + " is " + count(r.Value) + "."
	case r.Value == 1:
		return opening + goal.Happens() + duringStep(goal.Result) + "."
	}
	return opening + goal.DoesNotHappen() + duringStep(goal.Result) + "."
}

func (l *Layout) story(r *study.Story) {
	l.Answer = storyAnswer(r)
	l.workings("How the rolls are made", &r.Results[0])
	t := Table{Heading: "What happens", Columns: []Column{text("Who"), text("Rolls"), text("Comes to")}}
	for _, scene := range r.Scenes {
		switch {
		case scene.Heading != "":
			t.Add("— "+model.Spaced(scene.Heading), "", "")
		case scene.Sentences != nil:
			t.Add("", strings.Join(scene.Sentences, " "), "")
		case scene.Events != nil:
		case len(scene.Faces) == 0:
			t.Add(roller(scene), scene.Dice, scene.Outcome)
		default:
			t.Add(roller(scene), scene.Dice+": "+faces(scene.Faces), scene.Outcome)
		}
	}
	l.Add(t)
}

func roller(scene study.Scene) string {
	if scene.Who == "" || scene.For == "" {
		return scene.Who + scene.For
	}
	return scene.Who + ", " + scene.For
}

// faces writes dice as "3 10→8 1", where an arrow is a die rolled again.
func faces(all []narrate.Face) string {
	var line strings.Builder
	for i, face := range all {
		if face.Again {
			line.WriteString("→")
		} else if i > 0 {
			line.WriteString(" ")
		}
		line.WriteString(count(face.Value))
	}
	return line.String()
}

func drawStory(c *chart.Chart, r *study.Story) {
	c.Legend = []chart.Key{
		{Name: "a die", Color: chart.Tint(chart.Good, 0.2)},
		{Name: "the die before it, rolled again", Color: chart.Tint(chart.Bad, 0.3)},
	}
	var rolls []chart.Roll
	for _, s := range r.Scenes {
		roll := chart.Roll{Who: clean(roller(s)), Outcome: s.Outcome}
		for _, face := range s.Faces {
			roll.Faces = append(roll.Faces, chart.Face{Text: count(face.Value), Again: face.Again})
		}
		if s.Heading != "" {
			rolls = append(rolls, chart.Roll{Outcome: "— " + clean(model.Spaced(s.Heading)) + " —"})
		} else if s.Dice != "" {
			rolls = append(rolls, roll)
		}
	}
	if len(rolls) > 0 {
		c.Panels = append(c.Panels, chart.Dice{Rolls: first(c, rolls, 2*mostRows)})
	}
}

// facesByDie gives each die a list: its first face, and then those that it was rolled again to.
func facesByDie(all []narrate.Face) [][]int {
	var dice [][]int
	for _, face := range all {
		if !face.Again {
			dice = append(dice, nil)
		}
		last := len(dice) - 1
		dice[last] = append(dice[last], face.Value)
	}
	return dice
}

func storyJSON(r *study.Story) ([]byte, error) {
	type jsonScene struct {
		Heading string   `json:"heading,omitempty"`
		Who     string   `json:"who,omitempty"`
		Dice    string   `json:"dice,omitempty"`
		Faces   [][]int  `json:"faces,omitempty"`
		Outcome string   `json:"outcome,omitempty"`
		Events  []string `json:"events,omitempty"`
		Text    string   `json:"text,omitempty"`
	}
	findings := struct {
		Scenes []jsonScene `json:"story,omitempty"`
		Tries  int         `json:"tries"`
		Value  *int        `json:"goal_value"`
	}{Tries: r.Tried}
	if r.Value != sim.Absent {
		findings.Value = &r.Value
	}
	for _, s := range r.Scenes {
		findings.Scenes = append(findings.Scenes, jsonScene{
			Heading: s.Heading,
			Who:     roller(s),
			Dice:    s.Dice,
			Faces:   facesByDie(s.Faces),
			Outcome: s.Outcome,
			Events:  s.Events,
			Text:    strings.Join(s.Sentences, " "),
		})
	}
	return json.Marshal(findings)
}

func storyRows(r *study.Story, _ []string) [][]string {
	rows := [][]string{{"scenario", "seed", "heading", "who", "dice", "faces", "outcome", "events", "note"}}
	note := unusedLine(named(r.Report, r.Unused()))
	seed := strconv.FormatUint(r.Seed, 10)
	for _, s := range r.Scenes {
		if s.Sentences != nil && s.Events == nil {
			continue // the columns have only names
		}
		events := strings.Join(s.Events, "; ")
		row := []string{r.Name, seed, s.Heading, roller(s), s.Dice, faces(s.Faces), s.Outcome, events, note}
		rows = append(rows, row)
	}
	return rows
}
