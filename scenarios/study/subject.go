package study

import (
	"cmp"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// A Subject is a scenario, read once for all that decides which questions and options apply to it.
type Subject struct {
	// base is the scenario without its variants and its sweep. It is nil if the scenario has errors.
	whole, base *scenarios.Scenario
	plays       []scenarios.Play
	members     []string
	results     []model.Result
	workings    []model.Working
	headline    string
}

// NewSubject reads a scenario, which may be nil or have errors.
func NewSubject(s *scenarios.Scenario) *Subject {
	subject := &Subject{whole: s}
	if s == nil {
		return subject
	}
	base, err := (&runner{report: &Report{}}).single(s)
	if err != nil {
		return subject
	}
	subject.plays, err = base.Plays()
	if err != nil && !isForbidden(err) || len(subject.plays) == 0 {
		subject.plays = nil
		return subject
	}
	subject.base = base
	subject.members, _ = base.Members() // the plays have read them
	if setup, err := base.Build(); err == nil {
		subject.results = setup.Sheet.Results
		subject.workings = setup.Sheet.Workings
		subject.headline = setup.Sheet.Headline
	}
	return subject
}

// Readable reports whether the scenario has no errors, though it may be against the rules.
func (s *Subject) Readable() bool { return s.base != nil }

// hasAction reports whether any of a scenario's actions is a T.
func hasAction[T any](s *Subject) bool {
	return slices.ContainsFunc(s.plays, func(play scenarios.Play) bool {
		_, ok := play.Action.(T)
		return ok
	})
}

func (s *Subject) isMission() bool { return len(s.plays) > 0 && s.plays[0].Step != "" }

// hasInputs reports whether there is anything to change but the modifier, which is all that plain dice have.
func hasInputs(s *Subject, _ map[string]string) bool {
	return slices.ContainsFunc(s.inputs(), func(path string) bool { return path != modifierPath })
}

// isMeasure reports whether a result or, with no name, the headline is a number and not a chance.
func (s *Subject) isMeasure(name string) bool {
	result, err := findResult(s.results, cmp.Or(name, s.headline))
	return err == nil && result.Measure
}

// Goals lists the results that a question could be about, but for those of a series.
func (s *Subject) Goals() []model.Result {
	return slices.DeleteFunc(slices.Clone(s.results), func(r model.Result) bool {
		return r.Series != "" || r.Role == model.Total
	})
}

// picks lists the names of one kind that the scenario has.
func (s *Subject) picks(kind Offer) []Pick {
	if !s.Readable() {
		return nil
	}
	var picks []Pick
	switch kind {
	case OffersResults, OffersChances:
		for _, r := range s.Goals() {
			if kind == OffersResults || !r.Measure {
				picks = append(picks, Pick{r.Name, r.Title()})
			}
		}
	case OffersInputs:
		picks = picksOf(s.inputs(), s.label)
	case OffersAxes:
		picks = picksOf(slices.Concat(libraryPaths(s.base), s.inputs()), s.label)
	case OffersSteps:
		for _, play := range s.plays {
			if play.Step != "" {
				picks = append(picks, Pick{play.Step, model.Spaced(play.Step)})
			}
		}
	}
	return picks
}

func (s *Subject) label(path string) string { return s.whole.Label(path).Text }

// find looks for a name that is not among the picks: one that is written another way, or is too rare to list.
func (s *Subject) find(kind Offer, name string) (Pick, bool) {
	if !s.Readable() {
		// It may well be there once the errors are mended.
		return Pick{name, s.label(name)}, true
	}
	switch kind {
	case OffersResults, OffersChances:
		r := &runner{report: &Report{}}
		sweep, err := s.whole.Sweep()
		if err != nil {
			return Pick{}, false
		}
		goal, err := r.goalAmong(cells(sweep), name)
		if isForbidden(err) {
			return Pick{name, model.Spaced(name)}, true
		}
		return Pick{goal.Name, goal.Title()}, err == nil && (kind == OffersResults || !goal.Measure)
	case OffersInputs, OffersAxes:
		if namesPenalty(s.base, name) {
			return Pick{name, s.label(name)}, true
		}
		setting, err := declaredSetting(s.base, name)
		return Pick{setting.Path, s.label(name)}, err == nil
	}
	return Pick{}, false
}

// inputs lists the paths that can be varied, but for those inside a definition from a library.
func (s *Subject) inputs() []string {
	libraries := s.base.Format().Libraries()
	var paths []string
	for _, setting := range s.base.Settings() {
		holdsIt := func(f *model.Field) bool { return strings.Contains(setting.Path, "action."+f.Key+".") }
		if !setting.Unlisted && !slices.ContainsFunc(libraries, holdsIt) {
			paths = append(paths, setting.Path)
		}
	}
	return paths
}

// libraryPaths lists the inputs that name a definition from a library, such as each step's Tactic.
func libraryPaths(s *scenarios.Scenario) []string {
	var paths []string
	for _, setting := range librarySettings(s) {
		paths = append(paths, setting.Path)
	}
	return paths
}

func librarySettings(s *scenarios.Scenario) []scenarios.Setting {
	all, _ := s.Plays() // those with errors are passed by
	var settings []scenarios.Setting
	for _, play := range all {
		_, kind, known := s.Games().Find(play.Type)
		if !known {
			continue
		}
		for _, f := range kind.Fields() {
			if f.Library != "" {
				settings = append(settings, scenarios.Setting{Path: actionPath(play.Step, f.Key), Field: f})
			}
		}
	}
	return settings
}
