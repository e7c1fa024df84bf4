// Package scenarios reads, checks, edits and writes scenario files, and holds the
// built-in examples and definitions.
//
// [Load], [Parse] and [New] give a [Scenario]. [Scenario.With] edits it,
// [Scenario.Sweep] lists its cells, and [Scenario.Build] makes it ready to run.
// All that the package knows of a game comes from that game's declarations, which
// a [Format] holds.
package scenarios

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/lang"
	"github.com/teamodds/teamodds/model/mission"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// A Scenario is a scenario file as it was written. It never changes: an edit
// returns another, and several goroutines may build it at once.
type Scenario struct {
	// Name is the file's path or the example's name.
	Name      string
	isStandIn bool
	root      *tree.Node
	format    *Format
	library   *library
	// precedent, if set, takes the place of the library's.
	precedent *mission.Precedent
	// replaced lists what a sweep or a variant sets in vain, since something later replaces it.
	replaced []model.Unused
	// finals holds the paths that flags have set.
	finals [][]string
	// isVariant is set if it came from [Scenario.Variants]. Then history holds the edits made since.
	isVariant bool
	history   []Edit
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
	Mechanics []lang.Definition `keyed:"name" most:"30" help:"Rules of your own, which become actions: a name, with a definition or the path of a file."`
	Action    *model.Move       `help:"What is tried: a type, and that action's inputs."`
	mission.Mission
	Variants model.FileOnly `help:"Versions to set side by side: a name, with the inputs that it sets by path."`
	Sweep    model.FileOnly `help:"Inputs to vary: a path, with a list or a range like 0..6."`
	Expect   model.FileOnly `help:"For check: a result's name, with a value or a range."`
}

// FileInputs lists the keys of a scenario that do not depend on its actions.
func FileInputs() []*model.Field { return model.FieldsOf(reflect.TypeFor[File]()) }

// moveInputs lists the keys that every action has.
func moveInputs() []*model.Field { return model.FieldsOf(reflect.TypeFor[model.Move]()) }

// stepInputs lists the keys of a mission's step.
func stepInputs() []*model.Field { return model.FieldsOf(reflect.TypeFor[mission.Step]()) }

// Load reads a scenario file or, if there is no such file, a built-in example. A party file,
// a character file or a folder of character files is a scenario that has only its group so far.
func (f *Format) Load(name string) (*Scenario, error) {
	data, err := readFile(name)
	if err == nil {
		return f.Parse(name, data, filepath.Dir(name))
	}
	if example, ok := Example(name); ok {
		return f.Parse(name, example, "")
	}
	if info, statErr := os.Stat(name); statErr == nil && info.IsDir() {
		party, err := f.Import(name)
		if err == nil {
			party.Name = name
		}
		return party, err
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

// Parse reads a scenario from its text. The files that it names, such as a party
// file, are found from folder. If folder is empty, it may name none.
func (f *Format) Parse(name string, data []byte, folder string) (*Scenario, error) {
	if f.IsCharacter(name, data) {
		party, err := f.ImportFiles(NamedFile{name, data})
		if err == nil {
			party.library.folder = folder
		}
		return party, err
	}
	root, problems := parse(name, data)
	s := &Scenario{Name: name, root: root, format: f, library: &library{format: f, folder: folder}}
	if problems != nil {
		// What could be read is checked too, so that all errors come at once. With a
		// sweep or variants it is not, since they may give the inputs that seem to be missing.
		if s.Has("action") && !s.Has("sweep") && !s.Has(variantsKey) {
			problems = append(problems, s.readProblems()...)
		}
		return nil, problems.asError()
	}
	if root.Is(tree.List) {
		// A party file is a scenario that has only its group so far.
		s.root = root.Under("group")
	}
	if !s.root.Is(tree.Mapping) {
		problems := unknownInputAt(root.At, "there is no scenario here; one has keys such as group and action")
		problems[0].command = ", and teamodds new makes a starter"
		return nil, problems
	}
	return s, nil
}

// Format returns the format that the scenario was read in.
func (s *Scenario) Format() *Format { return s.format }

// Has reports whether the scenario gives a key at its top, such as "sweep".
func (s *Scenario) Has(key string) bool { return s.root.Get(key).Given() }

// Files lists the files that the scenario is read from: its own, and those
// that it names, in a sweep too.
func (s *Scenario) Files() []string {
	s.inlined(s.root, "") // which loads them all
	return append(s.library.fileNames(), s.Name)
}

// Header returns what the scenario says about how to run it. [Scenario.Build]
// reports any problem with that.
func (s *Scenario) Header() Header {
	header := Header{Seed: new(1)}
	fields := model.FieldsOf(reflect.TypeFor[Header]())
	s.newReader().section(s.root, fields, reflect.ValueOf(&header).Elem(), "")
	return header
}
