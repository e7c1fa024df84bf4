package study

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// BestOptions holds the own options of [BestQuestion].
type BestOptions struct {
	// Willpower is besides a Tactic's own risk. Without it, everyone's effort stays as it is.
	Willpower *int   `range:"0..50" page:"Willpower to place" hint:"as is" help:"also choose who spends or risks up to N points"`
	Top       int    `range:"1..100" default:"10" help:"how many to rank"`
	Step      string `arg:"STEP" help:"in a mission, the STEP to choose for"`
}

// A Ranking has the ways to go about an action as its results, best first. Each
// one's Difference is from the best.
type Ranking struct {
	*Report
	// Considered counts all the ways, ranked or not.
	Considered int
	// Step is the step of a mission that was chosen for: by default, the first that has a choice.
	Step string
	// AsWritten is the goal for the scenario as it stands, if that is playable.
	AsWritten *Figure
}

// BestQuestion ranks the ways in which the group can go about the action.
var BestQuestion = &Question[BestOptions, *Ranking]{
	About: About{
		Name:      "best",
		Arguments: "SCENARIO",
		Summary:   "Rank the line-ups: who leads, who helps how, who stays out",
		Details: `Rank the ways in which the group can go about the action: who leads, who takes
which role and who stays out, who takes point, or who gets the Teamwork Points.`,
		Examples: `  teamodds best eight-hunters
  teamodds best eight-hunters --willpower 3 --goal downed`,
		Topic:  Decisions,
		Shared: Deciding(),
		Button: Button{Label: "Best line-up", Link: "best"},
	},
	Applies: func(s *scenarios.Scenario) error {
		if plays, err := s.Plays(); err == nil && !slices.ContainsFunc(plays, hasChoice) {
			return errNoChoice
		}
		return nil
	},
	Answer: func(ctx context.Context, s *scenarios.Scenario, opts Options, own BestOptions) (*Ranking, error) {
		return answer(ctx, s, opts, func(r *runner) (*Ranking, error) { return r.best(s, own) })
	},
}

var errNoChoice = errors.New("this scenario leaves no choice of who does what; try worth or solve")

// Best asks [BestQuestion].
func Best(ctx context.Context, s *scenarios.Scenario, opts Options, own BestOptions) (*Ranking, error) {
	return BestQuestion.Ask(ctx, s, opts, own)
}

func (r *runner) best(s *scenarios.Scenario, own BestOptions) (*Ranking, error) {
	base, err := r.single(s)
	if err != nil {
		return nil, err
	}
	play, err := playToChoose(base, own.Step)
	if err != nil {
		return nil, err
	}
	ranking := &Ranking{Report: r.report, Step: play.Step}
	var jobs []job
	if searcher, ok := play.Action.(model.Searcher); ok {
		jobs, ranking.Considered, err = r.shortlist(base, play.Step, searcher, own)
	} else if own.Willpower != nil {
		err = fmt.Errorf("%s has no Willpower to place", play.Type)
	} else {
		jobs, err = r.choices(base, play)
		ranking.Considered = len(jobs)
	}
	if err != nil {
		return nil, err
	}
	ranking.Results, err = r.rank(jobs, own.Top)
	if err != nil {
		return nil, err
	}
	// A scenario need not be playable before its roles are given out.
	if _, err := base.Build(); err == nil {
		written, err := r.run([]job{variant(base)}, pass{only: []string{ranking.Goal.Name}})
		if err != nil {
			return nil, err
		}
		ranking.AsWritten = ranking.Goal.of(&written[0])
	}
	return ranking, nil
}

// rank returns the results of the top jobs, best first.
func (r *runner) rank(jobs []job, top int) ([]Result, error) {
	places, _, err := r.pick(jobs, r.report.Goal.Merit, top)
	if err != nil {
		return nil, err
	}
	results, err := r.run(chosen(jobs, places), pass{stream: freshStream})
	r.report.Goal.compareWithFirst(results)
	return results, err
}

func hasChoice(play scenarios.Play) bool {
	_, searches := play.Action.(model.Searcher)
	_, chooses := play.Action.(model.Chooser)
	return searches || chooses
}

func playToChoose(s *scenarios.Scenario, step string) (scenarios.Play, error) {
	plays, err := s.Plays()
	if err != nil {
		return scenarios.Play{}, err
	}
	var names []string
	for _, play := range plays {
		if !hasChoice(play) {
			continue
		}
		if step == "" || model.Fold(step) == model.Fold(play.Step) {
			return play, nil
		}
		names = append(names, play.Step)
	}
	if step == "" {
		return scenarios.Play{}, errNoChoice
	}
	suggestion := model.Suggest(step, names)
	return scenarios.Play{}, fmt.Errorf("there is no step %q with a line-up to choose%s", step, suggestion)
}

// choices returns a job for each of an action's choices that the members can make.
func (r *runner) choices(s *scenarios.Scenario, play scenarios.Play) ([]job, error) {
	jobs := choiceJobs(s, play.Step, play.Action.(model.Chooser).Choices())
	// Someone without the trait that a choice needs cannot make it.
	able := slices.DeleteFunc(slices.Clone(jobs), func(j job) bool {
		_, err := j.build()
		return err != nil
	})
	if len(able) == 0 {
		able = jobs
	}
	if _, err := s.Build(); err == nil {
		return able, r.findGoal(append([]job{variant(s)}, able...))
	}
	return able, r.findGoal(able)
}
