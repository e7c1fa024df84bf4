package main

import (
	"math/rand/v2"
	"slices"

	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/report/page"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

// A workload is one question about one scenario. How each interface asks it comes from the question's declaration.
type workload struct {
	name, yaml string
	// goal is the time and memory that the command should keep under, if any.
	goal     string
	question report.Question
	values   []study.Value
	large    bool
	// commandOnly spares the other interfaces a workload that is very long.
	commandOnly bool
}

func run(name, yaml, goal string) workload {
	return workload{name: name, yaml: yaml, goal: goal, question: report.Odds}
}

// with returns the workload with an option given.
func (w workload) with(name, text string) workload {
	w.values = append(slices.Clip(w.values), study.Value{Name: name, Text: text})
	return w
}

func (w workload) enlarged() workload {
	w.name += "/x10"
	w.large = true
	return w
}

// args is the command and its flags.
func (w workload) args() []string {
	args := []string{w.question.Describe().Name}
	for _, v := range w.values {
		args = append(args, "--"+v.Name+"="+v.Text)
	}
	return args
}

// ask is the page's question, or nil if it has none like this.
func (w workload) ask() page.Ask {
	button := w.question.Describe().Button
	if button.Label == "" || w.commandOnly {
		return nil
	}
	ask := page.Ask{"question": button.Link}
	for _, v := range w.values {
		option, _ := study.FindOption(w.question.Options(), v.Name)
		switch {
		case option.Label != "":
			ask[option.Link] = v.Text
		case v.Text != string(study.Exact): // the page solves exactly of its own accord
			return nil
		}
	}
	return ask
}

// goals lists the workloads that have a stated goal, and those that show how they scale.
func goals(seed uint64) []workload {
	const million = "1000000"
	r := rand.New(rand.NewPCG(seed, 3))
	large := rand.New(rand.NewPCG(seed, 20))
	eight := cellYAML(r, 8)
	risky := riskyMissionYAML(10)
	tactic := contest{lead: 6, helpers: []int{4, 4}, opponent: 8}.yaml("type: hunter.tactic, tactic: corral", "")
	teamwork := reference.yaml("type: hunter.teamwork", "")
	return []workload{
		run("default-run", teamwork, "50 ms, 30 MB"),
		run("default-run", teamwork, "").with("trials", "20000000").enlarged(),
		run("fireball-12", fireballYAML(r, 12), "1 s, 100 MB"),
		run("chronicle-5x20", chronicleYAML(5, 20, ""), "1 s, 200 MB").with("trials", million),
		run("chronicle-5x20", chronicleYAML(5, 200, ""), "").with("trials", million).enlarged(),
		run("chronicle-5x20-buying", chronicleYAML(5, 20, "buy_integrity: yes"), "").with("trials", million),
		run("shared-events-16", sharedEventsYAML(16), "2 s, 300 MB").with("trials", "100000"),
		run("shared-events-30", sharedEventsYAML(30), "2 s, 300 MB").with("trials", "100000"),
		run("fight-then-tactic", woundedTacticYAML, "2 s, 300 MB"),
		run("mission-10", missionYAML(10), "1 s, 200 MB").with("trials", million),
		run("mission-10", missionYAML(100), "").with("trials", million).enlarged(),
		{name: "worth-10-steps", yaml: risky, goal: "2 s, 300 MB", question: report.Sensitivity, large: true},
		workload{name: "solve-10-steps", yaml: risky, goal: "2 s, 300 MB", question: report.Solution}.
			with("target", "50%"),
		run("sweep-1000-exact", sweepYAML(10), "0.5 s").with("method", "exact"),
		run("sweep-1000-exact", sweepYAML(100), "").with("method", "exact").enlarged(),
		{name: "sweep-1000", yaml: sweepYAML(10), goal: "10 s", question: report.Odds, large: true, commandOnly: true},
		{name: "best-8", yaml: eight, goal: "1 s", question: report.Ranking},
		workload{name: "best-8-willpower-3", yaml: eight, goal: "5 s", question: report.Ranking}.with("willpower", "3"),
		{name: "best-20", yaml: cellYAML(large, 20), goal: "2 s, 300 MB", question: report.Ranking, large: true},
		{name: "best-50", yaml: crowdYAML(50), goal: "2 s, 300 MB", question: report.Ranking, large: true},
		{name: "sheet-20", yaml: wholeCellYAML(large, 20), goal: "2 s, 300 MB", question: report.Overview, large: true},
		{name: "sheet-6", yaml: wholeCellYAML(r, 6), goal: "1 s", question: report.Overview},
		workload{name: "all-tactics", yaml: tactic, goal: "2 s", question: report.Limits}.with("all-tactics", "true"),
		workload{name: "all-tactics-200-cells", yaml: tactic, goal: "5 s", question: report.Limits}.
			with("all-tactics", "true").with("cells", "200"),
	}
}

// commands lists the command of every question about a group, with its typical options, on a drawn cell of 3 and of 30.
func commands(seed uint64) []workload {
	r := rand.New(rand.NewPCG(seed, 4))
	var all []workload
	for _, helpers := range []int{2, 29} {
		yaml := drawContest(r, helpers).yaml("type: hunter.teamwork", "") + "expect: {success: 0..1}\n"
		for _, q := range report.Questions() {
			if q.Describe().PageOnly || q.Describe().Takes == study.Rolls {
				continue
			}
			w := workload{name: q.Describe().Name, yaml: yaml, question: q}
			for _, option := range q.Options() {
				if option.Typical != "" {
					w = w.with(option.Name, option.Typical)
				}
			}
			if helpers > 2 {
				w = w.enlarged()
			}
			all = append(all, w)
		}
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
		all = append(all, run(e.Name, string(text), ""), run(e.Name, large, "").enlarged())
	}
	return all, nil
}
