package scenarios

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// Roll returns the scenario for one roll in dice notation, which is also its name.
// An error gives the column at fault.
func (f *Format) Roll(notation string) (*Scenario, error) {
	if strings.TrimSpace(notation) == "" {
		return nil, errors.New("a roll is empty; write one like 4d6dl1")
	}
	s, err := f.Parse(notation, []byte("action: {type: dice}"), "")
	if err == nil {
		s, err = s.With(Put(notation, "action", "roll"))
	}
	if err == nil {
		_, err = s.Build()
	}
	if problems, ok := errors.AsType[Problems](err); ok {
		return nil, pointAt(notation, problems[0])
	}
	return s, err
}

// pointAt returns the error for a problem in a roll, with a mark under its place if the roll fits on a line.
func pointAt(notation string, p Problem) error {
	const widest = 76
	column := utf8.RuneCountInString(notation[:min(max(p.offset-1, 0), len(notation))]) + 1
	if utf8.RuneCountInString(notation) > widest || strings.ContainsAny(notation, "\n\t") {
		return fmt.Errorf("%.20q…, column %d: %s", notation, column, p.Message)
	}
	return fmt.Errorf("column %d: %s\n  %s\n  %*s", column, p.Message, notation, column, "^")
}
