package scenarios_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	. "github.com/teamodds/teamodds/model/modeltest"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

// Dexterity 10 and Firearms 2, less 2, is 10 dice. With 9-again each is worth 3/8 of a success.
const clean = `group:
  - name: Zoë 李
    traits: {dexterity: 10, firearms: 2}
    again: 9
    rote: false
action:
  type: hunter.roll
  roll: dexterity + firearms
  modifier: -2
`

func TestFilesAsPeopleWriteThem(t *testing.T) {
	utf16 := func(order unicode.Endianness) string {
		text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(clean)
		return text
	}
	variants := []string{
		clean, "\ufeff" + clean, utf16(unicode.LittleEndian), utf16(unicode.BigEndian), strings.ToUpper(clean), "---\n" + clean + "...\n", clean + "---\n",
		"```yaml\n" + clean + "```\n", strings.ReplaceAll(clean, " ", "\u00a0"),
		strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "  \n\n"), strings.TrimSpace(clean),
		`{"group": [{"name": "Z", "pool": 12, "again": 9}], "action": {"type": "hunter.roll", "modifier": -2}}`,
		"group: [{<<: &pro {again: 9, pool: 1}, name: Z, pool: 10}, {<<: *pro, name: Y}]\naction: hunter.roll",
	}
	for _, change := range [][2]string{
		{"10", `"10"`}, {"10", "010"}, {"10", "+10"}, {"10", "1e1"}, {"10", "1_0"}, {"10", "10.0"}, {"10", "20/2"}, {"10", "“10”"}, {"10", "１０"}, {"10", "\u00a010"},
		{"-2", "−2"}, {"-2", "–2"}, {"-2", "'-2'"}, {"again: 9", "again: 9-again"}, {"again: 9", "Again: 9 Again"}, {"false", "No"}, {"false", "off"}, {"false", ""},
		{"dexterity", "Dex"}, {"hunter.roll", "Hunter Roll"}, {"roll: dexterity + firearms", "roll: [Dex+Firearms, dex]"},
	} {
		variants = append(variants, strings.ReplaceAll(clean, change[0], change[1]))
	}
	for _, text := range variants {
		if got := Exact(t, text)["successes"]; math.Abs(got-3.75) > 1e-9 {
			t.Errorf("got %v successes for\n%s", got, text)
		}
	}
}

func TestErrorsNameThePlaceAndTheCause(t *testing.T) {
	const roll = "action: {type: hunter.roll}\n"
	for yaml, words := range map[string]string{
		"group:\n\t- {name: A, pool: 2}\n" + roll:                                 "2:1: this is not valid YAML: a tab",
		"group: [{name: A, pool: 2, Pool: 3}]\n" + roll:                           `1:28: "Pool" is given twice`,
		"group: [{name: A, traits: {dex: 2, dexterity: 3}}]\n" + roll:             `1:36: "dexterity" is the same as "dex"`,
		"group:\n- {name: Jo, pool: 2}\n- {name: jo, pool: 2}\n" + roll:           `3:3: two members are called "jo"`,
		"group:\n- {name: H, pool: 2, count: 2}\n- {name: H 2, pool: 2}\n" + roll: `two members are called "H 2"`,
		"group: [{name: A, pool: 2}]\n" + roll + "---\n" + roll:                   "4:1: a second document",
		"group: [{name: A, pool: 2.5}]\n" + roll:                                  `1:25: pool "2.5" is not a whole number`,
		"group: [{name: A, pool:2}]\n" + roll:                                     "a space after its colon",
		"group: [{name: A, pol: 2}]\n" + roll:                                     `1:19: unknown key "pol" in group.A; did you mean "pool"?`,
		"group: [{name: A, pool: 2}]\naction: {type: hunter.rol}":                 `2:16: there is no action "hunter.rol"; did you mean "hunter.roll"?`,
		"group: [{name: A, pool: 2}]\naction: {type: hunter.roll, rules: {}}":     "rules belongs at the top",
		"group: [{name: A, pool: 2, effort: spent}]\n" + roll:                     `did you mean "spend"?`,
		"group: [{name: A, pool: 2}]\nexpects: {success: 1}\n" + roll:             `did you mean "expect"?`,
		"group: [{name: A, pool: 2,000}]\n" + roll:                                "unknown key",
		"group: [{name: A, pool: 2}]\noffice: {szie: 2}\n" + roll:                 `did you mean "size"`,
		"group: [{name: A, pool: 2}]\nexpect: {success: 0.5..90%}\n" + roll:       "only one end",
		"group: [{name: A, pool: 2, pool: 3, agian: 9}]\n" + roll:                 "line 1\ntest.yaml:1:37: unknown key",
		"group: [{name: A, pool: 2}]\ntrials: 5.000\n" + roll:                     "could be thousands or a decimal",
		"group: [{name: Zo\xeb, pool: 2}]\n" + roll:                               "save the file as UTF-8",
		"title: Tonight: the cellar\n" + roll:                                     "put quotes around",
		"group: party.yaml\n" + roll:                                              "files cannot be read from here",
		"group: []\n" + roll:                                                      "nobody in it",
		roll:                                                                      "group is missing",
		"# nothing\n":                                                             "no scenario here",
		// All of a file's errors come at once, in order.
		"group: [{name: A, pool: x, rote: maybe}]\naction: {type: hunter.roll, modifer: 1}": "is not a number\ntest.yaml:1:34: rote is yes or no, not \"maybe\"\ntest.yaml:2:29: unknown key",
	} {
		Refuses(t, yaml, words)
	}
}

func TestLimits(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := range 20 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 9))
	}
	const dice = "action: {type: dice, roll: 1d6}"
	for yaml, words := range map[string]string{
		strings.Repeat("# padding\n", 30_000): "over 256 KB",
		bomb:                                  "aliases included",
		"title: &loop [*loop]":                "levels of nesting",
		"title: " + strings.Repeat("[", 40) + strings.Repeat("]", 40):                                                                           "levels of nesting",
		"title: " + strings.Repeat("[", 100_000):                                                                                                "not valid YAML",
		"group: [{name: A, pool: 1, count: 30}, {name: B, pool: 1, count: 30}]\naction: hunter.roll":                                            "at most 50 members",
		"group: [{name: A, pool: 1, count: 1e9}]\naction: hunter.roll":                                                                          "from 0 to 50",
		"group: [{name: A, pool: 101}]\naction: hunter.roll":                                                                                    "from 0 to 100",
		"steps:\n" + strings.Repeat("- {name: a, "+dice+"}\n", 201):                                                                             "the limit is 200",
		"steps: [{name: a, " + dice + "}]\noutcomes: {x: " + strings.Repeat("1+", 2100) + "1}":                                                  "at most 4000 characters",
		"steps: [{name: a, " + dice + "}]\noutcomes: {x: '" + strings.Repeat("all([1,2,3,4,5,6], ", 8) + "true" + strings.Repeat(")", 8) + "'}": "5000 terms",
	} {
		Refuses(t, yaml, words)
	}
}

func run(t *testing.T, s *scenarios.Scenario, err error, sets ...string) (*study.Report, error) {
	t.Helper()
	for _, assignment := range sets {
		var edit scenarios.Edit
		if edit, _ = scenarios.ParseEdit(assignment); err == nil {
			s, err = s.With(edit)
		}
	}
	if err != nil {
		return nil, err
	}
	return study.Run(t.Context(), s, study.Options{Method: study.Exact})
}

// pools returns how many dice each cell's chance of failure amounts to, or −1 if it is not playable.
func pools(r *study.Report) (dice []int) {
	for _, result := range r.Results {
		if f := result.Figure("failure"); f != nil {
			dice = append(dice, int(math.Round(math.Log(f.Value)/math.Log(0.7))))
		} else {
			dice = append(dice, -1)
		}
	}
	return dice
}

func TestSweepsAndEdits(t *testing.T) {
	const base = "group: [{name: Dr. Jo, traits: {dexterity: 2, brawl: 1}, count: 2}]\naction: {type: hunter.roll, roll: dex + brawl}\n"
	for _, c := range []struct {
		more string
		sets []string
		want []int
	}{
		{"sweep: {action.modifier: [0, 10], group.dr. jo.traits.Dex: 1..3}", nil, []int{2, 3, 4, 12, 13, 14}},
		{"sweep: {action: {modifier: 4..0 by 2}}", nil, []int{7, 5, 3}},
		{"sweep: {group.1.count: 0..1}", nil, []int{-1, 3}},
		{"sweep: {action.modifier: 100..101}", []string{"group.1.pool=1"}, []int{101, -1}},
		{"sweep: {action.modifier: 0..5}", []string{"action.modifier=+1"}, []int{4}},
		{"", []string{"group.Dr. Jo 2.role=primary", "group.Dr. Jo 2.effort=spend"}, []int{6}},
		{"trials: 100,000\nsweep: {modifier: 0..5}", []string{"Dr. Jo.pool=5", "action.modifier=2"}, []int{7}},
		{"", []string{"group=[{name: B, pool: 9}]", "action.resisted_by=2"}, []int{7}},
	} {
		s, err := scenarios.Parse("test.yaml", []byte(base+c.more), "")
		if r, err := run(t, s, err, c.sets...); err != nil || !slices.Equal(pools(r), c.want) {
			t.Errorf("%s %v: got %v (%v), want %v", c.more, c.sets, r, err, c.want)
		}
	}
	for more, words := range map[string]string{
		"sweep: {action.modifer: 0..1}":                         `3:9: unknown key "modifer"`,
		"sweep: {group.Dr Jo.pool: 0..1}":                       `did you mean "Dr. Jo"`,
		"sweep: {rules.ties: [hunters, oponent]}":               `3:31: ties cannot be "oponent"`,
		"sweep: {action.modifier: 0..1e12}":                     "over 10000 cells",
		"sweep: {action.modifier: 0..100, group.1.pool: 0..99}": "over 10000 cells",
		"sweep: {action.modifier: []}":                          "no values",
		"sweep: {action.resisted_by: 1..2, Resisted By: 3}":     "swept twice",
		"trials: x\nsweep: {group.Z.pool: 1}":                   "is not a number\ntest.yaml:4:9: there is no",
		"sweep: {seed: 1..2}":                                   "cannot start with",
		"sweep: {action.modifier: 200..201}":                    "from −100 to 100",
	} {
		s, err := scenarios.Parse("test.yaml", []byte(base+more), "")
		if _, err := run(t, s, err); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%s: got %v, want %q", more, err, words)
		}
	}
}

func TestPartyAndTacticFiles(t *testing.T) {
	folder := t.TempDir()
	party := write(t, folder, "party.yaml", "- {name: A, traits: {wits: 3, brawl: 2}}\n")
	write(t, folder, "mine.yaml", "name: Mine\nprimary: wits + brawl\nrequires: {brawl: 3}\n")
	s, err := scenarios.Load(write(t, folder, "tonight.yaml", "group: party.yaml\naction: {type: hunter.tactic, tactic: mine.yaml}\nsweep: {group.A.traits.wits: [3, 4]}"))
	r, err := run(t, s, err, "action.tactic.requires.brawl=4")
	if err != nil || !slices.Equal(pools(r), []int{3, 4}) {
		t.Fatalf("got %v, %v", r, err)
	}
	// The report's copy of the scenario needs no files.
	alone, err := scenarios.Parse("copy", []byte(r.Source), "")
	if again, err := run(t, alone, err); err != nil || !slices.Equal(pools(again), []int{3, 4}) {
		t.Errorf("got %v from\n%s", err, r.Source)
	}
	write(t, folder, "party.yaml", "group:\n  - {name: A, pool: many}\n")
	s, err = scenarios.Load(s.Name)
	if _, err := run(t, s, err); err == nil || !strings.HasPrefix(err.Error(), party+":2:21:") {
		t.Errorf("an error in the party file is %v", err)
	}
}

func TestExpectationBounds(t *testing.T) {
	for text, want := range map[string][2]float64{
		"0.65": {0.64, 0.66}, "65.3%": {0.652, 0.654}, "0.5": {0.49, 0.51}, "1": {1, 1}, "50..80%": {0.5, 0.8}, "1/4": {0.25, 0.25}, "0.450000": {0.449999, 0.450001},
	} {
		s, _ := scenarios.Parse("test", []byte(clean+"expect: {success: "+text+"}"), "")
		setup, err := s.Build()
		if err != nil {
			t.Fatal(err)
		}
		if low, high := setup.Expect[0].Bounds(true); math.Abs(low-want[0])+math.Abs(high-want[1]) > 1e-10 {
			t.Errorf("%s allows %v to %v, want %v", text, low, high, want)
		}
	}
}
