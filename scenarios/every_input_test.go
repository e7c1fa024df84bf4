package scenarios_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/modeltest"
	"github.com/teamodds/teamodds/scenarios"
)

// A probe is one input of a sample, with some values to give it.
type probe struct {
	path []string
	// key is the path without the names of members and items.
	key    string
	field  *model.Field
	values []string
}

// probes lists every declared input under a path: for a group, its first and last member's.
func (s sample) probes(fields []*model.Field, path []string, key string) []probe {
	var all []probe
	for _, f := range fields {
		at := append(slices.Clone(path), f.Key)
		under := key + "." + f.Key
		if f.Top {
			at = []string{f.Key}
		}
		switch {
		case f.Type == model.Group:
			// Past the fifth, members stay out of the action, and so need no mention.
			members := must(s.Members())
			members = members[:min(len(members), 5)]
			for _, name := range slices.Compact([]string{members[0], members[len(members)-1]}) {
				all = append(all, s.probes(f.Item.Fields, append(at, name), under)...)
			}
		case f.Type == model.Section:
			all = append(all, s.probes(f.Fields, at, under)...)
		case f.Type == model.Keyed:
			all = append(all, s.probes(f.Item.Fields, append(at, "grapple"), under)...)
		case f.Type == model.List && f.Item.Type == model.Section:
			all = append(all, s.probes(f.Item.Fields, append(at, "1"), under)...)
		case f.Type == model.Map:
			entry := "library"
			if f.NamesMember {
				entry = must(s.Members())[1]
			} else if len(f.Words) > 0 {
				entry = f.Choices()[0]
			}
			all = append(all, probe{append(at, entry), under, f, s.valuesOf(f.Item)})
		case under != ".group.name" && under != ".group.count":
			all = append(all, probe{at, under, f, s.valuesOf(f)})
		}
	}
	return all
}

func (s sample) valuesOf(f *model.Field) []string {
	switch f.Type {
	case model.List:
		return s.valuesOf(f.Item)
	case model.Whole:
		var values []string
		for _, n := range []int{-4, 0, 1, 2, 6, 14} {
			values = append(values, strconv.Itoa(min(max(n, f.Min), f.Max)))
		}
		if f.Max > 1000 {
			values = append(values, "500")
		}
		return slices.Compact(values)
	case model.Probability:
		return []string{"0.2", "0.9"}
	case model.Flag:
		return []string{"yes", "no"}
	case model.Word:
		return f.Choices()
	}
	members, _ := s.Members()
	return append(members, "none", "primary", "library", "1d4", "stealth", "wits + brawl", "strength + brawl - 1", "1")
}

// An answer is what a sample comes to with one input set.
type answer struct {
	refused, unused bool
	// figures is every result, and words all that is said of them.
	figures, words string
	why            string
}

func (s sample) answer(t *testing.T, path []string, value string) answer {
	t.Helper()
	edited, err := s.With(scenarios.Put(value, path...))
	if err != nil {
		return answer{refused: true}
	}
	setup, err := edited.Build()
	if err != nil {
		return answer{refused: true}
	}
	a := answer{words: fmt.Sprint(setup.Sheet.Workings, setup.Sheet.Notes)}
	means := modeltest.Means(t, setup.Sheet)
	for _, r := range setup.Sheet.Results {
		a.figures += fmt.Sprintf("%s=%.10f ", r.Name, means[r.Name])
		a.words += r.Label
	}
	for _, u := range setup.Unused {
		if strings.HasPrefix(model.Fold(scenarios.JoinPath(path))+".", model.Fold(u.Path)+".") {
			a.unused = true
			a.why = u.Why
		}
	}
	return a
}

// consulted lists the inputs that a rule does look at, and may find to make no
// difference by the numbers of one scenario.
var consulted = map[string]bool{
	"legendaria.group.believes":    true, // it takes a majority to lose faith
	"gurps.group.communicator":     true, // one that is left out suits any other
	"hunter.tactic.roles.max":      true, // a role that was weighed for a helper, and not chosen
	"hunter.tactic.roles.no_dice":  true,
	"hunter.tactic.roles.requires": true,
}

func TestEveryInputTakesEffectOrIsRefusedOrIsNamed(t *testing.T) {
	for _, s := range samples(t) {
		t.Run(s.Name, func(t *testing.T) {
			t.Parallel()
			for _, input := range s.probes(s.game.Inputs(s.kind), []string{"action"}, "") {
				s.checkHeeded(t, input)
			}
		})
	}
}

// checkHeeded tries each value of an input, and compares the answers.
func (s sample) checkHeeded(t *testing.T, input probe) {
	t.Helper()
	answersWhenUsed := map[answer]bool{}
	figuresWhenUnused := map[string]bool{}
	refused := false
	for _, value := range input.values {
		a := s.answer(t, input.path, value)
		switch {
		case a.refused:
			refused = true
		case !a.unused:
			answersWhenUsed[a] = true
		case !strings.Contains(a.why, "count"): // "counts for nothing" is said of a part
			figuresWhenUnused[a.figures] = true
		}
	}
	path := scenarios.JoinPath(input.path)
	if len(figuresWhenUnused) > 1 {
		t.Errorf("%s is named as unused, but changes the figures", path)
	}
	silent := len(answersWhenUsed) == 1 && len(figuresWhenUnused) == 0 && !refused
	if silent && !input.field.Trait && !consulted[s.game.Name+input.key] {
		t.Errorf("%s does nothing, and is not named as unused", path)
	}
}
