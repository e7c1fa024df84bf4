package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/hunter"
	"github.com/teamodds/teamodds/scenarios"
)

// BestOptions says what [Best] may change.
type BestOptions struct {
	// Willpower, if set, is the most points to place, besides a Tactic's own risk.
	// Otherwise everyone's effort stays as it is.
	Willpower *int
	// Step is the step of a mission to choose for. Left empty, it is the first that has a choice.
	Step string
	// Top is how many to rank: 10 if 0.
	Top int
}

// A Ranking says how the report's results, which are best first, were found.
// Each one's Difference is from the best.
type Ranking struct {
	// Considered counts the ways to go about it.
	Considered int
	Step       string
	// AsWritten is the goal for the scenario as it stands, if that is playable.
	AsWritten *Figure
}

// Best ranks the ways in which the group can go about the action: who leads,
// takes which role, stays out, takes point or gets the Teamwork Points.
func Best(ctx context.Context, s *scenarios.Scenario, opts Options, best BestOptions) (*Report, error) {
	best.Top = cmp.Or(best.Top, 10)
	return answer(ctx, s, opts, func(r *runner) error {
		base, err := r.single(s)
		if err != nil {
			return err
		}
		play, err := playToChoose(base, best.Step)
		if err != nil {
			return err
		}
		ranking := &Ranking{Step: play.Step}
		var jobs []job
		if seated, ok := play.Action.(hunter.Seated); ok {
			jobs, ranking.Considered, err = r.lineUps(base, play.Step, seated.Seating(), best)
		} else if best.Willpower != nil {
			err = fmt.Errorf("%s has no Willpower to place", play.Type)
		} else {
			jobs, err = r.choices(base, play)
			ranking.Considered = len(jobs)
		}
		if err != nil {
			return err
		}
		r.report.Ranking = ranking
		return r.rank(base, jobs, best.Top)
	})
}

func (r *runner) rank(base *scenarios.Scenario, jobs []job, top int) error {
	goal := r.report.Goal
	places, _, err := r.pick(jobs, goal.Merit, top)
	if err != nil {
		return err
	}
	results, err := r.run(chosen(jobs, places), pass{stream: freshStream})
	if err != nil {
		return err
	}
	for i := 1; i < len(results); i++ {
		results[i].Difference = Difference(goal.of(&results[i]), goal.of(&results[0]))
	}
	r.report.Results = results
	if _, err := base.Build(); err != nil {
		return nil //nolint:nilerr // a scenario need not be playable before its roles are given out
	}
	written, err := r.run([]job{variant(base)}, pass{only: []string{goal.Name}})
	r.report.Ranking.AsWritten = goal.of(&written[0])
	return err
}

func playToChoose(s *scenarios.Scenario, step string) (scenarios.Play, error) {
	plays, err := s.Plays()
	if err != nil {
		return scenarios.Play{}, err
	}
	var names []string
	for _, play := range plays {
		_, seated := play.Action.(hunter.Seated)
		_, chooses := play.Action.(model.Chooser)
		if !seated && !chooses {
			continue
		}
		if step == "" || model.Fold(step) == model.Fold(play.Step) {
			return play, nil
		}
		names = append(names, play.Step)
	}
	if step != "" {
		return scenarios.Play{}, fmt.Errorf("there is no step %q with a line-up to choose%s", step, model.Suggest(step, names))
	}
	return scenarios.Play{}, errors.New("this scenario leaves no choice of who does what; try worth or solve")
}

// within returns the path of an input of a step or, with none, of the scenario.
func within(step string, keys ...string) []string {
	if step == "" {
		return keys
	}
	return append([]string{"steps", step}, keys...)
}

// edited returns the job for a scenario with the inputs at some paths set.
func edited(s *scenarios.Scenario, label string, paths [][]string, values []string) job {
	j := job{label: label}
	edits := make([]scenarios.Edit, len(paths))
	for i, path := range paths {
		edits[i] = scenarios.Put(values[i], path...)
		j.params = append(j.params, Param{scenarios.JoinPath(path), values[i]})
	}
	j.scenario = func() (*scenarios.Scenario, error) { return s.With(edits...) }
	return j
}

// choices returns a job for each of an action's choices that the members can make.
func (r *runner) choices(s *scenarios.Scenario, play scenarios.Play) ([]job, error) {
	var jobs []job
	for _, choice := range play.Action.(model.Chooser).Choices() {
		var paths [][]string
		var values []string
		for _, input := range choice.Inputs {
			paths, values = append(paths, slices.Concat(within(play.Step, "action"), input.Key)), append(values, input.Value)
		}
		jobs = append(jobs, edited(s, choice.Label, paths, values))
	}
	// Someone without the trait that a choice needs cannot make it.
	able := slices.DeleteFunc(slices.Clone(jobs), func(j job) bool { _, err := j.build(); return err != nil })
	if len(able) == 0 {
		able = jobs
	}
	if _, err := s.Build(); err == nil {
		return able, r.findGoal(append([]job{variant(s)}, able...))
	}
	return able, r.findGoal(able)
}
