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
	// Willpower is for all the steps that are planned, besides a Tactic's own risk.
	// Without it, everyone's effort stays as it is.
	Willpower *int   `range:"0..50" page:"Willpower to place" hint:"as is" help:"also choose who spends or risks up to N points in all"`
	Top       int    `range:"1..100" default:"10" help:"how many to rank"`
	Step      string `arg:"STEP" link:"plan" page:"Step" offers:"steps" hint:"all together" help:"in a mission, choose for this STEP alone"`
}

// A Ranking has the ways to go about an action or a mission as its results, best
// first. Each one's Difference is from the best.
type Ranking struct {
	*Report
	// Rows has, for each result, the plans that share its odds. The result is that of the first.
	Rows [][]Plan
	// Considered counts all the plans, ranked or not. If Complete is not set, there are others that were not tried.
	Considered int
	Complete   bool
	// Steps names the steps of a mission that were chosen for.
	Steps []string
	// AsWritten is the goal for the scenario as it stands, if that is playable.
	AsWritten *Figure
	// Beyond names the limits that keep the scenario as it stands out of the ranking.
	Beyond []string
}

// A Plan is a line-up for an action, or for each step that is chosen for.
type Plan struct {
	Label   string
	Params  []Param
	LineUps []LineUp
}

// A LineUp says who does what in an action or a step.
type LineUp struct {
	Step, Label string
	// Changed is set if the scenario has it otherwise.
	Changed bool
}

// Changes returns the line-ups that are not the scenario's own.
func (p Plan) Changes() []LineUp {
	return slices.DeleteFunc(slices.Clone(p.LineUps), func(l LineUp) bool { return !l.Changed })
}

// IsWritten reports whether the plan is the scenario's own.
func (p Plan) IsWritten() bool { return len(p.Changes()) == 0 }

// BestQuestion ranks the ways in which the group can go about the action.
var BestQuestion = &Question[BestOptions, *Ranking]{
	About: About{
		Name:      "best",
		Arguments: "SCENARIO",
		Summary:   "Rank the line-ups: who leads, who helps how, who stays out",
		Details: `Rank the ways in which the group can go about the action: who leads, who takes
which role and who stays out, who takes point, or who gets the Teamwork Points.
In a mission, all the steps are planned together.`,
		Examples: `  teamodds best eight-hunters
  teamodds best eight-hunters --willpower 3 --goal downed
  teamodds best nights-hunt --willpower 2 --write planned.yaml`,
		Topic:   Decisions,
		Runs:    30,
		Doing:   "Trying line-ups",
		Advises: true,
		Shared:  Deciding(),
		Button:  Button{Label: "Best line-up", Link: "best"},
	},
	Applies: func(s *scenarios.Scenario) error {
		if plays, err := s.Plays(); err == nil && !slices.ContainsFunc(plays, hasChoice) {
			return fmt.Errorf("%w; try worth or solve", errNoChoice)
		}
		return nil
	},
	Suits: suitsBest,
	Fit:   fitBest,
	Answer: func(ctx context.Context, s *scenarios.Scenario, opts Options, own BestOptions) (*Ranking, error) {
		return answer(ctx, s, opts, func(r *runner) (*Ranking, error) { return r.best(s, own) })
	},
}

var errNoChoice = errors.New("this scenario leaves no choice of who does what")

// Best asks [BestQuestion].
func Best(ctx context.Context, s *scenarios.Scenario, opts Options, own BestOptions) (*Ranking, error) {
	return BestQuestion.Ask(ctx, s, opts, own)
}

func hasChoice(play scenarios.Play) bool {
	_, searches := play.Action.(model.Searcher)
	_, chooses := play.Action.(model.Chooser)
	return searches || chooses
}

// hasReserve reports whether any of a scenario's plays has Willpower to place.
func hasReserve(s *scenarios.Scenario, plays []scenarios.Play) bool {
	return slices.ContainsFunc(plays, func(play scenarios.Play) bool {
		_, searches := play.Action.(model.Searcher)
		return searches && !gameOf(s, play).NoReserve
	})
}

func (r *runner) best(s *scenarios.Scenario, own BestOptions) (*Ranking, error) {
	base, err := r.single(s)
	if err != nil {
		return nil, err
	}
	if err := r.vetGoal(base); err != nil {
		return nil, err
	}
	p, err := newPlanner(r, base, own)
	if err != nil {
		return nil, err
	}
	ranking := &Ranking{Report: r.report}
	for _, d := range p.decisions {
		if d.Step != "" {
			ranking.Steps = append(ranking.Steps, d.Step)
		}
	}
	// This comes first, so that a scenario too large to solve is found out before the search.
	if p.unplayable == nil {
		if err := p.runWritten(); err != nil {
			return nil, err
		}
		ranking.AsWritten = r.report.Goal.of(&p.writtenResult)
		ranking.Beyond = p.beyond()
	}
	found, err := p.search()
	if err != nil {
		return nil, err
	}
	ranking.Considered = found.considered
	ranking.Complete = found.complete
	rows, err := p.rows(found.plans)
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		if err := unplayableInFull(row.result); err != nil {
			return nil, err
		}
		plans := p.describe(row.plans)
		row.result.Label = plans[0].Label
		row.result.Params = plans[0].Params
		ranking.Rows = append(ranking.Rows, plans)
		ranking.Results = append(ranking.Results, row.result)
	}
	ranking.Goal.compareWithFirst(ranking.Results)
	ranking.Advised, err = p.job(rows[0].plans[0]).scenario()
	return ranking, err
}

// runWritten finds the result of the scenario as it is written.
func (p *planner) runWritten() error {
	// usualPlans is about how many a search tries, at the least, where several steps are planned.
	const usualPlans = 60
	// A simulated search takes about as long as so many runs in full.
	inFull := 8
	if len(p.decisions) == 1 {
		inFull = 3*trialsPerRound + p.Top
	}
	written := variant(p.base).builtOnce()
	p.fitTrials(written, inFull)
	if len(p.decisions) > 1 {
		if err := p.pilot(written, usualPlans); err != nil {
			return err
		}
	}
	// A group far over the limit takes much longer than any of its line-ups.
	results, err := p.run([]job{written}, pass{patient: p.decisions[0].Step == ""})
	p.writtenResult = results[0]
	return err
}
