package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/scenarios/study"
)

// recordFiles holds the paths of the record to write and of the one to compare with. Each may be empty.
type recordFiles struct {
	record, against string
	tolerance       *study.Tolerance
}

func (r *recordFiles) addFlags(cmd *cobra.Command) {
	addPath := func(path *string, name, help string) {
		read := func(text string) error {
			*path = text
			// An unset variable in a CI script must not turn the comparison off.
			if text == "" || text == "-" {
				return errors.New("give the path of a file")
			}
			return nil
		}
		cmd.Flags().Var(&flagValue{argument: "FILE", read: read}, name, help)
	}
	addPath(&r.record, "record", "store every result in this file")
	addPath(&r.against, "against", "list what changed since this record, and fail if anything did")
	readTolerance := func(text string) error {
		tolerance, err := study.ParseTolerance(text)
		r.tolerance = &tolerance
		return err
	}
	value := &flagValue{argument: "X", usual: study.UsualTolerance.String(), read: readTolerance}
	cmd.Flags().Var(value, "tolerance", "how far a figure may move from the record")
}

func (r *recordFiles) wanted() bool { return r.record != "" || r.against != "" }

func (r *recordFiles) prepare(req study.Request) ([]report.Task, error) {
	opts := study.AuditOptions{
		Record:      r.record != "",
		Tolerance:   *cmp.Or(r.tolerance, new(study.UsualTolerance)),
		RecordName:  r.record,
		AgainstName: r.against,
	}
	if r.against != "" {
		var err error
		opts.Against, err = readRecord(r.against)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("there is no record %s; make it first, with --record alone", r.against)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot compare with %s: %w", r.against, cause(err))
		}
	}
	task, err := report.PrepareAudit(req, opts)
	return []report.Task{task}, err
}

func readRecord(path string) (*study.Record, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	record, err := study.ReadRecord(f)
	return record, errors.Join(err, f.Close())
}

// isRecord leaves a pipe unread, since that can be read only once.
func isRecord(path string) bool {
	if isStream(path) {
		return false
	}
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close() //nolint:errcheck // it was only read
	return study.IsRecord(f)
}

// check finds, before any work is done, why the record could not or must not be written.
func (r *recordFiles) check(others outputFiles) error {
	if r.record == "" {
		return nil
	}
	isSame := func(other string) bool { return samePath(r.record, other) }
	if slices.ContainsFunc([]string{others.plot, others.html, others.junit}, isSame) {
		return fmt.Errorf("%s is given for two outputs", r.record)
	}
	if _, err := os.Lstat(r.record); err == nil && !isStream(r.record) {
		// A damaged record is replaced, since that is how a merge conflict is settled.
		_, err := readRecord(r.record)
		if !isRecord(r.record) || errors.Is(err, study.ErrNewerRecord) {
			return fmt.Errorf("--record leaves %s as it is: %w", r.record, cause(err))
		}
	}
	if err := probe(r.record); err != nil {
		return fmt.Errorf("cannot write %s: %w", r.record, cause(err))
	}
	return nil
}

func (r *recordFiles) write(record *study.Record) error {
	if record == nil {
		return nil
	}
	if err := writeWhole(r.record, record.Encode()); err != nil {
		return fmt.Errorf("cannot write %s: %w", r.record, cause(err))
	}
	return nil
}

// commandLine is the flags that repeat a comparison.
func (r *recordFiles) commandLine() string {
	line := ""
	if r.against != "" {
		line += fmt.Sprintf(" --against=%q", r.against)
	}
	if r.tolerance != nil {
		line += " --tolerance=" + r.tolerance.String()
	}
	return line
}
