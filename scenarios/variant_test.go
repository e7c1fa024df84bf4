package scenarios_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/modeltest"
	"github.com/teamodds/teamodds/scenarios"
)

const threeDice = "group: [{name: Jo, pool: 3}]\naction: {type: hunter.roll}\n"

func TestVariantsSetTheirInputs(t *testing.T) {
	for _, c := range []struct {
		text string
		set  []string
		want []int
	}{
		{"variants: {Z: {}, A: {Jo.pool: 5}, M: {modifier: 1, group.Jo.pool: 1}, Blank: }", nil, []int{3, 5, 2, 3}},
		{"variants: {A: {group: {Jo: {pool: 5}}, action: {modifier: 1}}}", nil, []int{6}},
		{"variants: {A: {group: [{name: Al, pool: 7}]}, B: {group.Jo: {name: Jo, pool: 2}}}", nil, []int{7, 2}},
		{"variants: {A: {Jo.pool: , Jo.traits: {wits: 4}, roll: wits + resolve, Jo.traits.resolve: 2}}", nil, []int{6}},
		{"variants: {A: {action: {type: hunter.roll, modifier: 2}}}", nil, []int{5}},
		{"sweep: {modifier: 0..2}\nvariants: {A: {}, B: {Jo.pool: 6}}", nil, []int{3, 4, 5, 6, 7, 8}},
		{"sweep: {group.Al.pool: [1, 2]}\nvariants: {A: {group: [{name: Al}]}}", nil, []int{1, 2}},
		{"variants: {A: {}, B: {Jo.pool: 6}}", []string{"modifier=1"}, []int{4, 7}},
		{"variants: {A: {}, B: {Jo.pool: 6, modifier: 1}}", []string{"group.Jo.pool=2"}, []int{2, 3}},
		{"variants: {A: {}, B: {action: {type: hunter.roll}}}", []string{"modifier=2"}, []int{5, 5}},
		{"variants: {A: {}, B: {Jo.pool: 6}}", []string{"variants.B.Jo.pool=8"}, []int{3, 8}},
		{"variants: {A: {}, B: {Jo: {pool: 6}}}", []string{"variants.A.group.Jo.effort=spend"}, []int{6, 6}},
		{"variants: {A: {}, B: {Jo.pool: 6}}", []string{"variants="}, []int{3}},
	} {
		s := parse(threeDice+c.text, c.set...)
		if got := pools(t, s); !slices.Equal(got, c.want) {
			t.Errorf("%s with %v: got pools %v, want %v", c.text, c.set, got, c.want)
		}
		if got := pools(t, parse(must(s.YAML()))); !slices.Equal(got, c.want) {
			t.Errorf("%s with %v, written back: got pools %v, want %v", c.text, c.set, got, c.want)
		}
	}
}

func TestEachVariantKeepsTheSweep(t *testing.T) {
	variants := must(parse(threeDice + "sweep: {modifier: 0..1}\nvariants: {Z: {}, A: {Jo.pool: 6}}").Variants())
	var got []string
	for _, v := range variants {
		got = append(got, fmt.Sprint(v.Name, pools(t, v.Scenario)))
	}
	if want := []string{"Z[3 4]", "A[6 7]"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestVariantErrors(t *testing.T) {
	var many []string
	for i := range scenarios.MaxVariants + 1 {
		many = append(many, fmt.Sprintf("v%d: {}", i))
	}
	for _, c := range [][2]string{
		{"variants: [A, B]", "test.yaml:3:11: variants takes names"},
		{"variants: {A: 3}", `test.yaml:3:15: the variant "A" takes paths`},
		{"variants: {A: {modifer: 3}}", `test.yaml:3:16: unknown key "modifer"`},
		{"variants: {A: {}, B: {modifier: x}}", `test.yaml:3:33: in the variant "B": `},
		{"variants: {A: {seed: 3}}", `a path in a variant cannot start with "seed"`},
		{"variants: {A: {modifier=3}}", "as a path, a colon, a space and a value"},
		{"variants: {A: {rules.bonus_dice: min(1, 2)}}", "put quotes around the formula"},
		{"variants: {A: {modifier: 3}}\nsweep: {action.modifier: 0..1}", `3:16: the variant "A" sets action.modifier`},
		{"variants: {A: {group.1.pool: 3}}\nsweep: {Jo.pool: 1..2}", "and the sweep varies Jo.pool"},
		{"variants: {A: {group.Jo: {name: Jo, pool: 2}}}\nsweep: {Jo.pool: 1..2}", "and the sweep varies Jo.pool"},
		{"variants: {A: {}, B: {}}\nsweep: {modifier: 1..100, Jo.pool: 1..51}", "over 10000 cells"},
		{"variants: {" + strings.Join(many, ", ") + "}", "the limit is 50"},
		{"variants: {" + strings.Repeat("x", 61) + ": {}}", "60 characters at most"},
	} {
		_, err := parse(threeDice + c[0]).Variants()
		wantError(t, err, c[1])
	}
}

func TestReplacedVariantInputsAreUnused(t *testing.T) {
	for want, s := range map[model.Unused]*scenarios.Scenario{
		{Path: "variants.A.action.modifier", Why: "--set replaces it"}: parse(
			threeDice+"variants: {A: {modifier: 1}}", "modifier=2"),
		{Path: "action.modifier", Why: "the variant goes on to replace it"}: parse(
			threeDice + "variants: {A: {modifier: 1, action.modifier: 2}}"),
	} {
		if got := must(lastCell(s).Build()).Unused; len(got) != 1 || got[0] != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestAFlagHoldsInAVariantThatSetsEveryStep(t *testing.T) {
	got := lastCell(parse(twoBouts+"variants: {A: {ghoul.pool: 5}}", "b.opponent.pool=0"))
	want := parse(twoBouts, "a.opponent.pool=5", "b.opponent.pool=0")
	modeltest.Check(t, must(got.YAML()), modeltest.Exact(t, must(want.YAML())))
}

func TestVariantsFilesAreWrittenIn(t *testing.T) {
	folder := t.TempDir()
	// The file replaces the scenario's own rules, so that a die fails on 1 to 7 again.
	write(t, folder, "rules.yaml", "ties: opponent")
	write(t, folder, "party.yaml", "- {name: Al, pool: 7}")
	const variants = "rules: {success_on: 5}\nvariants: {v1.2: {group: party.yaml, rules: rules.yaml}}"
	s := must(scenarios.Load(write(t, folder, "s.yaml", threeDice+variants)))
	if got := pools(t, parse(must(s.YAML()))); !slices.Equal(got, []int{7}) {
		t.Errorf("got pools %v, want [7]", got)
	}
}
