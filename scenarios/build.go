package scenarios

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/mission"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// A Setup is a scenario that has been checked and is ready to run.
type Setup struct {
	Sheet  *model.Sheet
	Expect []Expectation
	// Unused lists the inputs that are set and do nothing.
	Unused []model.Unused

	scenario *Scenario
}

// Locate gives an error from running the sheet its place in the scenario, if it has one.
// It is then [Problems] as well as what it was.
func (s *Setup) Locate(err error) error {
	e, ok := errors.AsType[model.PlayError](err)
	if !ok || s.scenario == nil {
		return err
	}
	fault := model.Fault{Step: e.Step, Path: e.Path, Offset: e.Offset, Message: e.Error()}
	return locatedError{Problems{s.scenario.newReader().locate(fault)}, err}
}

type locatedError struct {
	Problems
	cause error
}

func (e locatedError) Unwrap() []error { return []error{e.Problems, e.cause} }

// Build checks the scenario, apart from any variants and sweep. The error is [Problems].
func (s *Scenario) Build() (*Setup, error) { return s.newReader().build() }

// Rebased returns the same scenario, whose edits share their steps with the next of them to be built, and no
// longer with the first. That is for a search that has moved far from where it began. It changes no result.
func (s *Scenario) Rebased() *Scenario {
	rebased := *s
	rebased.precedent = &mission.Precedent{}
	return &rebased
}

func (r *reader) build() (*Setup, error) {
	r.usage = &usage{}
	file := r.file()
	setup := &Setup{Expect: r.expectations(r.scenario.root.Get("expect")), scenario: r.scenario}
	if err := r.problems.asError(); err != nil {
		return nil, err
	}
	if file.Action != nil {
		setup.Sheet = mission.BuildAction(*file.Action, file.Outcomes)
	} else {
		setup.Sheet = cmp.Or(r.scenario.precedent, &r.scenario.library.precedent).Build(&file.Mission)
	}
	r.reviewSheet(setup.Sheet)
	for _, fault := range setup.Sheet.Faults {
		r.problems = append(r.problems, r.locate(fault))
	}
	if err := r.problems.asError(); err != nil {
		return nil, err
	}
	setup.Unused = r.unused(setup.Sheet)
	setup.Sheet.Notes = append(setup.Sheet.Notes, r.scenario.CharacterNotes()...)
	return setup, nil
}

// A Play is a scenario's action, or one of its steps with its name.
type Play struct {
	Step string
	model.Move
	// Repeat is the most times that it is played.
	Repeat int
}

// Plays returns the scenario's actions without holding them to the games' rules.
// With an error, which is [Problems], they are as far as they could be read.
// They share their members' maps and lists with other plays, so those must not be changed.
func (s *Scenario) Plays() ([]Play, error) {
	r := s.newReader()
	file := r.file()
	var plays []Play
	if file.Action != nil {
		plays = append(plays, Play{Move: *file.Action, Repeat: 1})
	}
	for _, step := range file.Steps {
		plays = append(plays, Play{Step: step.Name, Move: step.Action, Repeat: step.Repeat})
	}
	return plays, r.problems.asError()
}

// readProblems returns what is wrong with the scenario's form, without asking the games' rules.
func (s *Scenario) readProblems() Problems {
	r := s.newReader()
	r.file()
	return r.problems
}

// locate finds where in the file a fault is: at its input, or else at the nearest thing written.
func (r *reader) locate(fault model.Fault) Problem {
	p := Problem{Message: fault.Message, Forbidden: fault.Forbidden, Needed: fault.Needed, Path: fault.Path}
	start := r.scenario.root
	keys := strings.Split(fault.Path, ".")
	if fault.Step > 0 {
		step := start.Get("steps").Listed()[fault.Step-1]
		p.Message = "in the step " + step.TextOf("name") + ": " + p.Message
		atTop := slices.Contains(r.scenario.format.topKeys, keys[0]) || keys[0] == mechanicsKey
		ownGroup := fault.Path == "group" && step.Get("group").Given()
		if !atTop || ownGroup {
			start = step
			p.Path = "steps." + step.TextOf("name") + "." + p.Path
		}
	}
	for _, m := range r.members {
		if rest, ok := strings.CutPrefix(fault.Path, "group."+m.name+"."); ok {
			start = m.entry
			keys = strings.Split(rest, ".")
			p.Path = "group." + m.entryName + "." + rest
		}
	}
	if keys[0] == mechanicsKey && start == r.scenario.root {
		start = r.scenario.newReader().withMechanicsLoaded(start.Get(mechanicsKey))
		keys = keys[1:]
	}
	n := follow(start, keys)
	p.Position = Position(n.At)
	if fault.Offset > 0 {
		p.Position = Position(n.PositionOf(fault.Offset - 1))
		p.offset = fault.Offset
	}
	return p
}

// follow goes down from n by keys and places in lists, as far as they are written.
func follow(n *tree.Node, keys []string) *tree.Node {
	for _, key := range keys {
		next := n.Get(model.Fold(key))
		if place, err := strconv.Atoi(key); next == nil && err == nil && place >= 1 && place <= len(n.Listed()) {
			next = n.Listed()[place-1]
		}
		if next == nil {
			break
		}
		n = next
	}
	return n
}
