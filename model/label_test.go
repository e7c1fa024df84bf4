package model_test

import (
	"testing"

	"github.com/teamodds/teamodds/model"
)

func TestAnOutcomeInWords(t *testing.T) {
	for _, c := range []struct{ label, title, not string }{
		{"", "monster dead", "“monster dead” does not come true"},
		{"the monster is dead", "the monster is dead", "the monster is not dead"},
		{"the guards are asleep", "the guards are asleep", "the guards are not asleep"},
		// "Everyone is not safe" would say something else.
		{"everyone is safe", "everyone is safe", "it is not so that everyone is safe"},
		{"it is dead and we live", "it is dead and we live", "it is not so that it is dead and we live"},
	} {
		r := model.Result{Name: "monster_dead", Key: "monster_dead", Label: c.label, Role: model.Outcome}
		if r.Title() != c.title || r.DoesNotHappen() != c.not {
			t.Errorf("%q reads %q and %q, want %q and %q", c.label, r.Title(), r.DoesNotHappen(), c.title, c.not)
		}
	}
}
