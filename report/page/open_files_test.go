package page_test

import (
	"encoding/json"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/teamodds/teamodds/report/page"
	"github.com/teamodds/teamodds/scenarios"
)

// open takes the name and the text of each file in turn.
func (v *visit) open(namesAndTexts ...string) *visit {
	v.Helper()
	var files []scenarios.NamedFile
	for pair := range slices.Chunk(namesAndTexts, 2) {
		files = append(files, scenarios.NamedFile{Name: pair[0], Data: []byte(pair[1])})
	}
	return v.send(page.Request{Files: files})
}

const (
	tacticFile    = "name: Net\nprimary: wits + composure\nopposed_by: strength\n"
	partyFile     = "- {name: Úna, pool: 5} # ours\n- {name: Cy, pool: 3}\n"
	mechanicFile  = "play: up = d2 == 1\nresults: {up: the coin lands heads}\n"
	characterFile = `{"version": 5, "profile": {"name": "Vic"}, "traits": [{"name": "Unluckiness"}],
		"attributes": [{"attr_id": "dx", "calc": {"value": 10}}, {"attr_id": "iq", "calc": {"value": 10}}]}`
)

func TestAnOpenedScenarioKeepsItsText(t *testing.T) {
	for text, want := range map[string]string{
		"# Ours\n\ngroup:   [{name: Zoë, pool: 2}]\n\naction: hunter.roll  # easy\n": "51.00%",
		"group: [{name: Zoë, pool: 2}]\nacton: hunter.roll\n":                        `did you mean "action"`,
		"title: Zoë\ngroup: [{name: A, pool: 2}\naction: hunter.roll\n":              "not valid YAML",
	} {
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		for _, saved := range []string{text, wide, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")} {
			got := visitExample(t, opening).open("mine.yaml", saved).answered()
			if got.YAML != text || !strings.Contains(got.Answer, want) || got.Failed != (len(got.Errors) > 0) {
				t.Errorf("got %q and %v for\n%s", got.Answer, got.Errors, got.YAML)
			}
		}
	}
}

func TestARefusedFileLosesNothing(t *testing.T) {
	for text, want := range map[string]string{
		"\x89PNG\r\n\x1a\n\x00":    "some.file is not plain text",
		"title: Zo\xeb":            "save it as UTF-8",
		"Just some notes":          "no scenario here",
		"":                         "no scenario here",
		"version: 3":               "is not a scenario, a party",
		tacticFile:                 "Nothing here uses the Tactic",
		"success_on: 7\nties: no!": "cannot be",
	} {
		if v := visitText(t, lone).open("some.file", text).says(want); v.YAML != lone {
			t.Errorf("%q gave\n%s", text, v.YAML)
		}
	}
}

func TestADefinitionIsOfferedToSteps(t *testing.T) {
	v := visitExample(t, "nights-hunt")
	before := v.YAML
	offers := regexp.MustCompile(`id="offer-\d" data-edit="([^"]*)">([^<]*)`).
		FindAllStringSubmatch(string(v.open("net.yaml", tacticFile).edit().Form), -1)
	if v.YAML != before || len(offers) != 2 || offers[1][2] != "Use this Tactic in the step burn" {
		t.Fatalf("got %v for\n%s", offers, v.YAML)
	}
	var edits []page.Edit
	if err := json.Unmarshal([]byte(html.UnescapeString(offers[1][1])), &edits); err != nil {
		t.Fatal(err)
	}
	v.edit(edits...).has("name: Net", "tactic: corral").lacks("immolation")
	if strings.Contains(string(v.Form), "offer-0") {
		t.Error("the offers still stand")
	}
	v.open("rules.yaml", "success_on: 7").has("success_on: 7").open("coin.yaml", mechanicFile).has("coin:", "steps:")
}

func TestAPartGoesIntoTheScenario(t *testing.T) {
	visitExample(t, opening).open("net.yaml", tacticFile).has("name: Net").
		open("ghoul.yaml", "{name: ghoul, pool: 7, health: 9}").has("name: ghoul").
		open("party.yaml", partyFile).works().has("Úna", "# ours", "name: Net").lacks("Mara").
		open("squad.yaml", "- {name: Vic, traits: {dx: 13, stealth: 15}}").has("type: gurps.", "Vic").
		open("office.yaml", "{size: 2, manpower: 13, resources: 9, reputation: 9}").
		has("type: mforce.", "manpower: 13").
		open("coin.yaml", mechanicFile).works().has("type: coin").
		edit(setting("action/type", "hunter")).works().has("Úna", "name: Net")
}

func TestFilesGoWhereTheyAreNamed(t *testing.T) {
	const scenario = `# Friday
mechanics: {toss: coin.yaml}
group: ../shared/party.yaml # as ever
rules: house.yaml
steps:
  - {name: a, action: {type: hunter.tactic, tactic: net.yaml, opponent: ghoul.yaml}}
  - {name: b, action: {type: hunter.teamwork, opponent: rat.yaml}}
  - {name: c, action: toss}
`
	parts := []string{
		"party.yaml", partyFile, "rat.yaml", "{name: rat, pool: 1}", "net.yaml", tacticFile, "coin.yaml", mechanicFile,
		"ghoul.yaml", "opponent: {name: ghoul, pool: 7}", "house.yaml", "success_on: 7",
	}
	together := visitText(t, lone).open(append(parts, "friday.yaml", scenario)...).works().
		has("# Friday", "# as ever", "teamwork, opponent: {name: rat")
	v := visitText(t, lone).open("friday.yaml", scenario)
	for part := range slices.Chunk(parts, 2) {
		if offers, _, _ := strings.Cut(string(v.Form), "</div>"); !strings.Contains(offers, part[0]) {
			t.Errorf("%s is not asked for: %s", part[0], offers)
		}
		v.open(part...)
	}
	if v.YAML != together.YAML {
		t.Errorf("one by one, got\n%s\nand together\n%s", v.YAML, together.YAML)
	}
	visitText(t, "group: pcs.yaml\naction: {type: gurps.roll, skill: dx}").
		open("vic.gcs", characterFile, "pcs.yaml", "- {file: vic.gcs, luck: 1}\n- {name: Bo}").
		works().has("Vic", "luck: 1", "Bo")
}

func TestWhatWasPassedOverStaysInSight(t *testing.T) {
	v := visitText(t, "action: {type: gurps.roll, skill: dx}").open("vic.gcs", characterFile).
		edit(setting("group/#1/name", "Victor"), doing("add", "group", ""))
	if result := string(v.answered().Result); strings.Count(result, "Unluckiness") != 1 ||
		!strings.Contains(result, "from Victor&#39;s sheet") {
		t.Errorf("got %s for\n%s", result, v.YAML)
	}
}
