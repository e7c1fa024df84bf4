// Package scenarios reads and checks scenario files, and holds the built-in
// examples and Tactics.
package scenarios

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/mission"
)

// A Scenario is a scenario file as it was written. It never changes: an edit
// returns another, and several goroutines may build it at once.
type Scenario struct {
	// Name is the file's path or the example's name.
	Name    string
	root    *node
	format  *Format
	library *library
}

// Header holds what a scenario says about how to run it.
type Header struct {
	Title  string `trait:"yes" help:"A title for reports."`
	Trials int    `trait:"yes" range:"1..1000000000000" default:"2000000" help:"How many trials to simulate."`
	Seed   *int   `trait:"yes" range:"0..9007199254740992" default:"1" help:"The same seed gives the same figures."`
}

// A File is all that a scenario file holds, apart from the keys that its actions bring.
type File struct {
	Header
	Action *model.Move `help:"What is tried: a type, and that action's inputs."`
	mission.Mission
	Sweep  model.FileOnly `help:"Inputs to vary: a path, with a list or a range like 0..6."`
	Expect model.FileOnly `help:"For check: a result's name, with a value or a range."`
}

// Load reads a scenario file or, if there is no such file, a built-in example.
func (f *Format) Load(name string) (*Scenario, error) {
	data, err := readFile(name)
	if err == nil {
		return f.Parse(name, data, filepath.Dir(name))
	}
	if example, ok := Example(name); ok {
		return f.Parse(name, example, "")
	}
	if errors.Is(err, fs.ErrNotExist) {
		hint := "; teamodds list shows the examples"
		if near, ok := model.Nearest(name, Examples()); ok {
			hint = fmt.Sprintf("; did you mean %q?", near)
		}
		return nil, fmt.Errorf("there is no file or example called %s%s", name, hint)
	}
	return nil, err
}

// Parse reads a scenario from its text. The party and Tactic files that it
// names are found from folder. If folder is empty, it may name none.
func (f *Format) Parse(name string, data []byte, folder string) (*Scenario, error) {
	root, err := parse(name, data)
	if problems, ok := errors.AsType[Problems](err); ok && root.get("action").given() && !root.get("sweep").given() {
		_, r := (&Scenario{root: root, format: f, library: &library{folder: folder}}).read(nil)
		return nil, append(problems, r.problems...).tidy()
	} else if err != nil {
		return nil, err
	}
	if root.is(list) {
		// A party file is a scenario that has only its group so far.
		root = root.under("group")
	} else if !root.is(mapping) {
		return nil, problem(root.at, "there is no scenario here; one has keys such as group and action, and teamodds new makes a starter")
	}
	return &Scenario{Name: name, root: root, format: f, library: &library{folder: folder}}, nil
}

// Format returns the format that the scenario was read in.
func (s *Scenario) Format() *Format { return s.format }

// Has reports whether the scenario gives a key at its top, such as "sweep".
func (s *Scenario) Has(key string) bool { return s.root.get(key).given() }

// Files lists the files that the scenario is read from: its own, and the party
// and Tactic files that it names, in a sweep too.
func (s *Scenario) Files() []string {
	s.inlined(s.root, "")
	s.library.mu.Lock()
	defer s.library.mu.Unlock()
	return append(slices.Clone(s.library.files), s.Name)
}

// A Setup is a scenario that has been checked and is ready to run.
type Setup struct {
	Sheet  *model.Sheet
	Expect []Expectation
	// Unused lists the inputs that are set and do nothing.
	Unused []model.Unused
}

// A Play is a scenario's action, or one of its steps with its name.
type Play struct {
	Step string
	model.Move
}

// Plays returns the scenario's actions without holding them to the games' rules.
// With an error, which is [Problems], they are as far as they could be read.
func (s *Scenario) Plays() ([]Play, error) {
	f, r := s.read(nil)
	var plays []Play
	if f.Action != nil {
		plays = append(plays, Play{Move: *f.Action})
	}
	for _, step := range f.Steps {
		plays = append(plays, Play{step.Name, step.Action})
	}
	return plays, r.problems.tidy()
}

// Header returns what the scenario says about how to run it. [Scenario.Build]
// reports any problem with that.
func (s *Scenario) Header() Header {
	h := Header{Seed: new(1)}
	(&reader{scenario: s}).section(s.root, model.FieldsOf(reflect.TypeFor[Header]()), reflect.ValueOf(&h).Elem(), "")
	return h
}

// Build checks the scenario, apart from any sweep. The error is [Problems].
func (s *Scenario) Build() (*Setup, error) {
	r := s.newReader()
	r.usage = &usage{}
	f := r.file()
	setup := &Setup{Expect: r.expectations(s.root.get("expect"))}
	if err := r.problems.tidy(); err != nil {
		return nil, err
	}
	if f.Action != nil {
		setup.Sheet = model.Build(*f.Action)
	} else {
		setup.Sheet = f.Build()
	}
	for _, fault := range setup.Sheet.Faults {
		r.problems = append(r.problems, r.locate(fault))
	}
	if err := r.problems.tidy(); err != nil {
		return nil, err
	}
	setup.Unused = r.usage.unused(setup.Sheet)
	for _, key := range s.format.topKeys {
		if s.Has(key) && !r.used[key] {
			setup.Unused = append(setup.Unused, model.Unused{Path: key})
		}
	}
	return setup, nil
}

// Settings lists the value of every number, flag and word that bears on the odds.
func (s *Scenario) Settings() []Setting {
	var settings []Setting
	s.read(&settings)
	seen := map[string]bool{"trials": true, "seed": true}
	return slices.DeleteFunc(settings, func(setting Setting) bool {
		again := seen[setting.Path]
		seen[setting.Path] = true
		return again
	})
}

func (s *Scenario) read(settings *[]Setting) (*File, *reader) {
	r := s.newReader()
	r.settings = settings
	return r.file(), r
}

func (s *Scenario) newReader() *reader { return &reader{scenario: s, used: map[string]bool{}} }

// file reads the whole scenario.
func (r *reader) file() *File {
	s := r.scenario
	f := &File{}
	r.section(s.root, FileInputs(), reflect.ValueOf(f).Elem(), "")
	switch hasSteps := len(s.root.get("steps").listed()) > 0; {
	case s.Has("action") && hasSteps:
		r.unknown(s.root.get("steps"), "steps", "a scenario has an action or steps, not both")
	case f.Action == nil && !hasSteps:
		r.fail(s.root, "action", "the scenario needs an action, or steps")
		r.keys.giveUp()
	case s.Has("outcomes") && !hasSteps:
		r.fail(s.root.get("outcomes"), "outcomes", "outcomes go with steps; make the action a step, with a name")
	}
	// Editors look for "$schema".
	r.keys.claim(s.root, "$schema")
	r.readSpare()
	r.keys.unknown(r)
	return f
}

// locate finds where in the file a fault is: at its input, or the nearest thing written.
func (r *reader) locate(fault model.Fault) Problem {
	p := Problem{Message: fault.Message, Forbidden: fault.Forbidden, Path: fault.Path}
	n, keys := r.scenario.root, strings.Split(fault.Path, ".")
	if fault.Step > 0 {
		step := n.get("steps").listed()[fault.Step-1]
		p.Message = "in the step " + step.textOf("name") + ": " + p.Message
		if !slices.Contains(r.scenario.format.topKeys, keys[0]) || keys[0] == "group" && step.get("group").given() && len(keys) == 1 {
			n, p.Path = step, "steps."+step.textOf("name")+"."+p.Path
		}
	}
	for _, m := range r.members {
		if rest, ok := strings.CutPrefix(fault.Path, "group."+m.name+"."); ok {
			n, keys, p.Path = m.node, strings.Split(rest, "."), "group."+m.entry+"."+rest
		}
	}
	for _, key := range keys {
		next := n.get(model.Fold(key))
		if i, err := strconv.Atoi(key); err == nil && i >= 1 && i <= len(n.listed()) && next == nil {
			next = n.listed()[i-1]
		}
		if next == nil {
			break
		}
		n = next
	}
	p.Position = n.at
	return p
}

// FileInputs lists the keys of a scenario that do not depend on its actions.
func FileInputs() []*model.Field { return model.FieldsOf(reflect.TypeFor[File]()) }
