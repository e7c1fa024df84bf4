package main

import (
	"cmp"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/games"
	"github.com/teamodds/teamodds/model/modeltest"
	"github.com/teamodds/teamodds/scenarios"
)

var update = flag.Bool("update", false, "rewrite the manual's tables, outputs and plots")

var (
	fenced    = regexp.MustCompile("(?ms)^```(console|yaml)\n(.*?)^```$")
	generated = regexp.MustCompile(`(?ms)^<!-- inputs: (\S+) -->\n.*?<!-- end -->$`)
	argument  = regexp.MustCompile(`'[^']*'|\S+`)
	link      = regexp.MustCompile(`\]\(([^)#: ]+)[)#]`)
)

// TestManual runs every command in a console block, where a last line of "…"
// stands for the rest of the output. A yaml block that starts with a file's name
// in a comment is there for them to use.
func TestManual(t *testing.T) {
	root, _ := filepath.Abs("../..")
	pages, _ := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	for _, page := range append(pages, filepath.Join(root, "README.md")) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Chdir(t.TempDir())
			old, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			shown := map[string]bool{}
			text := generated.ReplaceAllStringFunc(string(old), func(block string) string {
				topic := generated.FindStringSubmatch(block)[1]
				return "<!-- inputs: " + topic + " -->\n" + inputTable(topic, shown) + "<!-- end -->"
			})
			text = fenced.ReplaceAllStringFunc(text, func(block string) string {
				m := fenced.FindStringSubmatch(block)
				return "```" + m[1] + "\n" + play(t, m[1], m[2]) + "```"
			})
			if *update {
				keep(t, page, []byte(text))
				plots, _ := filepath.Glob("*.png")
				for _, plot := range plots {
					if data, _ := os.ReadFile(plot); strings.Contains(text, "images/"+plot) {
						keep(t, filepath.Join(root, "docs", "images", plot), data)
					}
				}
			} else if text != string(old) {
				t.Error("it is out of date; run go test ./cmd/teamodds -run Manual -update, and read the difference")
			}
			for _, m := range link.FindAllStringSubmatch(text, -1) {
				if _, err := os.Stat(filepath.Join(filepath.Dir(page), m[1])); err != nil {
					t.Error(err)
				}
			}
		})
	}
}

func keep(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

// play returns a block with its commands' real output.
func play(t *testing.T, kind, block string) string {
	t.Helper()
	if kind == "yaml" {
		if name, ok := strings.CutPrefix(strings.SplitN(block, "\n", 2)[0], "# "); ok && filepath.Ext(name) == ".yaml" {
			keep(t, name, []byte(block))
		}
		return block
	}
	played := ""
	for _, entry := range strings.Split("\n"+block, "\n$ ")[1:] {
		command, shown, _ := strings.Cut(strings.TrimSuffix(entry, "\n"), "\n")
		played += "$ " + command + "\n"
		if output := runLine(t, command); strings.HasSuffix(shown, "…") {
			lines := strings.SplitAfter(output, "\n")
			played += strings.Join(lines[:min(strings.Count(shown, "\n"), len(lines))], "") + "…\n"
		} else if shown != "" {
			played += output
		}
	}
	return played
}

func runLine(t *testing.T, line string) string {
	t.Helper()
	line, _, _ = strings.Cut(strings.Replace(line, "go run ./cmd/", "", 1), " > ")
	args := argument.FindAllString(line, -1)
	for i := range args {
		args[i] = strings.Trim(args[i], "'")
	}
	var out strings.Builder
	status := builtIn().execute(t.Context(), args[1:], nil, &out, &out)
	showsChange := status == statusMissed && slices.Contains(args, "--against")
	if status != 0 && !showsChange || args[0] != "teamodds" {
		t.Errorf("%s gave the status %d:\n%s", line, status, &out)
	}
	return out.String()
}

// inputTable lists a mission's own inputs, those that all of a game's actions
// share, or the rest of an action's. An input is described once a page.
func inputTable(topic string, shown map[string]bool) string {
	fields := slices.DeleteFunc(slices.Clone(scenarios.FileInputs()), func(f *model.Field) bool {
		return f.Key != "steps" && f.Key != "outcomes"
	})
	for _, game := range games.All() {
		for _, kind := range game.Kinds {
			if topic != game.Name && topic != kind.Type {
				continue
			}
			fields = slices.DeleteFunc(game.Inputs(kind), func(f *model.Field) bool {
				same := func(o *model.Field) bool { return o.Key == f.Key && o.Help == f.Help }
				shared := true
				for _, other := range game.Kinds {
					shared = shared && slices.ContainsFunc(game.Inputs(other), same)
				}
				return shared != (topic == game.Name)
			})
		}
	}
	table := ""
	var repeated []string
	for _, d := range scenarios.Describe(fields) {
		key := d.Path[strings.LastIndex(d.Path, ".")+1:] + d.Values + d.Default + d.Help
		if !shown[key] {
			table += fmt.Sprintf("| `%s` | %s | %s | %s |\n", d.Path, d.Values, d.Default, d.Help)
		} else if !strings.Contains(d.Path, ".") {
			repeated = append(repeated, "`"+d.Path+"`")
		}
		shown[key] = true
	}
	var parts []string
	if len(repeated) > 0 {
		parts = append(parts, "It takes "+model.JoinWords(repeated, "and")+", as above.\n")
	}
	if table != "" {
		parts = append(parts, "| Input | Values | Default | Meaning |\n|---|---|---|---|\n"+table)
	}
	return cmp.Or(strings.Join(parts, "\n"), "It has no inputs of its own.\n")
}

func TestManualCoversEveryActionAndResult(t *testing.T) {
	for _, e := range scenarios.Catalog() {
		if e.Type == "" || e.Type == "dice" || e.Mechanic {
			continue
		}
		game, _, _ := games.All().Find(e.Type)
		page, _ := os.ReadFile("../../docs/" + game.Name + ".md")
		if !strings.Contains(string(page), "<!-- inputs: "+e.Type+" -->") {
			t.Errorf("the manual lacks the inputs of %s", e.Type)
		}
		text, _ := scenarios.Example(e.Name)
		for _, r := range modeltest.Sheet(t, string(text)).Results {
			if r.Series == "" && !strings.Contains(string(page), "`"+r.Key+"`") {
				t.Errorf("the manual lacks the result %s of %s", r.Key, e.Type)
			}
		}
	}
}

func TestHelpFitsAndItsExamplesRun(t *testing.T) {
	t.Chdir(t.TempDir())
	const character = `{"version": 5, "profile": {}, "attributes": [{"attr_id": "dx", "calc": {"value": 12}}]}`
	for name, text := range map[string]string{
		"vic.gcs":        character,
		"jo.json":        `{"system": {"attributes": {"DX": {"import": 11}}}}`,
		"sheets/ada.gcs": character,
		"cell.yaml":      "- {name: Jo, count: 3, traits: {wits: 3, brawl: 2}}",
		"ghoul.yaml":     "pool: 8",
	} {
		keep(t, name, []byte(text))
	}
	for _, cmd := range builtIn().root(io.Discard).Commands() {
		for line := range strings.Lines(runLine(t, "teamodds "+cmd.Name()+" --help")) {
			if len([]rune(line)) > 81 && cmd.Name() != "completion" {
				t.Errorf("too wide: %s", line)
			}
		}
		for line := range strings.Lines(cmd.Example) {
			if cmd.Name() != "serve" {
				runLine(t, line)
			}
		}
	}
}
