package scenarios

import (
	"embed"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// builtIn holds the examples, and a folder for each input that may be given by name.
//
//go:embed */*.yaml
var builtIn embed.FS

// Examples lists the names of the built-in examples.
func Examples() []string { return namesIn("examples") }

// LibraryNames lists the names by which an input with a [model.Field.Library] may be given.
func LibraryNames(f *model.Field) []string { return namesIn(libraryFolder(f)) }

func libraryFolder(f *model.Field) string { return f.Key + "s" }

func namesIn(folder string) []string {
	files, _ := fs.Glob(builtIn, folder+"/*.yaml") // the pattern is well formed
	for i, file := range files {
		files[i] = strings.TrimSuffix(path.Base(file), ".yaml")
	}
	return files
}

func readBuiltIn(folder, name string) ([]byte, bool) {
	names := namesIn(folder)
	i := slices.IndexFunc(names, func(known string) bool { return model.Fold(known) == model.Fold(name) })
	if i < 0 {
		return nil, false
	}
	data, err := builtIn.ReadFile(folder + "/" + names[i] + ".yaml")
	return data, err == nil
}

// Example returns the text of a built-in example.
func Example(name string) ([]byte, bool) { return readBuiltIn("examples", name) }

// builtInPrefix starts the file name in the positions of a built-in definition.
const builtInPrefix = "the built-in "
