package report

import (
	"strings"

	"github.com/teamodds/teamodds/scenarios/study"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/narrate"
)

func (v *view) story(r *study.Report) {
	s, goal := r.Story, r.Goal
	v.Answer = "In this trial, "
	if s.Tried > 1 {
		v.Answer = "In this trial, found on try " + count(s.Tried) + ", "
	}
	switch {
	case s.Goal == sim.Absent || s.Goal == 0 && !goal.Measure:
		v.Answer += "there is no " + goal.Name + "."
	case goal.Measure:
		v.Answer += goal.Name + " comes to " + count(s.Goal) + "."
	case goal.Label == "":
		v.Answer += goal.Name + " comes about."
	default:
		v.Answer += goal.Label + "."
	}
	v.workings("How the rolls are made", &r.Results[0])
	t := table{Heading: "What happens", Columns: []column{text("Who"), text("Rolls"), text("Comes to")}}
	for _, scene := range s.Scenes {
		switch {
		case scene.Heading != "":
			t.add("— "+scene.Heading, "", "")
		case scene.Events != nil:
			t.add("", "⇒ "+strings.Join(scene.Events, ", "), "")
		default:
			t.add(roller(scene), strings.TrimSuffix(scene.Dice+": "+faces(scene.Faces), ": "), scene.Outcome)
		}
	}
	v.add(t)
}

func roller(scene study.Scene) string {
	if scene.For == "" {
		return scene.Who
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
