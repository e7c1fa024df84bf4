package scenarios_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/teamodds/teamodds/model/modeltest"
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
		return must(unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(clean))
	}
	variants := []string{
		clean,
		"\ufeff" + clean,
		utf16(unicode.LittleEndian),
		utf16(unicode.BigEndian),
		strings.ToUpper(clean),
		strings.TrimSpace(clean),
		"---\n" + clean + "...\n",
		clean + "---\n",
		"```yaml\n" + clean + "```\n",
		`{"group": [{"name": "Z", "pool": 12, "again": 9}], "action": {"type": "hunter.roll", "modifier": -2}}`,
		"group: [{<<: &pro {again: 9, pool: 1}, name: Z, pool: 10}, {<<: *pro, name: Y}]\naction: hunter.roll",
		"group: [{<<: {again: 9, pool: 1}, <<: {pool: 10}, name: Z}]\naction: hunter.roll",
	}
	otherSpellings := map[string][]string{
		" ":           {"\u00a0"},
		"\n":          {"\r\n", "  \n\n"},
		"10":          {`"10"`, "010", "+10", "1e1", "1_0", "10.0", "20/2", "“10”", "１０", "\u00a010"},
		"-2":          {"−2", "–2", "'-2'"},
		"again: 9":    {"again: 9-again", "Again: 9 Again"},
		"false":       {"No", "off", ""},
		"dexterity":   {"Dex"},
		"hunter.roll": {"Hunter Roll"},

		"dexterity + firearms": {"[Dex+Firearms, dex]"},
	}
	for usual, others := range otherSpellings {
		for _, other := range others {
			variants = append(variants, strings.ReplaceAll(clean, usual, other))
		}
	}
	for _, text := range variants {
		if got := modeltest.Exact(t, text)["successes"]; math.Abs(got-3.75) > 1e-9 {
			t.Errorf("got %v successes for\n%s", got, text)
		}
	}
}

func TestErrorsNameThePlaceAndTheCause(t *testing.T) {
	const one = "group: [{name: A, pool: 2}]\n"
	const roll = "action: {type: hunter.roll}\n"
	for _, c := range []struct{ text, words string }{
		{"group:\n\t- {name: A, pool: 2}\n" + roll, "2:1: this is not valid YAML: a tab"},
		{"group: [{name: A, pool: 2, Pool: 3}]\n" + roll, `1:28: "Pool" is given twice`},
		{"group: [{name: A, traits: {dex: 2, dexterity: 3}}]\n" + roll, `1:36: "dexterity" is the same as "dex"`},
		{"group:\n- {name: Jo, pool: 2}\n- {name: jo, pool: 2}\n" + roll, `3:3: two members are called "jo"`},
		{"group:\n- {name: H, pool: 2, count: 2}\n- {name: H 2, pool: 2}\n" + roll, `two members are called "H 2"`},
		{one + roll + "---\n" + roll, "4:1: a second document"},
		{"group: [{name: A, pool: 2.5}]\n" + roll, `1:25: pool "2.5" is not a whole number`},
		{"group: [{name: A, pool:2}]\n" + roll, "a space after its colon"},
		{"group: [{name: A, pol: 2}]\n" + roll, `1:19: unknown key "pol" in group.A; did you mean "pool"?`},
		{one + "action: {type: hunter.rol}", `2:16: there is no action "hunter.rol"; did you mean "hunter.roll"?`},
		{one + "action: {modifier: 1}", "2:9: the action needs a type, such as hunter."},
		{one + "action: {type: hunter.roll, rules: {}}", "rules belongs at the top"},
		{"group: [{name: A, pool: 3, stealth: 2}]\naction: hunter.roll", "stealth belongs under traits"},
		{"group: [{name: A, pool: 2, effort: spent}]\n" + roll, `did you mean "spend"?`},
		{one + "expects: {success: 1}\n" + roll, `did you mean "expect"?`},
		{"group: [{name: A, pool: 2,000}]\n" + roll, "unknown key"},
		{one + "office: {szie: 2}\n" + roll, `did you mean "size"`},
		{one + "expect: {success: 0.5..90%}\n" + roll, "only one end"},
		{"group: [{name: A, pool: 2, pool: 3, agian: 9}]\n" + roll, "line 1\ntest.yaml:1:37: unknown key"},
		{one + "trials: 5.000\n" + roll, "could be thousands or a decimal"},
		{"group: [{name: Zo\xeb, pool: 2}]\n" + roll, "save the file as UTF-8"},
		{"title: Tonight: the cellar\n" + roll, "1:15: this is not valid YAML: put quotes around"},
		{"group: party.yaml\n" + roll, "files cannot be read from here"},
		{"group: []\n" + roll, "nobody in it"},
		{roll, "group is missing"},
		{"# nothing\n", "no scenario here"},
		// All of a file's errors come at once, in order.
		{
			"group: [{name: A, pool: x, rote: maybe}]\naction: {type: hunter.roll, modifer: 1}",
			"is not a number\ntest.yaml:1:34: rote is yes or no, not \"maybe\"\ntest.yaml:2:29: unknown key",
		},
	} {
		modeltest.Refuses(t, c.text, c.words)
	}
}

func TestLimits(t *testing.T) {
	// Each line stands for nine of the one before.
	aliases := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := range 20 {
		aliases += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 9))
	}
	const roll = "\naction: hunter.roll"
	const step = "{name: a, action: {type: dice, roll: 1d6}}"
	withOutcome := func(expression string) string {
		return "steps: [" + step + "]\noutcomes: {x: '" + expression + "'}"
	}
	for _, c := range []struct{ text, words string }{
		{strings.Repeat("# padding\n", 30_000), "over 256 KB"},
		{aliases, "aliases included"},
		{"title: &loop [*loop]", "levels of nesting"},
		{"title: " + strings.Repeat("[", 40) + strings.Repeat("]", 40), "levels of nesting"},
		{"title: " + strings.Repeat("[", 100_000), "not valid YAML"},
		{"group: [{name: A, pool: 1, count: 30}, {name: B, pool: 1, count: 30}]" + roll, "at most 50 members"},
		{"group: [{name: A, pool: 1, count: 1e9}]" + roll, "from 0 to 50"},
		{"group: [{name: A, pool: 101}]" + roll, "from 0 to 100"},
		{"steps:\n" + strings.Repeat("- "+step+"\n", 201), "the limit is 200"},
		{withOutcome(strings.Repeat("1+", 2100) + "1"), "at most 4000 characters"},
		{withOutcome(strings.Repeat("all([1,2,3,4,5,6], ", 8) + "true" + strings.Repeat(")", 8)), "too large"},
	} {
		modeltest.Refuses(t, c.text, c.words)
	}
}

func TestJSONEscapes(t *testing.T) {
	const start = "{\n\t" + `"title": "\ud83d\udd10 \\ud83d a\/b \u00e9", "action": {"type": "dice", "roll": "d6"`
	for _, end := range []string{"}}", "},}"} {
		if got := parse(start + end).Header().Title; got != `🔐 \ud83d a/b é` {
			t.Errorf("the title is %q", got)
		}
	}
	modeltest.Refuses(t, `{"title": "\u00e9\u00e9", "sed": 1}`, `1:27: unknown key "sed"`)
}

func TestExpectationBounds(t *testing.T) {
	for text, want := range map[string][2]float64{
		"0.65":     {0.64, 0.66},
		"65.3%":    {0.652, 0.654},
		"0.5":      {0.49, 0.51},
		"1":        {1, 1},
		"50..80%":  {0.5, 0.8},
		"1..5%":    {0.01, 0.05},
		"1/4":      {0.25, 0.25},
		"0.450000": {0.449999, 0.450001},
	} {
		setup := must(parse(clean + "expect: {success: " + text + "}").Build())
		low, high := setup.Expect[0].Bounds(true)
		if math.Abs(low-want[0])+math.Abs(high-want[1]) > 1e-10 {
			t.Errorf("%s allows %v to %v, want %v", text, low, high, want)
		}
	}
}
