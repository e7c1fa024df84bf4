package scenarios_test

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/modeltest"
	"github.com/teamodds/teamodds/scenarios"
)

// reallyWorse lists, by game and key, the results that a higher skill or modifier
// can move the wrong way, and why the rules say so.
var reallyWorse = map[string]string{
	"hunter beats":                       "a failure earns more Beats than a success",
	"hunter rolls":                       "fewer rolls are needed, which is no loss",
	"hunter dramatic_failure":            "on a chance die, each further roll of an extended action is one more risk",
	"hunter vigilant":                    "it gains from Merciless, which is worse",
	"hunter obsession_stoic_or_vendetta": "it loses to the exceptional success's Conditions",
	"hunter willpower_change":            "a hunter who lasts longer in a fight spends more",

	"gurps tie":              "a tie gives way to a win",
	"gurps lost":             "it gains from being seen, which is worse",
	"gurps silent":           "it gains from a garbled signal, which is worse",
	"gurps intercepted":      "it gains from a false message, which is worse",
	"gurps critical_failure": "under skill 3 there is no roll, and so no critical failure",
	"gurps garbled":          "likewise",
	"gurps false_message":    "likewise",

	"mforce short_of_dn":    "it gains from failure, which is worse",
	"mforce lucky_break":    "it is one face of the last roll, which is no likelier for a higher Number",
	"mforce quirky_success": "likewise, and fewer second attempts are made",
	"mforce takes_effect":   "the modifier raises a Weakness's own Number",
}

// better returns the step that improves an input for the group: 1, −1, or 0 for any other input.
func better(path string) int {
	key := path[strings.LastIndex(path, ".")+1:]
	ofMember := strings.HasPrefix(path, "group.")
	switch {
	case ofMember && (key == "thac0" || key == "ac" || strings.Contains(path, ".saves.")):
		return -1
	case ofMember && (key == "pool" || key == "modifier" || key == "level" || strings.Contains(path, ".traits.")):
		return 1
	case strings.HasPrefix(path, "office.") && key != "size":
		if strings.Contains(path, ".flaws.") || strings.Contains(path, ".weaknesses.") {
			return -1
		}
		return 1
	case path == "action.modifier" || path == "action.chance" || path == "action.score":
		return 1
	}
	return 0
}

func TestHigherSkillIsNeverWorse(t *testing.T) {
	const rounds = 60
	const modifiers = 24
	seen := map[string]bool{}
	for i, s := range samples(t) {
		random := rand.New(rand.NewPCG(uint64(i), 10))
		var skills []scenarios.Setting
		for _, setting := range s.Settings() {
			hasNumber := setting.Field.Type == model.Whole && setting.Value != "" && !setting.Unlisted
			if hasNumber && better(setting.Path) != 0 {
				skills = append(skills, setting)
			}
		}
		for round := range rounds {
			// The modifier runs through its steps, down to where no roll is allowed.
			modifier := round%modifiers - 16
			base := must(s.With(scenarios.Put(strconv.Itoa(modifier), "action", "modifier")))
			path := "action.modifier"
			now := modifier
			skill := skills[random.IntN(len(skills))]
			if round >= modifiers && skill.Path != path {
				path = skill.Path
				now = must(strconv.Atoi(skill.Value)) + random.IntN(7) - 4
			}
			before := buildAt(base, path, now)
			after := buildAt(base, path, now+better(path))
			if before == nil || after == nil {
				continue
			}
			for _, key := range worsened(t, before, after) {
				key = s.game.Name + " " + key
				if !seen[key] && reallyWorse[key] == "" {
					t.Errorf("%s is worse in %s at modifier %d, once %s improves from %d",
						key, s.Name, modifier, path, now)
				}
				seen[key] = true
			}
		}
	}
	for key := range reallyWorse {
		if !seen[key] {
			t.Errorf("%s is listed as getting worse, but never did", key)
		}
	}
}

// buildAt returns nil for a value that the scenario does not allow.
func buildAt(s *scenarios.Scenario, path string, value int) *model.Sheet {
	setup, err := must(s.With(scenarios.Put(strconv.Itoa(value), scenarios.SplitPath(path)...))).Build()
	if err != nil {
		return nil
	}
	return setup.Sheet
}

// worsened lists the keys of the results that both sheets have, and that are worse in the second.
func worsened(t *testing.T, before, after *model.Sheet) []string {
	t.Helper()
	old := modeltest.Means(t, before)
	improved := modeltest.Means(t, after)
	var keys []string
	for _, r := range before.Results {
		was, existed := old[r.Name]
		is, exists := improved[r.Name]
		gain := is - was
		if r.Bad {
			gain = -gain
		}
		if existed && exists && gain < -1e-9 {
			keys = append(keys, r.Key)
		}
	}
	return keys
}
