package main

import (
	"math/rand/v2"
	"testing"

	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/scenarios"
)

func asking(q report.Question, name, yaml string) workload {
	return workload{name: name, yaml: yaml, question: q}
}

// within returns the workload with a goal. 0 megabytes is none for memory.
func (w workload) within(seconds, megabytes float64) workload {
	w.seconds = seconds
	w.megabytes = megabytes
	return w
}

func (w workload) reportGoal(b *testing.B) {
	if w.seconds > 0 {
		b.ReportMetric(w.seconds, "goal-s")
	}
	if w.megabytes > 0 {
		b.ReportMetric(w.megabytes, "goal-MB")
	}
}

// usualGoals lists workloads that have a stated goal, and are quick enough for the short pass.
func usualGoals(seed uint64) []workload {
	r := rand.New(rand.NewPCG(seed, 3))
	eight := cellYAML(r, 8)
	buying := chronicleYAML(5, 20, "buy_integrity: yes")
	tactic := contest{lead: 6, helpers: []int{4, 4}, opponent: 8}.yaml("type: hunter.tactic, tactic: corral", "")
	allTactics := asking(report.Limits, "all-tactics", tactic).with("all-tactics", "true")
	cells := allTactics.with("cells", "200")
	cells.name += "-200-cells"
	return []workload{
		asking(report.Odds, "default-run", reference.yaml("type: hunter.teamwork", "")).within(0.05, 30),
		asking(report.Odds, "fireball-12", fireballYAML(r, 12)).within(1, 100),
		asking(report.Odds, "chronicle-5x20", chronicleYAML(5, 20, "")).with("trials", million).within(1, 200),
		asking(report.Odds, "chronicle-5x20-buying", buying).with("trials", million),
		asking(report.Odds, "shared-events-16", sharedEventsYAML(16)).with("trials", "100000").within(2, 300),
		asking(report.Odds, "shared-events-30", sharedEventsYAML(30)).with("trials", "100000").within(2, 300),
		asking(report.Odds, "fight-then-tactic", woundedTacticYAML).within(2, 300),
		asking(report.Odds, "mission-10", missionYAML(10)).with("trials", million).within(1, 200),
		asking(report.Odds, "sweep-1000-exact", sweepYAML(10)).with("method", "exact").within(0.5, 0),
		asking(report.Ranking, "best-8", eight).within(1, 0),
		asking(report.Ranking, "best-8-willpower-3", eight).with("willpower", "3").within(5, 0),
		asking(report.Overview, "sheet-6", wholeCellYAML(r, 6)).within(1, 0),
		allTactics.within(2, 0),
		cells.within(5, 0),
	}
}

const million = "1000000"

// largeGoals lists the rest, and some that show how the usual ones scale.
func largeGoals(seed uint64) []workload {
	r := rand.New(rand.NewPCG(seed, 20))
	risky := riskyMissionYAML(10)
	twenty := cellYAML(r, 20)
	sheets := wholeCellYAML(r, 20)
	night := asking(report.Ranking, "best-night-willpower-4", nightYAML(r)).with("willpower", "4")
	burn := night.with("step", "burn")
	burn.name += "-one-step"
	return []workload{
		asking(report.Odds, "default-run/x10", reference.yaml("type: hunter.teamwork", "")).with("trials", "20000000"),
		asking(report.Odds, "chronicle-5x20/x10", chronicleYAML(5, 200, "")).with("trials", million),
		asking(report.Odds, "mission-10/x10", missionYAML(100)).with("trials", million),
		asking(report.Odds, "sweep-1000-exact/x10", sweepYAML(100)).with("method", "exact"),
		asking(report.Odds, "sweep-1000", sweepYAML(10)).with("method", "simulate").within(10, 0),
		asking(report.Sensitivity, "worth-10-steps", risky).within(2, 300),
		asking(report.Ranking, "best-10-steps", risky).within(2, 300),
		asking(report.Solution, "solve-10-steps", risky).with("target", "50%").within(2, 300),
		night.within(2, 300),
		burn.within(2, 300),
		asking(report.Ranking, "best-20", twenty).within(2, 300),
		asking(report.Ranking, "best-50", crowdYAML(50)).within(2, 300),
		asking(report.Overview, "sheet-20", sheets).within(2, 300),
	}
}

func BenchmarkGoal(b *testing.B) {
	begin(b)
	goals := usualGoals(*seed)
	if !testing.Short() {
		goals = append(goals, largeGoals(*seed)...)
	}
	p := newProduct(b)
	for _, w := range goals {
		p.measure(b, w)
	}
}

// BenchmarkExample runs each built-in example as it is.
func BenchmarkExample(b *testing.B) {
	begin(b)
	p := newProduct(b)
	names := scenarios.Examples()
	if testing.Short() {
		names = names[:5]
	}
	for _, name := range names {
		text, _ := scenarios.Example(name)
		p.measure(b, asking(report.Odds, name, string(text)))
	}
}
