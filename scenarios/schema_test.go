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
	text, err := scenarios.Schema()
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
}
