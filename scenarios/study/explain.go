package study

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/sim/exact"
	"github.com/teamodds/teamodds/sim/narrate"
)

// ExplainOptions holds the own options of [ExplainQuestion].
type ExplainOptions struct {
	Until string `arg:"CHANCE" page:"Roll until" offers:"chances" hint:"just once" help:"try seeds until this CHANCE comes about"`
}

// A Story is one trial, told die by die. Its seed tells it again.
type Story struct {
	*Report
	Scenes []Scene
	// Value is how the goal came out: 1 or 0 for a chance, or else a number or sim.Absent.
	Value int
	// Tried counts the trials that were played to find it.
	Tried int
}

// A Scene is a heading, a roll, or what came of some rolls.
type Scene struct {
	Heading string
	// Who rolled Dice, For something, and the Faces came to Outcome.
	Who, For, Dice string
	Faces          []narrate.Face
	Outcome        string
	// Events lists the results that came about, and changes to carried state, by their names.
	Events []string
	// Sentences tells what came of the rolls, in players' words.
	Sentences []string
}

// maxLinesTried bounds the search for a rare trial, to some seconds.
const maxLinesTried = 30_000_000

// Once a fair sample of trials has shown how many there is time for, a search with too little hope is given up.
const (
	fairSample = 100
	leastHope  = 0.05
)

// ExplainQuestion plays one trial.
var ExplainQuestion = &Question[ExplainOptions, *Story]{
	About: About{
		Name:      "explain",
		Arguments: "SCENARIO",
		Summary:   "Tell one trial, die by die",
		Examples: `  teamodds explain controlled-immolation --seed 7
  teamodds explain controlled-immolation --until dramatic_failure`,
		Topic: Odds,
		Shared: []Option{
			sharedOption("seed"),
			leadingWith("goal", "the RESULT to lead with (default the headline chance)"),
		},
		Button: Button{Label: "Roll it once", Link: "roll", Rerolls: true},
	},
	Fit: fitExplain,
	Answer: func(ctx context.Context, s *scenarios.Scenario, opts Options, own ExplainOptions) (*Story, error) {
		opts.Method = Simulate
		opts.Goal = cmp.Or(own.Until, opts.Goal)
		return answer(ctx, s, opts, func(r *runner) (*Story, error) { return r.explain(s, own.Until != "") })
	},
}

// Explain asks [ExplainQuestion].
func Explain(ctx context.Context, s *scenarios.Scenario, opts Options, own ExplainOptions) (*Story, error) {
	return ExplainQuestion.Ask(ctx, s, opts, own)
}

// explain tells one trial. With untilGoal, it tries one seed after another until the goal comes about.
func (r *runner) explain(s *scenarios.Scenario, untilGoal bool) (*Story, error) {
	base, err := r.single(s)
	if err != nil {
		return nil, err
	}
	setup, err := base.Build()
	if err != nil {
		return nil, err
	}
	if err := r.findGoal([]job{variant(base)}); err != nil {
		return nil, err
	}
	sheet := setup.Sheet
	story := &Story{Report: r.report}
	chance := 1.0
	if untilGoal {
		chance, err = chanceAtMost(r.ctx, sheet, story.Goal)
		if err != nil {
			return nil, err
		}
	}
	narrator, err := narrate.New(&sheet.Plan)
	if err != nil {
		return nil, err
	}
	r.beginStage(&stage{doing: "Rolling until it comes about", things: "trials"})
	for lines := 0; lines < maxLinesTried; story.Seed++ {
		if err := r.ctx.Err(); err != nil {
			return nil, err
		}
		trial, err := narrator.Tell(story.Seed)
		if err != nil {
			return nil, err
		}
		lines += len(trial.Lines) + 1
		story.Tried++
		r.step()
		story.Value = trial.Value(story.Goal.Var)
		if !untilGoal || story.Value == 1 {
			story.Scenes = scenes(trial.Lines, worthTelling(sheet, base.Has("steps")))
			story.Results = []Result{{Trials: 1, Workings: sheet.Workings, Notes: sheet.Notes, Unused: setup.Unused}}
			return story, nil
		}
		if story.Tried == fairSample && chance*fairSample*maxLinesTried/float64(lines) < leastHope {
			const format = "%s is too rare to find by rolling: it comes about %s"
			return nil, fmt.Errorf(format, story.Goal.called(), onceIn(chance))
		}
	}
	const tooRare = "%s did not come about in %d trials; it is too rare to find, if it can happen at all"
	return nil, fmt.Errorf(tooRare, story.Goal.called(), story.Tried)
}

func onceIn(chance float64) string {
	if chance < 1e-9 {
		return "less than once in a billion trials"
	}
	return "once in " + roughCount(int64(math.Round(1/chance))) + " trials"
}

// chanceAtMost returns the goal's chance or, if that is not quick to solve, 1. One that cannot happen is an error.
func chanceAtMost(ctx context.Context, sheet *model.Sheet, goal Goal) (float64, error) {
	if goal.Measure {
		return 0, fmt.Errorf("%s is a measure; until needs a chance", goal.Name)
	}
	solved, err := exact.Solve(ctx, &sheet.Only(goal.Name).Plan, exact.Options{Sooner: 10})
	chance := 1.0
	if err == nil {
		chance = solved.Of(goal.Var).Chance(0).Value
	}
	if chance == 0 {
		return 0, fmt.Errorf("%s cannot happen in this scenario", goal.called())
	}
	return chance, nil
}
