package main

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/report/chart"
	"github.com/teamodds/teamodds/scenarios"
)

// outputFiles holds the paths of the files to write. Each may be empty.
type outputFiles struct{ plot, html, junit string }

func extension(path string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
}

// check finds, before any work is done, why a file could not or must not be written.
func (o outputFiles) check(inputs []*scenarios.Scenario, reports int) error {
	if o.plot != "" && !slices.Contains(chart.Formats, extension(o.plot)) {
		return fmt.Errorf("--plot %s: a plot is a .svg, .png or .pdf file", o.plot)
	}
	if o.plot != "" && reports > 1 {
		return errors.New("--plot draws one scenario; for several, use --html or teamodds compare")
	}
	var seen []string
	for _, path := range []string{o.plot, o.html, o.junit} {
		if path == "" {
			continue
		}
		if slices.ContainsFunc(seen, func(other string) bool { return samePath(path, other) }) {
			return fmt.Errorf("%s is given for two outputs", path)
		}
		seen = append(seen, path)
		if isScenarioFile(path) || isNamedLikeCharacter(path, inputs) || isInput(path, inputs) {
			return fmt.Errorf("%s is an input file, or is named like one, and is never overwritten", path)
		}
		if isRecord(path) {
			return fmt.Errorf("%s is a record, which only --record replaces", path)
		}
		if err := probe(path); err != nil {
			return fmt.Errorf("cannot write %s: %w", path, cause(err))
		}
	}
	return nil
}

// checkLetters finds, before any work is done, whether the plot could have a scenario's title.
func (o outputFiles) checkLetters(s *scenarios.Scenario) error {
	if o.plot == "" {
		return nil
	}
	if err := report.CanPlot(extension(o.plot), s); err != nil {
		return fmt.Errorf("cannot write %s: %w", o.plot, err)
	}
	return nil
}

func isScenarioFile(path string) bool {
	return slices.Contains([]string{"yaml", "yml", "json"}, extension(path))
}

func isNamedLikeCharacter(path string, inputs []*scenarios.Scenario) bool {
	return slices.ContainsFunc(inputs, func(s *scenarios.Scenario) bool { return s.Format().NamedLikeCharacter(path) })
}

func isInput(path string, inputs []*scenarios.Scenario) bool {
	output, err := os.Stat(path)
	if err != nil {
		return false
	}
	if piped, err := os.Stdin.Stat(); err == nil && piped.Mode().IsRegular() && os.SameFile(piped, output) {
		return true
	}
	return slices.ContainsFunc(inputs, func(s *scenarios.Scenario) bool { return isAmong(path, s.Files()) })
}

// isAmong reports whether path leads to the same file as one of the names.
func isAmong(path string, names []string) bool {
	file, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(names, func(name string) bool {
		other, err := os.Stat(name)
		return err == nil && os.SameFile(file, other)
	})
}

// cause drops the name of the temporary file from an error.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// isStream reports whether a path is a pipe or a device, which cannot be replaced.
func isStream(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}

// probe reports why a file could not be written.
func probe(path string) error {
	if isFolder(path) {
		return errors.New("it is a folder")
	}
	if isStream(path) {
		return nil
	}
	f, _, err := createBeside(path)
	if err != nil {
		return err
	}
	return errors.Join(f.Close(), os.Remove(f.Name()))
}

// createBeside makes a temporary file next to the one that path leads to.
func createBeside(path string) (f *os.File, target string, err error) {
	target, err = filepath.EvalSymlinks(path)
	if err != nil {
		target = path
	}
	mode := fs.FileMode(0o666)
	if info, err := os.Stat(target); err == nil {
		mode = info.Mode().Perm()
	}
	name := filepath.Join(filepath.Dir(target), ".teamodds-"+rand.Text())
	f, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	return f, target, err
}

// writeWhole makes a file appear whole or not at all.
func writeWhole(path string, data []byte) error {
	if isStream(path) {
		return os.WriteFile(path, data, 0)
	}
	f, target, err := createBeside(path)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	err = errors.Join(err, f.Sync(), f.Close())
	if err == nil {
		err = os.Rename(f.Name(), target)
	}
	if err != nil {
		return errors.Join(err, os.Remove(f.Name()))
	}
	return nil
}

func (o outputFiles) write(docs []*report.Document, opts report.Options) error {
	var errs []error
	write := func(path string, render func(*bytes.Buffer) error) {
		if path == "" {
			return
		}
		var data bytes.Buffer
		err := render(&data)
		if err == nil {
			err = writeWhole(path, data.Bytes())
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("cannot write %s: %w", path, cause(err)))
		}
	}
	write(o.plot, func(w *bytes.Buffer) error { return report.Plot(w, extension(o.plot), opts, docs[0]) })
	write(o.html, func(w *bytes.Buffer) error { return report.HTML(w, opts, docs...) })
	write(o.junit, func(w *bytes.Buffer) error { return report.JUnit(w, docs...) })
	return errors.Join(errs...)
}

// writeError puts an error in the JUnit file, if that may be written, so that an
// earlier run's passes do not stand in for this run.
func (o outputFiles) writeError(inputs []*scenarios.Scenario, failure error) error {
	if o.junit != "" && (outputFiles{junit: o.junit}).check(inputs, 1) == nil {
		return writeWhole(o.junit, report.JUnitError(failure))
	}
	return nil
}
