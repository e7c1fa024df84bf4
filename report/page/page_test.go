package page_test

import (
	"encoding/json"
	"html/template"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/teamodds/teamodds/model/games"
	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/report/page"
	"github.com/teamodds/teamodds/scenarios"
)

// A pool of n succeeds 1 − 0.7ⁿ of the time: 30% for 1, 51% for 2, 65.7% for 3, 83.19% for 5.
const lone = "group: [{name: Jo, pool: 2}]\naction: {type: hunter.teamwork}\n"

// live has all the time that it needs, so that no test depends on the machine's speed.
var live = &page.Page{Format: scenarios.BuiltIn(), Questions: report.Questions(), Version: "test", TimeLimit: time.Hour}

// look answers a request as the page's script writes it.
func look(t *testing.T, body string) page.View {
	t.Helper()
	var req page.Request
	if err := json.Unmarshal([]byte(body), &req); err != nil {
		t.Fatal(err)
	}
	v, err := live.View(t.Context(), req)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func withYAML(yaml, more string) string { return `{"yaml": ` + strconv.Quote(yaml) + more + "}" }

func choosing(action string) string {
	return `, "edits": [{"path": ["action", "type"], "value": "` + action + `"}]`
}

func TestEveryActionHasAForm(t *testing.T) {
	for _, game := range games.All() {
		for _, kind := range game.Kinds {
			v := look(t, withYAML("", choosing(kind.Type)))
			result := string(v.Result)
			if v.Failed || !strings.Contains(result, "<table>") || !strings.Contains(result, "<img") {
				t.Errorf("%s: %s", kind.Type, v.Answer)
			}
			for _, input := range game.Inputs(kind) {
				if id := `id="f-action-` + input.Key; !input.Top && !strings.Contains(string(v.Form), id) {
					t.Errorf("the form of %s lacks %s", kind.Type, input.Key)
				}
			}
		}
	}
}

func TestChangingActionKeepsTheGroup(t *testing.T) {
	v := look(t, withYAML(lone, choosing("hunter.breaking_point")))
	if v.Failed || !strings.Contains(v.YAML, "name: Jo, pool: 2") {
		t.Errorf("got %s\n%s", v.Answer, v.YAML)
	}
}

func TestNoFileIsRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "secret.yaml")
	if err := os.WriteFile(path, []byte("name: Swordfish\npool: 3\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	file, _ := json.Marshal([]byte("group: " + path + "\naction: hunter.roll"))
	for _, body := range []string{
		withYAML("group: "+path+"\naction: hunter.roll", ""),
		withYAML("group: [{name: A, pool: 2}]\naction: {type: hunter.tactic, tactic: "+path+"}", ""),
		withYAML(lone+"sweep: {group: ["+path+"]}", ""),
		withYAML("group: "+path+"\naction: hunter.roll",
			`, "edits": [{"path": ["group", "#1", "pool"], "value": "2"}]`),
		withYAML(lone, `, "edits": [{"path": ["group"], "value": `+strconv.Quote(path)+`}]`),
		`{"files": [{"name": "a.yaml", "data": ` + string(file) + `}]}`,
		`{"example": ` + strconv.Quote(path) + `}`,
	} {
		if v := look(t, body); !v.Failed || strings.Contains(v.YAML+string(v.Form+v.Result), "Swordfish") {
			t.Errorf("%s gave %s", body, v.Answer)
		}
	}
}

func TestSweepsAreBounded(t *testing.T) {
	v := look(t, withYAML(lone+"sweep: {action.modifier: 0..99, group.Jo.pool: 0..99}", ""))
	if !strings.Contains(v.Answer, "at most 2000 cells") {
		t.Errorf("got %s", v.Answer)
	}
}

// These are the keys of links that people have kept.
func TestLinksAskTheirQuestions(t *testing.T) {
	for _, c := range []struct {
		ask             page.Ask
		answer, command string
	}{
		{page.Ask{"band": "left over"}, "51.00% chance", "run --method=exact"},
		{page.Ask{"question": "odds", "goal": "failure"}, "49.00% chance", "run --show=failure --method=exact"},
		{page.Ask{"question": "vary", "path": "group.Jo.pool"}, "(Jo's dice = 8)", "run --method=exact"},
		{page.Ask{"question": "best", "willpower": "1"}, "83.19%", "best --willpower=1 --method=exact"},
		{page.Ask{"question": "solve", "path": "Jo.pool"}, "Jo's dice at 3",
			"solve --for=group.Jo.pool --target=65% --method=exact"},
		{page.Ask{"question": "solve", "target": "30%"}, "30.00%", "solve --target=30% --method=exact"},
		{page.Ask{"question": "limits", "band": "10%..20%"}, "10% to 20%", "limits --band=10%..20% --method=exact"},
		{page.Ask{"question": "worth"}, "A die in Jo's pool", "worth --method=exact"},
		{page.Ask{"question": "roll", "seed": "77"}, "In this trial", "explain --seed=77"},
	} {
		req := page.Request{YAML: lone, Ask: c.ask}
		v, err := live.View(t.Context(), req)
		if err != nil || v.Failed || !strings.Contains(v.Answer, c.answer) {
			t.Errorf("%v: got %q, %v", c.ask, v.Answer, err)
		}
		file, err := live.Download(t.Context(), req, "html")
		if err != nil || !strings.Contains(string(file.Data), "<code>teamodds "+c.command+"</code>") {
			t.Errorf("%v: the report lacks the command %q: %v", c.ask, c.command, err)
		}
	}
	if v := look(t, withYAML(lone, `, "ask": {"question": "best", "willpower": "-1"}`)); !v.Failed {
		t.Errorf("got %s", v.Answer)
	}
}

func TestBuildsForABrowserWithoutHTTP(t *testing.T) {
	list := exec.Command("go", "list", "-deps", ".")
	list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	imports := strings.Fields(string(out))
	if !slices.Contains(imports, "html/template") || slices.Contains(imports, "net/http") {
		t.Errorf("the page imports %v", imports)
	}
}

func TestTheFormShowsTheScenariosGame(t *testing.T) {
	_, list, _ := strings.Cut(string(look(t, withYAML(lone, "")).Form), `<select id="game"`)
	list, _, _ = strings.Cut(list, "</select>")
	if strings.Count(list, " selected") != 1 || !strings.Contains(list, `value="hunter" selected`) {
		t.Errorf("got %s", list)
	}
}

func TestHomeGroupsTheExamplesByGame(t *testing.T) {
	home, err := live.Home(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, game := range games.All() {
		heading := `<optgroup label="` + template.HTMLEscapeString(game.Title) + `">`
		if n := strings.Count(string(home.Data), heading); n != 1 {
			t.Errorf("%s heads %d groups, want 1", game.Title, n)
		}
	}
}

func TestASeedLeftOverFromARollIsPassedBy(t *testing.T) {
	file, err := live.Download(t.Context(), page.Request{YAML: lone, Ask: page.Ask{"seed": "77"}}, "html")
	if err != nil || !strings.Contains(string(file.Data), "<code>teamodds run --method=exact</code>") {
		t.Errorf("the report's command is not the plain one: %v", err)
	}
}

func TestHouseRulesAreFoldedUntilThereAreSome(t *testing.T) {
	for rules, wantOpen := range map[string]bool{"": false, "rules: {ties: opponent}": true} {
		form := string(look(t, withYAML(lone+rules, "")).Form)
		if open := strings.Contains(form, " open><summary>House rules"); open != wantOpen {
			t.Errorf("with %q: open is %v, want %v", rules, open, wantOpen)
		}
	}
}

func TestAnEmptyValueRemovesAnInputUnlessItIsKept(t *testing.T) {
	for _, c := range []struct {
		edit      string
		wantInput bool
		answer    string
	}{
		{`"value": ""`, false, "51.00%"},
		{`"value": "", "keep": true`, true, ""},
		{`"value": "3", "keep": true`, true, "83.19%"},
	} {
		const modified = "group: [{name: Jo, pool: 2}]\naction: {type: hunter.roll, modifier: 1}\n"
		v := look(t, withYAML(modified, `, "edits": [{"path": ["action", "modifier"], `+c.edit+`}]`))
		if strings.Contains(v.YAML, "modifier") != c.wantInput || !strings.Contains(v.Answer, c.answer) {
			t.Errorf("%s gave %s\n%s", c.edit, v.Answer, v.YAML)
		}
	}
}

func TestMenusAndControlsShowLabels(t *testing.T) {
	shown := regexp.MustCompile(`<(?:option|label|legend|p class="notice")[^>]*>([^<]*)`)
	nameOrPath := regexp.MustCompile(`_|\pL\.\pL`)
	for _, name := range scenarios.Examples() {
		yaml, _ := scenarios.Unchecked(name)
		v, err := live.View(t.Context(), page.Request{YAML: yaml, Ask: page.Ask{"question": "vary", "path": "none"}})
		if err != nil {
			t.Fatal(err)
		}
		texts := shown.FindAllStringSubmatch(string(v.Form+v.Tools), -1)
		if len(texts) < 5 {
			t.Errorf("%s has only %d labels", name, len(texts))
		}
		for _, text := range texts {
			if nameOrPath.MatchString(text[1]) {
				t.Errorf("%s shows %q", name, text[1])
			}
		}
	}
}

func TestAMechanicHasAForm(t *testing.T) {
	const yaml = `mechanics:
  lift:
    inputs: {weight: {default: 4, help: How heavy it is.}}
    member: {strength: 1}
    play: lifted = d4 + leader.strength >= weight
    results: {lifted: it is lifted}
group: [{name: Jo}]
action: lift
`
	v := look(t, withYAML(yaml, ""))
	if v.Failed || !strings.Contains(string(v.Result), "50") {
		t.Errorf("the answer is %s", v.Answer)
	}
	for _, want := range []string{`id="f-action-weight`, "How heavy it is.", "Strength"} {
		if !strings.Contains(string(v.Form), want) {
			t.Errorf("the form lacks %s", want)
		}
	}
}

func TestAScenariosOwnMechanicCanBeChosen(t *testing.T) {
	const text = `mechanics:
  coin: {play: up = d2 == 1, results: {up: the coin lands heads}}
  die: {play: top = d4 == 4, results: {top: the die shows four}}
action: coin`
	p := &page.Page{Format: scenarios.BuiltIn(), Questions: report.Questions()}
	toDie := page.Edit{Path: []string{"action", "type"}, Value: "die"}
	v, err := p.View(t.Context(), page.Request{YAML: text, Edits: []page.Edit{toDie}})
	if err != nil || v.Answer != "25.00% chance that the die shows four." {
		t.Fatalf("got %q, %v", v.Answer, err)
	}
	if !strings.Contains(string(v.Result), "<td>the die shows four</td>") {
		t.Errorf("the table lacks the label:\n%s", v.Result)
	}
}

func TestThePageKeepsVariants(t *testing.T) {
	const variants = "variants: {Plain: {}, Aided: {modifier: 1}}\n"
	v := look(t, withYAML(lone+variants, `, "edits": [{"path": ["group", "Jo", "pool"], "value": "1"}]`))
	if !strings.Contains(v.Answer, "30.00% in Plain and 51.00% in Aided") || !strings.Contains(v.YAML, variants) {
		t.Errorf("got %s for\n%s", v.Answer, v.YAML)
	}
}
