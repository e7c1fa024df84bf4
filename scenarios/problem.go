package scenarios

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/scenarios/internal/tree"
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
	// Needed means that the input is left out, and has only to be filled in.
	Needed bool
	// missing means that a required input is left out.
	missing bool
	// command ends the message with a command that helps. The page, which has no commands, leaves it off.
	command string
	// offset is the byte at fault in the input's text, counting from 1, or 0 for the input as a whole.
	offset int
}

// Problems is all that is wrong with a scenario, in the order of the file.
type Problems []Problem

const (
	// maxShown keeps a file of garbage from filling the terminal.
	maxShown = 50
	// maxCollected leaves room for the repeats that are dropped before any is shown.
	maxCollected = 10 * maxShown
)

func (ps Problems) Error() string {
	var lines []string
	for _, p := range ps[:min(len(ps), maxShown)] {
		lines = append(lines, p.String()+": "+p.Message+p.command)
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

func newProblem(at tree.Position, path, format string, args ...any) Problem {
	return Problem{Position: Position(at), Path: path, Message: fmt.Sprintf(format, args...)}
}

// problemAt returns one problem that is not about any one input.
func problemAt(at tree.Position, format string, args ...any) Problems {
	return Problems{newProblem(at, "", format, args...)}
}

// unknownInputAt is problemAt for a path that leads nowhere.
func unknownInputAt(at tree.Position, format string, args ...any) Problems {
	problems := problemAt(at, format, args...)
	problems[0].Unknown = true
	return problems
}

// sorted puts the problems in order and drops repeats: a member is read once for each step.
func (ps Problems) sorted() Problems {
	slices.SortStableFunc(ps, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column, cmp.Compare(a.Message, b.Message))
	})
	return slices.CompactFunc(ps, func(a, b Problem) bool { return a.Position == b.Position && a.Message == b.Message })
}

// asError returns the sorted problems, or nil if there are none.
func (ps Problems) asError() error {
	if len(ps) == 0 {
		return nil
	}
	return ps.sorted()
}

// parse is [tree.Parse] with this package's type of problem.
func parse(name string, data []byte) (*tree.Node, Problems) {
	root, found := tree.Parse(name, data)
	var problems Problems
	for _, p := range found {
		problems = append(problems, Problem{Position: Position(p.At), Message: p.Message})
	}
	return root, problems.sorted()
}
