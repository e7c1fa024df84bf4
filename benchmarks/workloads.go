package main

import (
	"context"
	"math/rand/v2"
	"strconv"

	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

// A workload is one question about one scenario, as each interface would ask it.
type workload struct {
	name, yaml string
	// goal is the time and memory that the command should keep under, if any.
	goal string
	// args is the command and its flags.
	args    []string
	library func(context.Context, *scenarios.Scenario) (*study.Report, error)
	// page is the page's question, if it has one like this.
	page  map[string]string
	large bool
}

func run(name, yaml, goal string, opts study.Options) workload {
	w := workload{name: name, yaml: yaml, goal: goal, args: []string{"run"}, page: map[string]string{}}
	if opts.Trials > 0 {
		w.args, w.page = append(w.args, "--trials", strconv.FormatInt(opts.Trials, 10)), nil
	}
	if opts.Method == study.Exact {
		w.args = append(w.args, "--method", "exact")
	} else {
		opts.Method = study.Simulate
	}
	w.library = func(ctx context.Context, s *scenarios.Scenario) (*study.Report, error) {
		return study.Run(ctx, s, opts)
	}
	return w
}

func (w workload) enlarged() workload {
	w.name, w.large = w.name+"/x10", true
	return w
}

func best(name, yaml, goal string, willpower *int) workload {
	w := workload{name: name, yaml: yaml, goal: goal, args: []string{"best"}, page: map[string]string{"question": "best"}}
	if willpower != nil {
		w.args, w.page["willpower"] = append(w.args, "--willpower", strconv.Itoa(*willpower)), strconv.Itoa(*willpower)
	}
	w.library = func(ctx context.Context, s *scenarios.Scenario) (*study.Report, error) {
		return study.Best(ctx, s, study.Options{}, study.BestOptions{Willpower: willpower})
	}
	return w
}

// goals lists the workloads that have a stated goal, and those that show how they scale.
func goals(seed uint64) []workload {
	r, million := rand.New(rand.NewPCG(seed, 3)), study.Options{Trials: 1_000_000}
	eight, tactic := cellYAML(r, 8), contest{lead: 6, helpers: []int{4, 4}, opponent: 8}.yaml("type: hunter.tactic, tactic: corral", "")

	return []workload{
		run("default-run", reference.yaml("type: hunter.teamwork", ""), "50 ms, 30 MB", study.Options{}),
		run("default-run", reference.yaml("type: hunter.teamwork", ""), "", study.Options{Trials: 20_000_000}).enlarged(),
		run("fireball-12", fireballYAML(r, 12), "1 s, 100 MB", study.Options{}),
		run("chronicle-5x20", chronicleYAML(5, 20, ""), "1 s, 200 MB", million),
		run("chronicle-5x20", chronicleYAML(5, 200, ""), "", million).enlarged(),
		run("chronicle-5x20-buying", chronicleYAML(5, 20, "buy_integrity: yes"), "", million),
		run("mission-10", missionYAML(10), "1 s, 200 MB", million),
		run("mission-10", missionYAML(100), "", million).enlarged(),
		run("sweep-1000-exact", sweepYAML(10), "0.5 s", study.Options{Method: study.Exact}),
		run("sweep-1000-exact", sweepYAML(100), "", study.Options{Method: study.Exact}).enlarged(),
		{name: "sweep-1000", yaml: sweepYAML(10), goal: "10 s", args: []string{"run"}, large: true},
		best("best-8", eight, "1 s", nil),
		best("best-8-willpower-3", eight, "5 s", new(3)),
		{name: "all-tactics", yaml: tactic, goal: "2 s", args: []string{"limits", "--all-tactics"},
			library: func(ctx context.Context, s *scenarios.Scenario) (*study.Report, error) {
				return study.FindLimits(ctx, s, study.Options{}, study.LimitsOptions{AllTactics: true})
			}},
	}
}

// commands lists every other command, on a drawn cell of 3 and of 30.
func commands(seed uint64) []workload {
	r := rand.New(rand.NewPCG(seed, 4))
	var all []workload
	for _, helpers := range []int{2, 29} {
		yaml := drawContest(r, helpers).yaml("type: hunter.teamwork", "") + "expect: {success: 0..1}\n"
		ask := func(question string, library func(context.Context, *scenarios.Scenario) (*study.Report, error), args ...string) {
			w := workload{name: args[0], yaml: yaml, args: args, library: library}
			if question != "" {
				w.page = map[string]string{"question": question}
			}
			if helpers > 2 {
				w = w.enlarged()
			}
			all = append(all, w)
		}
		var opts study.Options
		ask("limits", func(ctx context.Context, s *scenarios.Scenario) (*study.Report, error) {
			return study.FindLimits(ctx, s, opts, study.LimitsOptions{})
		}, "limits")
		ask("best", best("", "", "", nil).library, "best")
		ask("solve", func(ctx context.Context, s *scenarios.Scenario) (*study.Report, error) {
			return study.Solve(ctx, s, opts, study.SolveOptions{Target: scenarios.Number{Value: 0.65}})
		}, "solve", "--target", "65%")
		ask("worth", func(ctx context.Context, s *scenarios.Scenario) (*study.Report, error) {
			return study.Worth(ctx, s, opts)
		}, "worth")
		ask("", func(ctx context.Context, s *scenarios.Scenario) (*study.Report, error) {
			variant, err := s.With(scenarios.Put("opponent", "rules", "ties"))
			if err != nil {
				return nil, err
			}
			return study.Compare(ctx, []*scenarios.Scenario{s, variant}, opts)
		}, "compare", "--variant", "rules.ties=opponent")
		ask("roll", func(ctx context.Context, s *scenarios.Scenario) (*study.Report, error) {
			return study.Explain(ctx, s, opts, "")
		}, "explain")
		ask("", func(ctx context.Context, s *scenarios.Scenario) (*study.Report, error) {
			return study.Verify(ctx, s, opts)
		}, "check")
	}
	return all
}

// examples lists every example, and so every action, as it is and enlarged.
func examples(seed uint64) ([]workload, error) {
	r := rand.New(rand.NewPCG(seed, 5))
	var all []workload
	for _, e := range scenarios.Catalog() {
		text, _ := scenarios.Example(e.Name)
		s, err := scenarios.Parse(e.Name, text, "")
		if err != nil {
			return nil, err
		}
		large, err := enlarged(r, s)
		if err != nil {
			return nil, err
		}
		all = append(all, run(e.Name, string(text), "", study.Options{}), run(e.Name, large, "", study.Options{}).enlarged())
	}
	return all, nil
}
