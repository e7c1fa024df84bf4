package scenarios_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/scenarios"
)

// firstError returns the error of the first stage that refuses a scenario.
func firstError(text string, assignments ...string) error {
	s, err := scenarios.Parse("test.yaml", []byte(text), "")
	if err == nil {
		_, err = edited(s, assignments...).Build()
	}
	return err
}

func TestProblemsHaveAPlaceAndAPath(t *testing.T) {
	const steps = justJo + "steps:\n- name: first\n"
	for _, c := range []struct {
		text        string
		sets        []string
		place, path string
	}{
		// What a game's rules find in a step.
		{steps + "  action: hunter.roll\n  if: first.success", nil, "test.yaml:5:7", "steps.first.if"},
		{
			steps + "  action: {type: hunter.roll, opponent: {}}",
			nil, "test.yaml:4:41", "steps.first.action.opponent.pool",
		},
		// A flag has no lines, unless its value has parts.
		{justJo + "action: hunter.roll", []string{"Jo.pool=x"}, "--set Jo.pool=x", "group.Jo.pool"},
		{justJo + "action: hunter.roll", []string{"Jo.traits=[1]"}, "--set Jo.traits=[1]:1:1", "group.Jo.traits"},
	} {
		problems, _ := errors.AsType[scenarios.Problems](firstError(c.text, c.sets...))
		if len(problems) != 1 || problems[0].String() != c.place || problems[0].Path != c.path {
			t.Errorf("got %#v, want one problem with %s at %s", problems, c.path, c.place)
		}
	}
}

func TestOneMistakeGivesOneProblem(t *testing.T) {
	for _, c := range []struct{ text, words string }{
		// Without the action, nothing is known of the keys that it would read.
		{justJo + "rules: {success_on: 7}", "needs an action"},
		{justJo + "turns: 3\naction: hunter.rol", "there is no action"},
		// The sweep gives the roll that seems to be missing.
		{"title: a\ntitle: b\naction: dice\nsweep: {roll: [d6]}", "given twice"},
		{"title: a\ntitle: b", "given twice"},
		// Nothing is read past a limit.
		{"title: &loop [*loop, *loop]", "too big"},
	} {
		problems, _ := errors.AsType[scenarios.Problems](firstError(c.text))
		if len(problems) != 1 || !strings.Contains(problems[0].Message, c.words) {
			t.Errorf("got the problems\n%v\nwant only %q, in\n%s", problems, c.words, c.text)
		}
	}
}
