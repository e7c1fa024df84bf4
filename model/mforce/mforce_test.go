package mforce_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/teamodds/teamodds/model"
	. "github.com/teamodds/teamodds/model/modeltest"
	"github.com/teamodds/teamodds/sim/narrate"
)

// These start a scenario, and the action follows.
const (
	office = `office:
  size: 2
  manpower: 9
  resources: 11
  reputation: 12
  skills: {library: 2}
  flaws: {understaffed: 1}
  gimmicks: {good_lawyer: 12}
  weaknesses: {red_tape: 7}
action: `
	tiny = "office: {size: 1/2, manpower: 9, resources: 11, reputation: 12}\naction: "
)

// storyWithRoll returns a story whose first die shows a face.
func storyWithRoll(t *testing.T, sheet *model.Sheet, face int) *narrate.Story {
	t.Helper()
	narrator, err := narrate.New(&sheet.Plan)
	if err != nil {
		t.Fatal(err)
	}
	for seed := range uint64(200) {
		story, err := narrator.Tell(seed)
		if err != nil {
			t.Fatal(err)
		}
		first := slices.IndexFunc(story.Lines, func(l narrate.Line) bool { return l.Faces != nil })
		if story.Lines[first].Faces[0].Value == face {
			return story
		}
	}
	t.Fatalf("no story began with a %d", face)
	return nil
}

// The article's example: a 7 wastes 2 h 25, a 13 takes 3 h 10, and a 9 takes 2 h 15.
func TestTheHoney(t *testing.T) {
	sheet := Sheet(t, tiny+"{type: mforce.resource, dn: 8, base_minutes: 180, unit_minutes: 5}")
	for _, c := range []struct {
		roll, minutes int
		verdict       string
	}{
		{7, 145, "short_of_dn"},
		{13, 190, "failure"},
		{9, 135, "success"},
	} {
		story := storyWithRoll(t, sheet, c.roll)
		result := func(name string) int { return story.Value(sheet.Only(name).Results[0].Var) }
		if got := result("minutes"); got != c.minutes {
			t.Errorf("a %d takes %d minutes, want %d", c.roll, got, c.minutes)
		}
		if result(c.verdict) != 1 {
			t.Errorf("a %d is not %s", c.roll, c.verdict)
		}
	}
}

func TestTasks(t *testing.T) {
	// Manpower 9: 5 to 9 beat the DN, 1 to 4 fall short, and 10 to 20 fail.
	const support = office + "{type: mforce.mission_support, dn: 4}"
	Check(t, support, Values{"success": 0.25, "short_of_dn": 0.2, "failure": 0.55})
	Check(t, support, Values{"bad_break": 0.05, "lucky_break": 0.05, "quirky_success": 0.05})
	Check(t, support+"\nrules: {dn_ties_succeed: yes}", Values{"success": 0.3})
	// Against a Number of 0, a 1 is no success of any kind.
	Check(t, office+"{type: mforce.mission_support, modifier: -9}", Values{"failure": 1, "quirky_success": 0})
	// The exact Number is a Lucky Break even where it falls short of the DN.
	Check(t, office+"{type: mforce.mission_support, dn: 9}", Values{"success": 0, "lucky_break": 0.05})
}

func TestSkillsAndFlaws(t *testing.T) {
	const specialist = office + "{type: mforce.specialist, using: [Library, understaffed]}"
	Check(t, specialist, Values{"success": 0.6})
	Says(t, specialist, "Resources 11, Library +2, Understaffed −1 = 12")
	// One that is named twice counts once: 11 + 2.
	Check(t, office+"{type: mforce.specialist, using: [Library, library]}", Values{"success": 0.65})
}

func TestTimeForATask(t *testing.T) {
	// A 20 fails whatever the Number, by one degree: 100 + 1. Otherwise it is 100 − 10 on average.
	Check(t, office+"{type: mforce.volunteers, modifier: 10, base_minutes: 100}",
		Values{"success": 0.95, "minutes": 0.95*90 + 0.05*101})
	// One try takes 60 − 6.5 (12 times in 20) or 60 + 4.5, and a second follows a failure.
	// Only a first success is in time.
	const oneTry = 0.6*53.5 + 0.4*64.5
	Check(t, office+"{type: mforce.volunteers, skilled: yes, attempts: 2, base_minutes: 60, deadline_minutes: 60}",
		Values{"success": 0.84, "minutes": 1.4 * oneTry, "in_time": 0.6})
	// Nothing takes less than one unit: 20 − 10 × roll is 10 at the least.
	Check(t, office+"{type: mforce.resource, modifier: 20, base_minutes: 20, unit_minutes: 10}",
		Values{"minutes": 0.95*10 + 0.05*30})
	// 1 to 4 are quick enough, but fall short. Only 5 to 11 get it done in time.
	Check(t, office+"{type: mforce.resource, dn: 4, base_minutes: 30, deadline_minutes: 30}", Values{"in_time": 0.35})
}

func TestTheLastMinuteOfAMissionIsInTime(t *testing.T) {
	// 5 to 11 take 25 minutes or less.
	Check(t, `office: {resources: 11}
steps: [{name: a, action: {type: mforce.resource, base_minutes: 30, deadline_minutes: 25}}]`,
		Values{"a.in_time": 0.35})
}

func TestResearch(t *testing.T) {
	cube := func(p float64) float64 { return p * p * p }
	// Each task: 0.45 done, 0.1 short, 0.45 failed.
	Check(t, office+"{type: mforce.research, tasks: 3, dn: 2}", Values{
		"success":     cube(0.45),
		"short_of_dn": cube(0.55) - cube(0.45),
		"failure":     1 - cube(0.55),
		"tasks_done":  3 * 0.45,
	})
	// The second task is at 11 ÷ 2 = 5.
	Check(t, tiny+"{type: mforce.research, tasks: 2}", Values{"success": 0.55 * 0.25})
	// Both are done within 25 of 30 minutes only if both roll 5 to 11.
	Check(t, office+"{type: mforce.research, tasks: 2, base_minutes: 30, deadline_minutes: 25}",
		Values{"in_time": 0.35 * 0.35})
}

func TestBackupIsRolledUntilATeamIsFree(t *testing.T) {
	// The Number is 9 + 2.
	Check(t, office+"{type: mforce.backup, max_rolls: 2}", Values{"first_roll": 0.55, "arrives": 1 - 0.45*0.45})
}

func TestHowManyCome(t *testing.T) {
	// Half of 1 to 9, rounded up, adds to 25.
	Check(t, tiny+"{type: mforce.cavalry, max_rolls: 1}", Values{"agents": 25.0 / 20})
	// A quarter of 1 to 14, rounded up, adds to 32.
	Check(t, office+"{type: mforce.posse, max_rolls: 1}", Values{"agents": 32.0 / 20})
	// 1 to 11 add to 66, and Size 2 doubles it.
	Check(t, office+"{type: mforce.cavalry, max_rolls: 1}", Values{"agents": 132.0 / 20})
	// A tiny office's extra roll follows a first success, and is at 9 ÷ 2 = 4, for 1, 1, 2 or 2 agents.
	Check(t, tiny+"{type: mforce.backup, max_rolls: 1, extra_rolls: 1}", Values{"agents": 25.0/20 + 0.45*6/20})
}

func TestALaterCallIsAnExtraRoll(t *testing.T) {
	// The Number is 10, and Size 1 has one extra roll.
	const twoCalls = `office: {size: 1, manpower: 9}
steps:
  - {name: a, action: {type: mforce.backup, max_rolls: 1}}
  - {name: b, action: {type: mforce.backup, max_rolls: 1, extra_rolls: %d}}`
	// If a finds a team, b itself is the extra roll. If not, the extra roll follows b's success.
	Check(t, fmt.Sprintf(twoCalls, 1), Values{"backup_rolls_used": 0.5 + 0.5*0.5})
	// A team takes 24.5 minutes on average. A failure costs an hour, except on an extra roll.
	const firstCall = 0.5*24.5 + 0.5*60
	const extraCall = 0.5 * 24.5
	Check(t, fmt.Sprintf(twoCalls, 0), Values{"minutes_elapsed": firstCall + 0.5*extraCall + 0.5*firstCall})
}

func TestQuality(t *testing.T) {
	// 4 to 11 succeed, with a mean of 7.5; the option adds 2 − 3.
	Check(t, office+"{type: mforce.quality, dn: 3}", Values{"success": 0.4, "quality": 7.5})
	Check(t, office+"{type: mforce.quality, dn: 3, size_modifier: yes}", Values{"quality": 6.5})
}

func TestGimmicksAndWeaknesses(t *testing.T) {
	const gimmick = office + "{type: mforce.trait, name: Good Lawyer}"
	const weakness = office + "{type: mforce.trait, name: Red Tape}"
	Check(t, gimmick, Values{"takes_effect": 0.6})
	Check(t, weakness, Values{"takes_effect": 0.35})
	Check(t, office+"{type: mforce.trait, name: Good Lawyer, modifier: 2}", Values{"takes_effect": 0.7})
	if Sheet(t, gimmick).Results[0].Bad {
		t.Error("a Gimmick that takes effect counts as bad")
	}
	if !Sheet(t, weakness).Results[0].Bad {
		t.Error("a Weakness that takes effect counts as good")
	}
}

func TestReaction(t *testing.T) {
	// Away from home the Number is 9, and only 8 and 9 reach 10 with Size 2.
	Check(t, office+"{type: mforce.reaction, modifier: -3}", Values{"positive": 0.1, "neutral": 0.35, "grudge": 0.55})
}

func TestTipline(t *testing.T) {
	// Dividing by ½ doubles the d20. The first tip comes on day 1 (0.6) or 2 (0.24).
	Check(t, tiny+"{type: mforce.tipline, days: 2}", Values{"tips": 42, "first_useful_day": (0.6 + 2*0.24) / 0.84})
	// Half of a d20, rounded up, is a d10.
	Check(t, office+"{type: mforce.tipline}", Values{"tips": 5.5})
}

func TestFundraiser(t *testing.T) {
	// As printed, 1 to 8 meet the goal; corrected, 8 to 12 do.
	Check(t, office+"{type: mforce.fundraiser, goal: $100, dn: 8}", Values{"goal_met": 0.4, "goal_met_corrected": 0.25})
	// At a Number of 3, the rolls 1, 2 and 3 raise $120, $60 and $40 as printed, and $30, $60 and $90 corrected.
	Check(t, office+"{type: mforce.fundraiser, goal: $60, dn: 2, modifier: -9}",
		Values{"raised": 220.0 / 20, "raised_corrected": 180.0 / 20})
}

func TestRefusals(t *testing.T) {
	Refuses(t, office+"{type: mforce.backup, extra_rolls: 3}", "Size 2 has at most 2 extra rolls")
	Refuses(t, tiny+"{type: mforce.backup, extra_rolls: 2}", "at most 1 extra roll")
	Refuses(t, office+"{type: mforce.research, tasks: 4}", "at most 3 tasks")
	Refuses(t, tiny+"{type: mforce.research, tasks: 3}", "at most 2 tasks")
	Refuses(t, office+"{type: mforce.resource, using: [libary]}", `did you mean "library"`)
	Refuses(t, office+"{type: mforce.trait, name: good_layer}", `did you mean "good_lawyer"`)
	Refuses(t, office+"{type: mforce.resource, deadline_minutes: 5}", "needs base_minutes")
	Refuses(t, "office: {size: 2}\naction: mforce.backup", "manpower")
	Refuses(t, "office: {size: 6, manpower: 9}\naction: mforce.backup", "size cannot be 6")
	Refuses(t, "office: {size: 1, manpower: 17}\naction: mforce.backup", "from 6 to 16")
	Refuses(t, "office: {reputation: 9}\naction: mforce.reaction", "size")
}
