package main

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

// load reads the files that the arguments name, and those in folders if the question takes them.
func (a *asking) load(cmd *cobra.Command, args []string) []study.File {
	if a.question.Describe().Takes == study.Rolls {
		return a.readRolls(args)
	}
	takesFolders := a.question.Describe().Takes.InFolders()
	keys := newRecordKeys(args)
	var files []study.File
	for _, arg := range args {
		switch {
		case takesFolders && isFolder(arg):
			files = append(files, a.openFolder(cmd, arg, keys)...)
		case !isRecord(arg):
			file := a.open(cmd, arg)
			file.Key = keys.ofFile(arg)
			files = append(files, file)
		case !takesFolders || len(args) == 1:
			const format = "%s is a record and not a scenario; compare with it by teamodds check FOLDER --against %[1]s"
			files = append(files, study.File{Err: fmt.Errorf(format, arg)})
		}
	}
	return files
}

func (p program) openFolder(cmd *cobra.Command, folder string, keys recordKeys) []study.File {
	names, err := filesIn(folder)
	if err != nil {
		return []study.File{{Err: err}}
	}
	var files []study.File
	for _, name := range names {
		if path := filepath.Join(folder, name); !isRecord(path) && !p.format.IsCharacterFile(path) {
			file := p.open(cmd, path)
			file.InFolder = true
			file.Key = keys.of(folder, name)
			files = append(files, file)
		}
	}
	return files
}

// open reads a file. Standard input or a named pipe may keep it waiting, and
// neither read can be cancelled, so on an interrupt it leaves the read behind.
func (p program) open(cmd *cobra.Command, name string) study.File {
	ctx := cmd.Context()
	if ctx.Err() != nil {
		return study.File{Err: ctx.Err()}
	}
	done := make(chan study.File, 1)
	go func() {
		s, err := p.read(cmd.InOrStdin(), name)
		done <- study.File{Scenario: s, Err: err}
	}()
	select {
	case file := <-done:
		return file
	case <-ctx.Done():
		return study.File{Err: ctx.Err()}
	}
}

func (p program) read(stdin io.Reader, name string) (*scenarios.Scenario, error) {
	if name != "-" {
		return p.format.Load(name)
	}
	data, err := scenarios.ReadLimited(stdin)
	if err != nil {
		return nil, err
	}
	return p.format.Parse("stdin", data, ".")
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// filesIn lists the YAML and JSON files under a folder, by their paths from it, but for hidden ones.
func filesIn(folder string) ([]string, error) {
	var names []string
	// Through a file system, so that a link to a folder is followed.
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		hidden := name != "." && strings.HasPrefix(entry.Name(), ".")
		if hidden && entry.IsDir() {
			return fs.SkipDir
		}
		if !hidden && !entry.IsDir() && isScenarioFile(name) {
			names = append(names, name)
		}
		return nil
	})
	return names, err
}
