package study

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// recordVersion is raised by a change that an older teamodds would misread. Every older version must still open.
	recordVersion  = 1
	maxRecordBytes = 256 << 20
)

var (
	// recordStart allows for a merge conflict that takes in the first line.
	recordStart = regexp.MustCompile(`\A(?:<{7}.*\n)?\s*\{\s*"format"\s*:\s*"teamodds record"`)
	mergeMarker = regexp.MustCompile(`(?m)^(<{7}|={7}|>{7})`)
)

// The errors for which [ReadRecord] says that a file is none of this program's to replace.
var (
	ErrNotRecord   = errors.New("it is not a record that check --record wrote")
	ErrNewerRecord = errors.New("a newer teamodds wrote it")
)

// Encode writes the record as JSON with a line for each result, so that a change to one is a change to one line.
func (r *Record) Encode() []byte {
	var entries []string
	for _, key := range slices.Sorted(maps.Keys(r.Scenarios)) {
		var cells []string
		for _, cell := range r.Scenarios[key] {
			cells = append(cells, cell.encode())
		}
		entries = append(entries, fmt.Sprintf("  %s: [\n%s\n  ]", oneLine(key), strings.Join(cells, ",\n")))
	}
	const format = `{"format": "teamodds record", "version": %d, "scenarios": {` + "\n%s\n}}\n"
	return fmt.Appendf(nil, format, recordVersion, strings.Join(entries, ",\n"))
}

func (c RecordedCell) encode() string {
	opening := `    {"params": ` + oneLine(c.Params)
	if c.NotPlayable != "" {
		return opening + `, "not_playable": ` + oneLine(c.NotPlayable) + "}"
	}
	if c.Trials > 0 {
		opening += `, "trials": ` + oneLine(c.Trials)
	}
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(c.Results)) {
		lines = append(lines, "      "+oneLine(name)+": "+oneLine(c.Results[name]))
	}
	return opening + `, "results": {` + "\n" + strings.Join(lines, ",\n") + "\n    }}"
}

func oneLine[T string | int64 | map[string]string | RecordedResult](value T) string {
	data, _ := json.Marshal(value) // text and finite numbers always encode
	return string(data)
}

// readText reads up to so many bytes, as UTF-8 or as a byte order mark says.
func readText(r io.Reader, most int64) ([]byte, error) {
	return io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), most))
}

// IsRecord reports whether a file starts as a record does, of any version and even if it is damaged.
func IsRecord(r io.Reader) bool {
	const enough = 512
	start, err := readText(r, enough)
	return err == nil && recordStart.Match(start)
}

// ReadRecord reads what [Record.Encode] wrote.
func ReadRecord(r io.Reader) (*Record, error) {
	data, err := readText(r, maxRecordBytes+1)
	switch {
	case err != nil:
		return nil, err
	case !recordStart.Match(data):
		return nil, ErrNotRecord
	case len(data) > maxRecordBytes:
		return nil, fmt.Errorf("it is over %d MB, which is the limit", maxRecordBytes>>20)
	}
	var file struct {
		Version int `json:"version"`
		Record
	}
	// After a value of the wrong type, which a newer version may have, the rest is still read.
	err = json.Unmarshal(data, &file)
	if file.Version > recordVersion {
		const format = "%w, in version %d of the format, and this one reads up to version %d"
		return nil, fmt.Errorf(format, ErrNewerRecord, file.Version, recordVersion)
	}
	if err != nil {
		return nil, damaged(whyUnreadable(data, err))
	}
	if file.Version < 1 || file.Scenarios == nil {
		return nil, damaged("it has no version, or no scenarios")
	}
	return &file.Record, file.validate()
}

func damaged(why string) error {
	return fmt.Errorf("%s; restore it, or make it again with --record", why)
}

func whyUnreadable(data []byte, err error) string {
	lineAt := func(offset int64) int { return 1 + bytes.Count(data[:offset], []byte("\n")) }
	if at := mergeMarker.FindIndex(data); at != nil {
		return fmt.Sprintf("line %d has a git merge conflict", lineAt(int64(at[0])))
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Sprintf("line %d is damaged or cut short (%v)", lineAt(syntax.Offset), err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Sprintf("line %d has the wrong kind of value (%s)", lineAt(wrong.Offset), wrong.Value)
	}
	return err.Error()
}

// validate finds what an edit by hand or a careless merge may have left.
func (r *Record) validate() error {
	for _, key := range slices.Sorted(maps.Keys(r.Scenarios)) {
		seen := map[string]bool{}
		for _, cell := range r.Scenarios[key] {
			if seen[cell.key()] {
				return damaged(fmt.Sprintf("%s has the cell %s twice", key, oneLine(cell.Params)))
			}
			seen[cell.key()] = true
			for _, name := range slices.Sorted(maps.Keys(cell.Results)) {
				if cell.Trials < 0 || !cell.Results[name].valid() {
					return damaged(fmt.Sprintf("%s has figures for %s that cannot be", key, name))
				}
			}
		}
	}
	return nil
}

func (r RecordedResult) valid() bool {
	isChance := func(p float64) bool { return p >= 0 && p <= 1 }
	switch {
	case !r.isMeasure():
		return isChance(*r.Chance)
	case r.Mean == nil:
		return r.present() == 0
	}
	return r.SD != nil && *r.SD >= 0 && isChance(r.present())
}
