package study

import (
	"context"
	"fmt"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/exact"
	"github.com/teamodds/teamodds/sim/narrate"
)

// A Story is one trial, told die by die. The report's seed tells it again.
type Story struct {
	Scenes []Scene
	// Goal is how the report's goal came out: 1 or 0 for a chance, or else a number or sim.Absent.
	Goal int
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
	// Events lists the results that came about, and changes to carried state.
	Events []string
}

// maxLinesTried bounds the search for a rare trial, to some seconds.
const maxLinesTried = 30_000_000

// Explain plays one trial. If until names a chance, it tries one seed after
// another until that comes about.
func Explain(ctx context.Context, s *scenarios.Scenario, opts Options, until string) (*Report, error) {
	if opts.Method = Simulate; until != "" {
		opts.Goal = until
	}
	return answer(ctx, s, opts, func(r *runner) error {
		base, err := r.single(s)
		if err != nil {
			return err
		}
		setup, err := base.Build()
		if err != nil {
			return err
		}
		if err := r.findGoal([]job{variant(base)}); err != nil {
			return err
		}
		sheet, goal := setup.Sheet, r.report.Goal
		if until != "" {
			if err := checkPossible(ctx, sheet, goal); err != nil {
				return err
			}
		}
		narrator, err := narrate.New(&sheet.Plan)
		if err != nil {
			return err
		}
		for tried, lines := 1, 0; lines < maxLinesTried && ctx.Err() == nil; tried, r.report.Seed = tried+1, r.report.Seed+1 {
			story, err := narrator.Tell(r.report.Seed)
			if err != nil {
				return err
			}
			if lines += len(story.Lines) + 1; until == "" || story.Value(goal.Var) == 1 {
				r.report.Story = &Story{Scenes: scenes(sheet, story, base.Has("steps")), Goal: story.Value(goal.Var), Tried: tried}
				r.report.Results = []Result{{Trials: 1, Workings: sheet.Workings, Notes: sheet.Notes, Unused: setup.Unused}}
				return nil
			}
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		return fmt.Errorf("%s did not come about in %d trials; it is too rare to find, if it can happen at all", goal.Name, r.report.Seed-*r.Seed)
	})
}

func checkPossible(ctx context.Context, sheet *model.Sheet, goal Goal) error {
	if goal.Measure {
		return fmt.Errorf("%s is a measure; until needs a chance", goal.Name)
	}
	if solved, err := exact.Solve(ctx, &sheet.Only(goal.Name).Plan, exact.Options{Sooner: 10}); err == nil && solved.Of(goal.Var).Chance(0).Value == 0 {
		return fmt.Errorf("%s cannot happen in this scenario", goal.Name)
	}
	return nil
}

func scenes(sheet *model.Sheet, story *narrate.Story, mission bool) []Scene {
	told := map[sim.Var]model.Result{}
	for _, r := range sheet.Results {
		if r.Series == "" && r.Role != model.Total && (r.Role != model.Progress || r.Key == "failed") {
			told[r.Var] = r
		}
	}
	for _, c := range sheet.Carried() {
		if c.Label != "" && (mission || c.Told) {
			told[c.Var] = model.Result{Name: c.Name(), Measure: !c.Flag, Role: model.Left}
		}
	}
	var scenes []Scene
	for _, line := range story.Lines {
		switch {
		case line.Heading != "" && line.Rounds > 1:
			scenes = append(scenes, Scene{Heading: fmt.Sprintf("%s, %d of at most %d", line.Heading, line.Round, line.Rounds)})
		case line.Heading != "":
			scenes = append(scenes, Scene{Heading: line.Heading})
		case line.Roll.Dice != nil:
			scenes = append(scenes, Scene{Who: line.Roll.Who, For: line.Roll.For, Dice: line.Roll.Dice.Name(), Faces: line.Faces, Outcome: line.Outcome})
		default:
			event := describe(told[line.Var], line)
			if last := len(scenes) - 1; event != "" && last >= 0 && scenes[last].Events != nil {
				scenes[last].Events = append(scenes[last].Events, event)
			} else if event != "" {
				scenes = append(scenes, Scene{Events: []string{event}})
			}
		}
	}
	return scenes
}

// describe puts a change into words, if it is worth telling.
func describe(r model.Result, line narrate.Line) string {
	switch {
	case r.Name == "" || line.To == sim.Absent || line.To == line.From:
		return ""
	case !r.Measure && line.To == 0:
		return ""
	case !r.Measure:
		return r.Name
	case r.Role == model.Left:
		return r.Name + " " + model.Number(line.From) + " → " + model.Number(line.To)
	}
	return r.Name + " = " + model.Number(line.To)
}
