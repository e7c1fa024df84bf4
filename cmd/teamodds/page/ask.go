package page

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strconv"

	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

// Limits that keep the page quick.
const (
	maxTrials = 100_000
	maxCells  = 2000
)

// An ask is the question put to the scenario, with its inputs as they were typed.
type ask struct {
	// Question is odds, vary, best, solve, limits, worth or roll.
	Question  string `json:"question"`
	Goal      string `json:"goal"`
	Path      string `json:"path"`
	Target    string `json:"target"`
	Willpower string `json:"willpower"`
	Band      string `json:"band"`
	Seed      string `json:"seed"`
}

const usualTarget = "65%"

func (a ask) answer(ctx context.Context, s *scenarios.Scenario) (*study.Report, error) {
	if sweep, err := s.Sweep(); err != nil {
		return nil, err
	} else if sweep.Cells() > maxCells {
		return nil, fmt.Errorf("the page sweeps at most %d cells; download the YAML and run it on the command line", maxCells)
	}
	opts := study.Options{Hurry: true, Trials: min(int64(s.Header().Trials), maxTrials), Goal: a.Goal}
	switch a.Question {
	case "vary":
		varied, err := study.Vary(s, a.Path)
		if err != nil {
			return nil, err
		}
		return study.Run(ctx, varied, opts)
	case "best":
		var best study.BestOptions
		if a.Willpower != "" {
			points, err := scenarios.ParseWhole(a.Willpower)
			if best.Willpower = &points; err != nil || points < 0 {
				return nil, fmt.Errorf("the Willpower to place must be a whole number, not %q", a.Willpower)
			}
		}
		return study.Best(ctx, s, opts, best)
	case "solve":
		target, err := scenarios.ParseNumber(cmp.Or(a.Target, usualTarget))
		if err != nil {
			return nil, fmt.Errorf("the target %q %w", a.Target, err)
		}
		return study.Solve(ctx, s, opts, study.SolveOptions{Path: a.Path, Target: target})
	case "limits":
		band, err := study.ParseBand(a.Band)
		if err != nil && a.Band != "" {
			return nil, err
		}
		return study.FindLimits(ctx, s, opts, study.LimitsOptions{Band: band})
	case "worth":
		return study.Worth(ctx, s, opts)
	case "roll":
		if seed, err := strconv.ParseUint(a.Seed, 10, 53); err == nil {
			opts.Seed = &seed
		}
		return study.Explain(ctx, s, opts, "")
	}
	return study.Run(ctx, s, opts)
}

// command is the command line that gives the same report.
func (a ask) command(r *study.Report) string {
	name := cmp.Or(map[string]string{"best": "best", "solve": "solve", "limits": "limits", "worth": "worth", "roll": "explain"}[a.Question], "run")
	line := "teamodds " + name
	flag := func(name, value string) {
		if value != "" {
			line += " --" + name + "=" + strconv.Quote(value)
		}
	}
	flag(map[bool]string{true: "show", false: "goal"}[name == "run"], a.Goal)
	switch name {
	case "best":
		flag("willpower", a.Willpower)
	case "solve":
		flag("for", r.Solution.Path)
		flag("target", cmp.Or(a.Target, usualTarget))
	case "limits":
		flag("band", a.Band)
	case "explain":
		return line + " --seed=" + strconv.FormatUint(r.Seed, 10)
	}
	if line += " --method=" + string(r.Method); r.Method == study.Simulate {
		line += " --trials=" + strconv.FormatInt(r.Trials, 10)
	}
	return line
}

func write(w io.Writer, format string, r *study.Report, opts report.Options) error {
	switch format {
	case "csv":
		return report.Write(w, format, []*study.Report{r}, opts)
	case "html":
		return report.HTML(w, []*study.Report{r}, opts)
	}
	return report.Plot(w, format, r, opts)
}
