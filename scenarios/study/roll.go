package study

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/teamodds/teamodds/scenarios"
)

// RollQuestion asks for the odds of plain dice, such as [scenarios.Format.Roll] gives.
// Its report has a result for each roll, whose one figure is a total or a chance.
var RollQuestion = &Question[NoOptions, *Report]{
	About: About{
		Name:      "roll",
		Arguments: "ROLL...",
		Summary:   "Show the odds of dice notation, with no file",
		Details: `Show the odds of a roll in dice notation, and how it was read. Several rolls are
set side by side. Put each in quotes, since a shell takes <, > and ! for itself.`,
		Examples: `  teamodds roll '4d6dl1'
  teamodds roll '3d6<=12' '1d20+5>=15'
  teamodds roll '4d6dl1' '3d6' '2d6+6' --plot scores.png`,
		Topic:  Odds,
		Takes:  Rolls,
		Shared: Computing(Auto),
	},
	Applies: func(s *scenarios.Scenario) error {
		if !s.Written().Get("action").Has("roll") || s.Has("group") || s.Has("outcomes") {
			return errors.New("roll takes plain dice; use run for a scenario")
		}
		return nil
	},
	AnswerTogether: roll,
}

func roll(ctx context.Context, all []*scenarios.Scenario, opts Options, _ NoOptions) (*Report, error) {
	if len(all) > maxCompared {
		return nil, fmt.Errorf("roll takes at most %d rolls", maxCompared)
	}
	return answer(ctx, all[0], opts, func(r *runner) (*Report, error) {
		var jobs []job
		var sources []string
		for i, s := range all {
			j := variant(s).builtOnce()
			j.label = s.Name
			j.params = []Param{{"roll", s.Name}}
			j.stream = uint64(i)
			// A roll that is refused is an error, and not a cell that is left empty.
			if _, err := j.build(); err != nil {
				return nil, err
			}
			source, err := s.YAML()
			if err != nil {
				return nil, err
			}
			jobs = append(jobs, j)
			sources = append(sources, source)
		}
		r.report.Source = strings.Join(sources, "---\n")
		if len(all) > 1 {
			r.report.Name = "rolls"
			r.report.Title = "Rolls side by side"
		}
		if err := r.findGoal(jobs); err != nil {
			return nil, err
		}
		var err error
		r.report.Results, err = r.run(jobs, pass{things: "rolls"})
		if err != nil {
			return nil, err
		}
		return r.report, nil
	})
}
