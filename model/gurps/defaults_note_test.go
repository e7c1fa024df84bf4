package gurps_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/model/modeltest"
)

func TestOnlyAStrangeSkillIsSuspectedOfMeaningAnother(t *testing.T) {
	suspects := func(note string) bool { return strings.Contains(note, "is not meant for it") }
	for skill, want := range map[string]bool{"sneaking": true, "lockpicking": false, "fast_talk": false} {
		notes := modeltest.Sheet(t, solo("traits: {"+skill+": 14}", "stealth")).Notes
		if slices.ContainsFunc(notes, suspects) != want {
			t.Errorf("with %s the notes are %q", skill, notes)
		}
	}
}
