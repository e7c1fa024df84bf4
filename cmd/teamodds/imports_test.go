package main

import (
	"go/build"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/teamodds/teamodds/"

// Sets of folders that may be imported. "x/..." is x and all under it.
var (
	plans   = []string{"sim", "sim/dice", "sim/stats"}
	engines = []string{"sim/exact", "sim/montecarlo", "sim/narrate"}
	rules   = append([]string{"model"}, plans...)
)

// mayImport is the table of docs/architecture.md: what each folder may know of
// ours. A folder may also import its own internal ones, which share its row.
var mayImport = map[string][]string{
	"sim/dice":       nil,
	"sim/stats":      nil,
	"sim":            plans,
	"sim/exact":      append([]string{"sim/internal/..."}, plans...),
	"sim/montecarlo": append([]string{"sim/internal/..."}, plans...),
	"sim/narrate":    append([]string{"sim/internal/..."}, plans...),

	"model":           plans,
	"model/lang":      rules,
	"model/mission":   append([]string{"model/lang"}, rules...),
	"model/games":     {"model/..."},
	"model/modeltest": slices.Concat(rules, engines, []string{"scenarios"}),

	"scenarios":       append([]string{"model/games", "model/lang", "model/mission"}, rules...),
	"scenarios/study": slices.Concat(rules, engines, []string{"scenarios"}),

	"report/chart": nil,
	"report":       append([]string{"report/chart", "scenarios", "scenarios/study", "sim/narrate"}, rules...),
	"report/page":  {"model", "report", "scenarios", "scenarios/study"},

	"cmd/teamodds": {"model", "report/...", "scenarios", "scenarios/study", "sim/exact"},
	"cmd/site":     {"report", "report/page", "scenarios"},
	"benchmarks":   {"model", "report/...", "scenarios/...", "sim/..."},

	"cmd/site/sitetest": nil,
}

// aGame is the row of any other folder in model. A game may solve its own plans to make a choice.
var aGame = append([]string{"model/internal/...", "model/lang", "sim/exact"}, rules...)

// onlyIn gives the folders that may import some other packages.
var onlyIn = map[string][]string{
	"net/http":          {"cmd/...", "benchmarks"},
	"os":                {"cmd/...", "benchmarks", "scenarios/..."},
	"flag":              {"benchmarks"},
	"github.com/spf13":  {"cmd/..."},
	"go.yaml.in":        {"scenarios", "scenarios/internal/..."},
	"gonum.org/v1/plot": {"report/chart"},

	"gonum.org/v1/gonum/stat": nil, // it is too large for the static site
}

func matches(patterns []string, folder string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		parent, isTree := strings.CutSuffix(pattern, "/...")
		return folder == parent || isTree && strings.HasPrefix(folder, parent+"/")
	})
}

func TestImportsFollowTheTable(t *testing.T) {
	const root = "../.."
	browser := build.Default
	browser.GOOS = "js"
	browser.GOARCH = "wasm"
	seen := map[string]bool{}
	err := filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if name != root && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		for _, platform := range []build.Context{build.Default, browser} {
			if pkg, err := platform.ImportDir(name, 0); err == nil {
				folder := strings.TrimPrefix(filepath.ToSlash(name), root+"/")
				seen[folder] = true
				checkImports(t, folder, pkg.Imports)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	for folder := range mayImport {
		if !seen[folder] {
			t.Errorf("there is no package in %s", folder)
		}
	}
}

func checkImports(t *testing.T, folder string, imports []string) {
	t.Helper()
	owner, _, _ := strings.Cut(folder, "/internal/")
	allowed, listed := mayImport[owner]
	if !listed && path.Dir(owner) == "model" {
		allowed = aGame
	} else if !listed {
		t.Errorf("%s is not in the table", folder)
	}
	allowed = append(slices.Clone(allowed), owner+"/internal/...")
	if owner == "model" && folder != owner {
		// What the games share is written in the contract's terms.
		allowed = append(allowed, owner)
	}
	for _, imported := range imports {
		if ours, ok := strings.CutPrefix(imported, module); ok && !matches(allowed, ours) {
			t.Errorf("%s imports %s", folder, ours)
		}
		for other, folders := range onlyIn {
			if matches([]string{other + "/..."}, imported) && !matches(folders, folder) {
				t.Errorf("%s imports %s", folder, imported)
			}
		}
	}
}
