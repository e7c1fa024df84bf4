package scenarios_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v4"

	"github.com/teamodds/teamodds/scenarios"
)

// validator returns a function that holds a scenario's text to the JSON Schema.
func validator(t *testing.T) func(text string) error {
	t.Helper()
	document := must(jsonschema.UnmarshalJSON(bytes.NewReader(must(scenarios.BuiltIn().Schema()))))
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("schema.json", document); err != nil {
		t.Fatal(err)
	}
	schema := compiler.MustCompile("schema.json")
	return func(text string) error {
		var scenario map[string]any
		if err := yaml.Unmarshal([]byte(text), &scenario); err != nil {
			t.Fatal(err)
		}
		return schema.Validate(scenario)
	}
}

func TestSchemaAcceptsTheExamplesAndCases(t *testing.T) {
	validate := validator(t)
	files := slices.Concat(must(filepath.Glob("examples/*.yaml")), must(filepath.Glob("testdata/cases/*.yaml")))
	for _, file := range files {
		if err := validate(string(must(os.ReadFile(file)))); err != nil {
			t.Errorf("%s: %v", file, err)
		}
	}
}

func TestSchemaRefusesWrongFiles(t *testing.T) {
	validate := validator(t)
	for _, text := range []string{
		"action: {type: hunter.rol}",
		"action: {type: dice}",
		"action: {type: dice, roll: 1d6, dn: 3}",
		"action: {type: gurps.roll, skill: dx, bad: 3}",
		"group: [{name: A, pol: 3}]",
		"rules: {ties: nobody}",
		"variants: [a, b]",
		"variants: {a: 3}",
		"steps: [{name: a, action: {type: mforce.backup, max_roll: 1}}]",
	} {
		if validate(text) == nil {
			t.Errorf("the schema accepts %s", text)
		}
	}
}

func TestSchemaKnowsTheKeysThatTheReaderKnows(t *testing.T) {
	const one = "group: [{name: A, pool: 2}]\n"
	const roll = "action: hunter.roll"
	const sneak = "action: gurps.stealth"
	const mixed = "steps: [{name: a, " + roll + "}, {name: b, " + sneak + "}]"
	validate := validator(t)
	for _, c := range []struct {
		known bool
		text  string
	}{
		{false, "group: [{name: A, pool: 2, traits: {brwal: 1}}]\n" + roll},
		{true, "group: [{name: A, pool: 2, traits: {Dex: 1, Animal Ken: 2}}]\n" + roll},
		{false, "group: [{name: A, pool: 2, luck: 1}]\n" + roll},
		{false, one + sneak},
		{true, "group: [{name: A, traits: {lockpicking: 12}}]\n" + sneak},
		{true, "group: [{name: A, traits: {Stealth: '12'}}]\n" + sneak},
		{true, "group: [{name: A, pool: 2, luck: 1}]\n" + mixed},
		{false, "group: [{name: A, pool: 2, thac0: 1}]\n" + mixed},
		{false, "group: [{name: A}]\nrules: {ties: hunters}\n" + sneak},
		{false, one + "rules: {dn_ties_succeed: yes}\n" + roll},
		{true, one + "office: {size: 2}\n" + roll},
		{false, one + "office: {sise: 2}\n" + roll},
		{false, one + "steps: [{name: a, group: [{name: A, efort: spend}], " + roll + "}]"},
		{true, one + "steps: [{name: s, group: [{name: A, effort: spend}], " + roll + "}]"},
		{false, one + "action: {type: hunter.roll, opponent: {pool: 2, traits: {potensy: 1}}}"},
	} {
		_, readerErr := parse(c.text).Build()
		schemaErr := validate(c.text)
		if (readerErr == nil) != c.known || (schemaErr == nil) != c.known {
			t.Errorf("the reader says %v and the schema %v, for\n%s", readerErr, schemaErr, c.text)
		}
	}
}
