package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

// An adviceFile is where to write a scenario with an answer's advice taken. Its path may be empty.
type adviceFile struct {
	path  string
	force bool
	// spared lists the files that options name, which not even force replaces.
	spared []string
}

// check finds, before any work is done, why the file could not or must not be written.
func (a adviceFile) check(inputs []*scenarios.Scenario, others outputFiles) error {
	switch {
	case a.path == "" && a.force:
		return errors.New("--force goes with --write")
	case a.path == "":
		return nil
	case extension(a.path) == "json" || isNamedLikeCharacter(a.path, inputs):
		return fmt.Errorf("--write %s: the scenario is written as YAML, so name it .yaml", a.path)
	case samePath(a.path, others.plot) || samePath(a.path, others.html):
		return fmt.Errorf("%s is given for two outputs", a.path)
	case isAmong(a.path, a.spared):
		return fmt.Errorf("%s is an input file, and is never overwritten", a.path)
	case a.isNamedBy(inputs):
		return fmt.Errorf("the scenario reads %s, so that is never overwritten", a.path)
	}
	if _, err := os.Lstat(a.path); err == nil && !a.force && !isStream(a.path) {
		return fmt.Errorf("%s exists already and is left as it is; give another name, or add --force", a.path)
	}
	if err := probe(a.path); err != nil {
		return fmt.Errorf("cannot write %s: %w", a.path, cause(err))
	}
	return nil
}

func samePath(a, b string) bool {
	first, _ := filepath.Abs(a) // it fails only if there is no working folder
	second, _ := filepath.Abs(b)
	return b != "" && first == second
}

// isNamedBy reports whether the file is one that a scenario names, such as its party. The scenario's own is not.
func (a adviceFile) isNamedBy(inputs []*scenarios.Scenario) bool {
	for _, s := range inputs {
		named := slices.DeleteFunc(s.Files(), func(name string) bool { return name == s.Name })
		if isAmong(a.path, named) {
			return true
		}
	}
	return false
}

func (a adviceFile) notWritten(why string) error {
	return fmt.Errorf("%s, so %s is not written", why, a.path)
}

// write writes the scenario, and says so.
func (a adviceFile) write(answer *study.Report, messages io.Writer) error {
	if a.path == "" {
		return nil
	}
	if answer.Advised == nil {
		return a.notWritten(cmp.Or(answer.Withheld, "the answer has no advice to take"))
	}
	text, err := answer.Advised.YAMLFor(filepath.Dir(a.path))
	if err != nil {
		return err
	}
	if a.force || isStream(a.path) {
		err = writeWhole(a.path, []byte(text))
	} else {
		err = create(a.path, []byte(text))
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", a.path, cause(err))
	}
	_, err = fmt.Fprintf(messages, "Wrote %s.\n", report.Clean(a.path))
	return err
}
