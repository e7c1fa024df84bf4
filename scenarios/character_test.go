package scenarios_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/scenarios"
)

const (
	vicGCS = `{"version": 5, "profile": {"name": "Vic"}, "calc": {"basic_lift": "20 lb"},
"attributes": [{"attr_id": "dx", "calc": {"value": 13}}, {"attr_id": "iq", "calc": {"value": 11}},
 {"attr_id": "per", "calc": {"value": 16}}, {"attr_id": "hearing", "calc": {"value": 18}},
 {"attr_id": "basic_speed", "calc": {"value": 6.25}}],
"skills": [{"name": "Spy", "children": [{"name": "Stealth", "points": 4, "calc": {"level": 14}}]},
 {"name": "Driving", "specialization": "Automobile", "points": 1, "calc": {"level": 12}},
 {"name": "Electronics Operation", "specialization": "@Kind@", "replacements": {"Kind": "Communications"},
  "points": 2, "calc": {"level": 11}},
 {"name": "Survival", "specialization": "Woods", "calc": {"level": 11}},
 {"name": "Tactics", "specialization": "Guerrilla", "points": 8, "calc": {"level": 12}},
 {"name": "Gliding", "points": 1, "calc": {"level": 12}}],
"traits": [{"name": "Luck", "modifiers": [{"name": "Extraordinary"}, {"name": "Defensive", "disabled": true}]},
 {"name": "Military Rank", "levels": 3}, {"name": "Courtesy Rank", "levels": 5},
 {"name": "Lens", "disabled": true, "children": [{"name": "Serendipity", "levels": 2}]},
 {"name": "Quiet", "levels": 2, "features": [
  {"type": "conditional_modifier", "situation": "to Stealth when still", "amount": 2, "per_level": true},
  {"type": "skill_bonus", "name": {"qualifier": "holdout"}, "amount": 1, "per_level": true}]}]}`

	oldGCS = `{"type": "character", "version": 2, "profile": {}, "calc": {"basic_lift": "20 lb"},
"attributes": [{"attr_id": "dx", "calc": {"value": 10}}, {"attr_id": "iq", "calc": {"value": 14}}],
"advantages": [{"name": "Serendipity", "levels": "2"}, {"name": "Luck", "modifiers": [{"name": "Aspected"}]}],
"equipment": [{"description": "Pack", "calc": {"extended_weight": "15 kg"}}]}`

	joFoundry = `{"name": "Jo: #1\nof \"us\"", "type": "character", "data": {
"attributes": {"DX": {"import": "12", "value": 10}, "IQ": {"import": 13, "value": 10}},
"skills": {"0": {"name": "Group", "import": "", "contains": {
 "0": {"name": "Driving/TL8 (Automobile)", "import": "15", "level": "", "points": "4"},
 "1": {"name": "Stealth", "import": 13, "level": 9, "points": 2}}}},
"ads": {"0": {"name": "Police Rank 2"}, "1": {"name": "Ridiculous Luck"}},
"encumbrance": {"0": {"current": false, "level": 0}, "1": {"current": true, "level": 1}}}}`

	maraFoundry = `{"name": "Mara", "type": "character", "system": {
"attributes_mental": {"wits": {"value": 3}}, "attributes_social": {"presence": {"value": "2"}},
"skills_social": {"animalKen": {"value": 2, "specialties": ["Dogs", "Rats"]}, "empathy": {"value": 0}},
"willpower": {"value": 0, "max": 5}, "integrity": 6, "health": {"max": 8, "value": 2}, "virtue": "Hope"},
"items": [{"name": "Fast Reflexes", "type": "merit", "system": {"rating": 2}},
 {"name": "Shaken", "type": "condition"}, {"name": "Knocked Down", "type": "tilt"}]}`
)

// withSheets writes the characters and some more files, and returns their folder.
func withSheets(t *testing.T, more map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	sheets := map[string]string{
		"pcs/vic.gcs": vicGCS, "pcs/old.gcs": oldGCS, "pcs/jo.json": joFoundry, "mara.json": maraFoundry,
		"pcs/.hidden.gcs": "?", "pcs/scene.json": `{"action": "dice"}`, "pcs/notes.txt": "?",
	}
	for _, files := range []map[string]string{sheets, more} {
		for name, text := range files {
			path := filepath.Join(folder, name)
			if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
	return folder
}

func scenarioIn(folder, text string, sets ...string) *scenarios.Scenario {
	s := must(scenarios.Parse("scene", []byte(text), folder))
	for _, set := range sets {
		s = must(s.With(must(scenarios.ParseEdit(set))))
	}
	return s
}

func TestCharacterFilesGiveTheirInputs(t *testing.T) {
	folder := withSheets(t, map[string]string{"bom.gcs": "\ufeff" + oldGCS})
	for file, want := range map[string]string{
		"pcs/vic.gcs": "name: Vic, luck: 2, " +
			"traits: {dx: 13, iq: 11, per: 16, communications: 11, driving: 12, rank: 3, stealth: 14}",
		"pcs/old.gcs": "name: old, serendipity: 2, traits: {dx: 10, iq: 14}",
		"bom.gcs":     "name: bom, serendipity: 2, traits: {dx: 10, iq: 14}",
		"pcs/jo.json": `name: Jo: #1 of "us", luck: 6, traits: {dx: 12, iq: 13, driving: 15, rank: 2, stealth: 13}`,
		"mara.json": "name: Mara, traits: {wits: 3, presence: 2, animal_ken: 2}, " +
			"specialties: [Animal Ken (Dogs, Rats)], willpower: 0, integrity: 6, health: 8, damage: 6, " +
			"virtue: Hope, merits: {fast_reflexes: 2}, conditions: [Shaken]",
	} {
		s := must(scenarios.Load(filepath.Join(folder, file)))
		for _, party := range []*scenarios.Scenario{s, parse(must(s.YAML()))} {
			if got := must(party.Party()).Text(); got != "[{"+want+"}]" {
				t.Errorf("%s gives %s", file, got)
			}
		}
	}
}

func TestNotesNameWhatBearsOnTheAction(t *testing.T) {
	folder := withSheets(t, nil)
	for _, c := range []struct{ file, action, want string }{
		{"pcs/vic.gcs", "gurps.stealth", "Serendipity 2, which is switched off; +4 to Stealth when still."},
		{"pcs/vic.gcs", "gurps.holdout", "switched off; +2 to Holdout from Quiet."},
		{"pcs/vic.gcs", "gurps.observation", "switched off; Hearing 18."},
		{"pcs/vic.gcs", "gurps.sop_change", "sheet: Tactics (Guerrilla) 12; Serendipity"},
		{"pcs/vic.gcs", "gurps.camouflage", "IQ 11, Camouflage default −4"},
		{"pcs/old.gcs", "gurps.stealth", "sheet: Luck that is Aspected; encumbrance."},
		{"pcs/jo.json", "gurps.stealth", "9 for Stealth, which may be stale; −1 for encumbrance"},
		{"mara.json", "{type: hunter.roll, roll: wits + animal_ken}", "sheet: the Tilt Knocked Down."},
	} {
		setup := must(scenarioIn(folder, "group: "+c.file+"\naction: "+c.action).Build())
		said := fmt.Sprint(setup.Sheet.Workings, setup.Sheet.Notes)
		if !strings.Contains(said, c.want) || setup.Unused != nil {
			t.Errorf("%s in %s says %s, with %v unused", c.file, c.action, said, setup.Unused)
		}
	}
}

func TestGroupsNameCharacterFiles(t *testing.T) {
	folder := withSheets(t, map[string]string{
		"pcs/party.yaml": "- vic.gcs\n- {file: old.gcs, name: Al, count: 2}",
		"all.yaml":       "group: pcs",
		"twin.gcs":       vicGCS,
	})
	for group, want := range map[string]string{
		"pcs":                         `Jo: #1 of "us"|old|Vic`,
		"all.yaml":                    `Jo: #1 of "us"|old|Vic`,
		"pcs/party.yaml":              "Vic|Al 1|Al 2",
		"{file: pcs/vic.gcs}":         "Vic",
		"[pcs/vic.gcs, twin.gcs]":     "Vic|Vic (twin)",
		"[pcs/vic.gcs, {name: Vic}]":  "Vic (vic)|Vic",
		"[{name: Al}, {file: pcs/.}]": `Al|Jo: #1 of "us"|old|Vic`,
	} {
		s := scenarioIn(folder, "action: gurps.stealth\ngroup: "+group)
		for _, version := range []*scenarios.Scenario{s, parse(must(s.YAML()))} {
			_, err := version.Build()
			if got := strings.Join(must(version.Members()), "|"); got != want || err != nil {
				t.Errorf("%s gives %s, %v", group, got, err)
			}
		}
		if !slices.Contains(s.Files(), filepath.Join(folder, "pcs", "vic.gcs")) {
			t.Errorf("the files of %s are %v", group, s.Files())
		}
		if err := validator(t)("action: gurps.stealth\ngroup: " + group); err != nil {
			t.Error(err)
		}
	}
}

func TestCharactersCanBeEditedAndPicked(t *testing.T) {
	folder := withSheets(t, nil)
	const flame = "action: gurps.flame\n"
	const step = "steps: [{name: a, action: gurps.flame, group: [%s]}]\n"
	for _, c := range []struct {
		text string
		sets []string
		want string
	}{
		{flame + "group: {file: pcs/vic.gcs, traits: {Dex: 7}}", nil, "DX 7"},
		{flame + "group: {file: pcs/vic.gcs, traits: {iq: 7}}", nil, "DX 13"},
		{flame + "group: [pcs/vic.gcs]", []string{"Vic.traits.dx=8"}, "DX 8"},
		{flame + "group: [pcs/vic.gcs]", []string{"Vic.file=pcs/jo.json"}, "DX 12"},
		{fmt.Sprintf(step, "old") + "group: pcs", nil, "DX 10"},
		{fmt.Sprintf(step, "pcs/vic.gcs"), []string{"a.group.Vic.traits.dx=9"}, "DX 9"},
	} {
		s := scenarioIn(folder, c.text, c.sets...)
		for _, version := range []*scenarios.Scenario{s, parse(must(s.YAML()))} {
			if got := fmt.Sprint(must(version.Build()).Sheet.Workings); !strings.Contains(got, c.want) {
				t.Errorf("%s with %v gives %s", c.text, c.sets, got)
			}
		}
	}
}

func TestWritingStillNamesCharacterFiles(t *testing.T) {
	folder := withSheets(t, nil)
	s := scenarioIn(folder, "group: pcs\nsweep: {action.modifier: [0]}", "Vic.traits.dx=8")
	s = must(s.With(scenarios.Put("", "group", "old", "serendipity")))
	got := must(s.YAMLFor(filepath.Join(folder, "out")))
	for _, want := range []string{
		"- ../pcs/jo.json\n", "- name: old\n", "- file: ../pcs/vic.gcs\n    traits: {dx: 8}\n",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in\n%s", want, got)
		}
	}
	swept := must(scenarioIn(folder, "sweep: {group: [pcs/vic.gcs, [pcs/old.gcs, pcs/jo.json]]}").YAML())
	groups := parse(swept).Written().Get("sweep").Get("group").Items()
	if len(groups) != 2 || len(groups[0].Items()) != 1 || len(groups[1].Items()) != 2 {
		t.Errorf("the sweep is written as\n%s", swept)
	}
}

func TestBadCharacterFilesSayWhy(t *testing.T) {
	portrait := func(size int) string { return `{"img": "` + strings.Repeat("A", size) + `",` + joFoundry[1:] }
	for _, c := range []struct{ name, text, want string }{
		{"a.gcs", `{"type": "character", "version": 1, "profile": {}}`, "newer GCS"},
		{"a.gcs", `{"version": 4, "profile": {}, "skills": [{"name": "Stealth", "points": 1}]}`, "stores no levels"},
		{"a.gcs", `<?xml version="1.0"?>`, "XML"},
		{"a.gcs", "", "empty"},
		{"a.gcs", vicGCS[:200], "cut off"},
		{"a.json", joFoundry[:200], "cut off"},
		{"a.gcs", vicGCS + vicGCS, "goes on after"},
		{"a.gcs", "{\n\"version\": 5,,}", "line 2"},
		{"a.gcs", strings.Replace(vicGCS, "Vic", "V\xedc", 1), "UTF-8"},
		{"a.gcs", `{"version": 5, "profile": {}, "skills": 3}`, "skills holds the wrong kind"},
		{"a.gcs", `{"version": 5, "rows": []}`, "another kind of file"},
		{"a.json", `{"name": "Elf", "system": {"abilities": {}}}`, "another kind of file"},
		{"a.json", maraFoundry, "Mara is a character for Hunter: The Vigil, and cannot take part in gurps.stealth"},
		{"a.json", portrait(scenarios.MaxCharacterSize), "over 16 MB"},
		{"a.json", portrait(1 << 20), "<nil>"},
	} {
		folder := withSheets(t, map[string]string{c.name: c.text})
		_, err := scenarioIn(folder, "action: gurps.stealth\ngroup: "+c.name).Build()
		if said := fmt.Sprint(err); !strings.Contains(said, c.want) || strings.Contains(said, "\n") {
			t.Errorf("%.60s gives %v", c.text, err)
		}
	}
}

// FuzzCharacter holds whatever is read as a character to a party file that reads back the same.
func FuzzCharacter(f *testing.F) {
	for _, text := range []string{vicGCS, oldGCS, joFoundry, maraFoundry} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := scenarios.BuiltIn().ImportFiles(scenarios.NamedFile{Name: "fuzz.json", Data: data})
		if err != nil {
			return
		}
		text := must(s.YAML())
		again, err := scenarios.Parse("party", []byte(text), "")
		if err != nil || must(again.Party()).Text() != must(s.Party()).Text() {
			t.Fatalf("%v from\n%s", err, text)
		}
		action := map[string]string{"gurps": "gurps.stealth", "hunter": "hunter.breaking_point"}[s.CharacterGames()[0]]
		_, fromFile := must(s.With(scenarios.Put(action, "action"))).Build()
		_, fromText := must(again.With(scenarios.Put(action, "action"))).Build()
		if (fromFile == nil) != (fromText == nil) {
			t.Errorf("the file gives %v, and the party %v", fromFile, fromText)
		}
	})
}
