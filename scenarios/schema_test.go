package scenarios_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v4"

	"github.com/teamodds/teamodds/scenarios"
)

func TestSchema(t *testing.T) {
	text, err := scenarios.BuiltIn().Schema()
	if err != nil {
		t.Fatal(err)
	}
	doc, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	compiler := jsonschema.NewCompiler()
	if err == nil {
		err = compiler.AddResource("schema.json", doc)
	}
	if err != nil {
		t.Fatal(err)
	}
	schema := compiler.MustCompile("schema.json")
	validate := func(data []byte) error {
		var scenario map[string]any
		if err := yaml.Unmarshal(data, &scenario); err != nil {
			t.Fatal(err)
		}
		return schema.Validate(scenario)
	}
	examples, _ := filepath.Glob("examples/*.yaml")
	cases, _ := filepath.Glob("testdata/cases/*.yaml")
	for _, file := range append(examples, cases...) {
		data, _ := os.ReadFile(file)
		if err := validate(data); err != nil {
			t.Errorf("%s: %v", file, err)
		}
	}
	for _, wrong := range []string{
		"action: {type: hunter.rol}", "action: {type: dice}", "action: {type: dice, roll: 1d6, dn: 3}", "action: {type: gurps.roll, skill: dx, bad: 3}",
		"group: [{name: A, pol: 3}]", "rules: {ties: nobody}", "steps: [{name: a, action: {type: mforce.backup, max_roll: 1}}]",
	} {
		if validate([]byte(wrong)) == nil {
			t.Errorf("the schema accepts %s", wrong)
		}
	}
	// Each of these has one key that may or may not be known. The reader is the judge.
	const roll, sneak = "action: hunter.roll", "action: gurps.stealth"
	const mixed = "steps: [{name: a, " + roll + "}, {name: b, " + sneak + "}]"
	refused := 0
	for _, text := range []string{
		"group: [{name: A, pool: 2, traits: {brwal: 1}}]\n" + roll,
		"group: [{name: A, pool: 2, traits: {Dex: 1, Animal Ken: 2}}]\n" + roll,
		"group: [{name: A, pool: 2, luck: 1}]\n" + roll,
		"group: [{name: A, pool: 2}]\n" + sneak,
		"group: [{name: A, traits: {lockpicking: 12}}]\n" + sneak,
		"group: [{name: A, pool: 2, luck: 1}]\n" + mixed,
		"group: [{name: A, pool: 2, thac0: 1}]\n" + mixed,
		"group: [{name: A}]\nrules: {ties: hunters}\n" + sneak,
		"group: [{name: A, pool: 2}]\nrules: {dn_ties_succeed: yes}\n" + roll,
		"group: [{name: A, pool: 2}]\noffice: {size: 2}\n" + roll,
		"group: [{name: A, pool: 2}]\noffice: {sise: 2}\n" + roll,
		"group: [{name: A, pool: 2}]\nsteps: [{name: a, group: [{name: A, efort: spend}], " + roll + "}]",
		"group: [{name: A, pool: 2}]\nsteps: [{name: s, group: [{name: A, effort: spend}], " + roll + "}]",
		"group: [{name: A, pool: 2}]\naction: {type: hunter.roll, opponent: {pool: 2, traits: {potensy: 1}}}",
	} {
		s, err := scenarios.Parse("test", []byte(text), "")
		if err == nil {
			_, err = s.Build()
		}
		if err != nil {
			refused++
		}
		if flagged := validate([]byte(text)); (flagged == nil) != (err == nil) {
			t.Errorf("the reader says %v and the schema %v, for\n%s", err, flagged, text)
		}
	}
	if refused != 9 {
		t.Errorf("the reader refused %d", refused)
	}
}
