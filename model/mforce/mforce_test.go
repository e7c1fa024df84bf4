package mforce_test

import (
	"slices"
	"testing"

	. "github.com/teamodds/teamodds/model/modeltest"
	"github.com/teamodds/teamodds/sim/narrate"
)

const (
	office = "office: {size: 2, manpower: 9, resources: 11, reputation: 12, skills: {library: 2}, flaws: {understaffed: 1}, gimmicks: {good_lawyer: 12}}\naction: "
	tiny   = "office: {size: 1/2, manpower: 9, resources: 11, reputation: 12}\naction: "
)

// The article's example: a 7 wastes 2 h 25, a 13 takes 3 h 10, and a 9 takes 2 h 15.
func TestTheHoney(t *testing.T) {
	sheet := Sheet(t, tiny+"{type: mforce.resource, dn: 8, base_minutes: 180, unit_minutes: 5}")
	narrator, err := narrate.New(&sheet.Plan)
	if err != nil {
		t.Fatal(err)
	}
	seen := 0
	want := map[int]struct {
		minutes int
		verdict string
	}{7: {145, "short_of_dn"}, 13: {190, "failure"}, 9: {135, "success"}}
	for seed := range uint64(200) {
		story, err := narrator.Tell(seed)
		if err != nil {
			t.Fatal(err)
		}
		roll := story.Lines[slices.IndexFunc(story.Lines, func(l narrate.Line) bool { return l.Faces != nil })].Faces[0].Value
		if w, ok := want[roll]; ok {
			seen |= 1 << roll
			if got := story.Value(sheet.Only("minutes").Results[0].Var); got != w.minutes || story.Value(sheet.Only(w.verdict).Results[0].Var) != 1 {
				t.Errorf("a %d takes %d minutes, want %v", roll, got, w)
			}
		}
	}
	if seen != 1<<7|1<<9|1<<13 {
		t.Error("not every roll came up")
	}
}

func TestTasks(t *testing.T) {
	// Manpower 9: 5 to 9 beat the DN, 1 to 4 fall short, and 10 to 20 fail.
	Check(t, office+"{type: mforce.mission_support, dn: 4}",
		Values{"success": 0.25, "short_of_dn": 0.2, "failure": 0.55, "bad_break": 0.05, "lucky_break": 0.05, "quirky_success": 0.05})
	Check(t, office+"{type: mforce.mission_support, dn: 4}\nrules: {dn_ties_succeed: yes}", Values{"success": 0.3})
	// 11 + 2 − 1 = 12.
	Check(t, office+"{type: mforce.specialist, using: [Library, understaffed]}", Values{"success": 0.6})
	Says(t, office+"{type: mforce.specialist, using: [Library, understaffed]}", "Resources 11, Library +2, Understaffed −1 = 12")
	// A 20 fails whatever the Number, by one degree: 100 + 1. Otherwise it is 100 − 10 on average.
	Check(t, office+"{type: mforce.volunteers, modifier: 10, base_minutes: 100}", Values{"success": 0.95, "minutes": 0.95*90 + 0.05*101})
	// One try takes 60 − 6.5 (12 times in 20) or 60 + 4.5, and a second follows a failure. Only a first success is in time.
	try := 0.6*53.5 + 0.4*64.5
	Check(t, office+"{type: mforce.volunteers, skilled: yes, attempts: 2, base_minutes: 60, deadline_minutes: 60}", Values{"success": 0.84, "minutes": 1.4 * try, "in_time": 0.6})
	// Nothing takes less than one unit: 20 − 10 × roll is 10 at the least.
	Check(t, office+"{type: mforce.resource, modifier: 20, base_minutes: 20, unit_minutes: 10}", Values{"minutes": 0.95*10 + 0.05*30})
}

func TestResearch(t *testing.T) {
	cube := func(p float64) float64 { return p * p * p }
	// Each task: 0.45 done, 0.1 short, 0.45 failed.
	Check(t, office+"{type: mforce.research, tasks: 3, dn: 2}",
		Values{"success": cube(0.45), "failure": 1 - cube(0.55), "short_of_dn": cube(0.55) - cube(0.45), "tasks_done": 1.35})
	// The second task is at 11 ÷ 2 = 5.
	Check(t, tiny+"{type: mforce.research, tasks: 2}", Values{"success": 0.55 * 0.25})
	// Both are done within 25 of 30 minutes only if both roll 5 to 11.
	Check(t, office+"{type: mforce.research, tasks: 2, base_minutes: 30, deadline_minutes: 25}", Values{"in_time": 0.35 * 0.35})
}

func TestOtherRolls(t *testing.T) {
	// 4 to 11 succeed, with a mean of 7.5; the option adds 2 − 3.
	Check(t, office+"{type: mforce.quality, dn: 3}", Values{"success": 0.4, "quality": 7.5})
	Check(t, office+"{type: mforce.quality, dn: 3, size_modifier: yes}", Values{"quality": 6.5})
	Check(t, office+"{type: mforce.trait, name: Good Lawyer}", Values{"takes_effect": 0.6})
	// Away from home the Number is 9, and only 8 and 9 reach 10 with Size 2.
	Check(t, office+"{type: mforce.reaction, modifier: -3}", Values{"positive": 0.1, "neutral": 0.35, "grudge": 0.55})
	// Dividing by ½ doubles the d20. The first tip comes on day 1 (0.6) or 2 (0.24).
	Check(t, tiny+"{type: mforce.tipline, days: 2}", Values{"tips": 42, "first_useful_day": (0.6 + 0.48) / 0.84})
	// As printed, 1 to 8 meet the goal; corrected, 8 to 12 do.
	Check(t, office+"{type: mforce.fundraiser, goal: $100, dn: 8}", Values{"goal_met": 0.4, "goal_met_corrected": 0.25})
	// Half of 1 to 9, rounded up, adds to 25.
	Check(t, tiny+"{type: mforce.cavalry, max_rolls: 1}", Values{"agents": 25.0 / 20})
}

func TestRefusals(t *testing.T) {
	for yaml, words := range map[string]string{
		office + "{type: mforce.backup, extra_rolls: 3}":           "Size 2 has at most 2 extra rolls",
		tiny + "{type: mforce.backup, extra_rolls: 2}":             "at most 1 extra roll",
		office + "{type: mforce.research, tasks: 4}":               "at most 3 tasks",
		tiny + "{type: mforce.research, tasks: 3}":                 "at most 2 tasks",
		office + "{type: mforce.resource, using: [libary]}":        `did you mean "library"`,
		office + "{type: mforce.trait, name: good_layer}":          `did you mean "good_lawyer"`,
		office + "{type: mforce.resource, deadline_minutes: 5}":    "needs base_minutes",
		"office: {size: 2}\naction: {type: mforce.backup}":         "manpower",
		"office: {size: 6, manpower: 9}\naction: mforce.backup":    "size cannot be 6",
		"office: {size: 1, manpower: 17}\naction: mforce.backup":   "from 6 to 16",
		"office: {reputation: 9}\naction: {type: mforce.reaction}": "size",
	} {
		Refuses(t, yaml, words)
	}
}
