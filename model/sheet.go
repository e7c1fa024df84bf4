package model

import (
	"slices"

	"github.com/teamodds/teamodds/sim"
)

// A Sheet is a scenario made ready for the engine, with all there is to say about it.
type Sheet struct {
	Plan    sim.Plan
	Results []Result
	// Headline is the name of the result that the scenario is most about.
	Headline string
	Workings []Working
	Notes    []string
	Faults   []Fault
	// Unfinished is set if a fault has kept an action from declaring its results.
	Unfinished bool
	// Wanted holds the inputs that are left out, and that may mend a fault.
	Wanted  []Fault
	Derived []Derived
	// Told labels the scratch variables whose values a story gives.
	Told map[sim.Var]string
	// OpposedByPenalty holds the numbers of the steps in which an opponent's strength comes from [Game.Penalty].
	OpposedByPenalty map[int]bool

	carried []Carried
	// carriedAt holds the place of each in carried.
	carriedAt map[carriedKey]int
	renewals  []renewal
	// marks holds, by the number of each step, what it said of each path.
	marks map[int]stepMarks
	work  int
	// claims holds the number of the step that has each thing asked for by [Table.Claim].
	claims map[string]int
}

// A Working shows how one pool or target number was built.
type Working struct {
	Step, Who, Text string
}

// A Fault is a reason that a scenario cannot be run.
type Fault struct {
	// Step counts from 1, and is 0 outside a step. Path names the input at fault.
	Step    int
	Path    string
	Message string
	// Offset is which byte of the input's text is at fault, counting from 1, or 0 for the input as a whole.
	Offset int
	// Forbidden means that the input is well formed but against the game's rules.
	Forbidden bool
	// Needed means that the input is left out, and has only to be filled in.
	Needed bool
}

// A PlayError is a fault in an input's text that only the dice can bring about, so that it stops a run.
type PlayError struct {
	// Step, Path and Offset are as a [Fault]'s.
	Step   int
	Path   string
	Offset int
	Err    error
}

func (e PlayError) Error() string { return e.Err.Error() }

// Unwrap returns the error without its place.
func (e PlayError) Unwrap() error { return e.Err }

// Build makes the sheet of a single action.
func Build(move Move) *Sheet {
	s := &Sheet{}
	s.Plan.Parts = s.Table(Place{}).Play(move)
	s.Close(s.Results)
	return s
}

// Close asks the engine for every result, and picks the headline from some candidates.
func (s *Sheet) Close(candidates []Result) {
	if len(candidates) > 0 {
		s.Headline = headline(candidates).Name
	}
	s.Plan.Reported = nil
	for _, r := range s.Results {
		s.Plan.Reported = append(s.Plan.Reported, r.Var)
	}
}

// headline is the result that is marked as that, or else the first chance, or else the first.
func headline(candidates []Result) Result {
	if i := slices.IndexFunc(candidates, func(r Result) bool { return r.Headline }); i >= 0 {
		return candidates[i]
	}
	if i := slices.IndexFunc(candidates, func(r Result) bool { return !r.Measure }); i >= 0 {
		return candidates[i]
	}
	return candidates[0]
}

// Only returns a copy of the sheet that reports just the named results, which
// spares the engine the rules that do not bear on them.
func (s *Sheet) Only(names ...string) *Sheet {
	only := *s
	only.Results = nil
	for i := range s.Results {
		if slices.Contains(names, s.Results[i].Name) {
			only.Results = append(only.Results, s.Results[i])
		}
	}
	only.Close(nil)
	return &only
}
