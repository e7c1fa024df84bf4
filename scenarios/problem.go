package scenarios

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Position is a place in a file. Line is 0 for a source with no lines, such as a flag.
type Position struct {
	File         string
	Line, Column int
}

func (p Position) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// A Problem is one thing wrong with a scenario.
type Problem struct {
	Position
	// Path names the input, as a sweep would.
	Path    string
	Message string
	// Forbidden means that the input is well formed, but against the rules.
	Forbidden bool
	// Unknown means that the scenario has no such input, whatever its value.
	Unknown bool
	missing bool
}

// Problems is all that is wrong with a scenario, in the order of the file.
type Problems []Problem

// maxShown keeps a file of garbage from filling the terminal.
const maxShown = 50

func (ps Problems) Error() string {
	var lines []string
	for _, p := range ps[:min(len(ps), maxShown)] {
		lines = append(lines, p.String()+": "+p.Message)
	}
	if len(ps) > maxShown {
		lines = append(lines, "and more")
	}
	return strings.Join(lines, "\n")
}

// Forbidden returns the reasons, if the rules are all that stands in the way.
func (ps Problems) Forbidden() (string, bool) {
	var reasons []string
	for _, p := range ps {
		if !p.Forbidden {
			return "", false
		}
		reasons = append(reasons, p.Message)
	}
	return strings.Join(reasons, "; "), true
}

func problem(at Position, format string, args ...any) Problems {
	return Problems{{Position: at, Message: fmt.Sprintf(format, args...)}}
}

func unknownInput(at Position, format string, args ...any) Problems {
	problems := problem(at, format, args...)
	problems[0].Unknown = true
	return problems
}

// tidy sorts the problems and drops repeats: a member is read once for each step.
func (ps Problems) tidy() error {
	if len(ps) == 0 {
		return nil
	}
	slices.SortStableFunc(ps, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column, cmp.Compare(a.Message, b.Message))
	})
	return slices.CompactFunc(ps, func(a, b Problem) bool { return a.Position == b.Position && a.Message == b.Message })
}
