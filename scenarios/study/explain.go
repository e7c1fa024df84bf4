package study

import (
	"cmp"
	"context"

	"github.com/teamodds/teamodds/scenarios"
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
	passedOver := 0
	if untilGoal {
		passedOver, err = seedSearch{runner: r, sheet: sheet.Only(story.Goal.Name), goal: story.Goal}.find()
		if err != nil {
			return nil, err
		}
	}
	narrator, err := narrate.New(&sheet.Plan)
	if err != nil {
		return nil, err
	}
	story.Seed += uint64(passedOver)
	story.Tried = passedOver + 1
	trial, err := narrator.Tell(story.Seed)
	if err != nil {
		return nil, setup.Locate(err)
	}
	story.Value = trial.Value(story.Goal.Var)
	story.Scenes = scenes(trial.Lines, worthTelling(sheet, base.Has("steps")))
	story.Results = []Result{{Trials: 1, Workings: sheet.Workings, Notes: sheet.Notes, Unused: setup.Unused}}
	return story, nil
}
