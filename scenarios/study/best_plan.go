package study

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// A plan has a candidate for each of a planner's decisions.
type plan []*candidate

func (pl plan) with(decision int, c *candidate) plan {
	other := slices.Clone(pl)
	other[decision] = c
	return other
}

func (pl plan) key() string {
	var key strings.Builder
	for _, c := range pl {
		key.WriteString(c.key + "\x00")
	}
	return key.String()
}

func (pl plan) cost() int {
	cost := 0
	for _, c := range pl {
		cost += c.cost
	}
	return cost
}

// changes counts the line-ups that are not the scenario's own.
func (pl plan) changes() int {
	changes := 0
	for _, c := range pl {
		if c.key != "" {
			changes++
		}
	}
	return changes
}

// simplerFirst orders plans with equal odds: by how much of the scenario they change, and then by their Willpower.
func simplerFirst(a, b plan) int { return cmp.Or(a.changes()-b.changes(), a.cost()-b.cost()) }

// A planner looks for the best plans for a scenario.
type planner struct {
	*runner
	BestOptions
	base      *scenarios.Scenario
	decisions []*decision
	// unplayable is why the scenario cannot be run as it is written. If it can, writtenResult is its result.
	unplayable    error
	writtenResult Result
	// tried lists what has been found for each plan, and known finds that again.
	tried []*attempt
	known map[attemptKey]*attempt
	// odds has what each care has found, for line-ups that come to the same rolls.
	odds [confirming + 1]knownOdds
	// steps counts those of the mission, whether they are planned or not.
	steps int
}

// A care says how closely a simulated plan is measured while choosing. An exact one has only the first.
type care uint64

const (
	screening care = iota + 1
	confirming
)

// trialsShare is by how much each care divides the scenario's trials.
var trialsShare = map[care]int64{screening: 100, confirming: 16}

type attemptKey struct {
	plan string
	care care
}

// An attempt is a plan with its goal, as measured while choosing.
type attempt struct {
	plan   plan
	care   care
	result Result
	// merit is −Inf for a plan that is not playable, or lacks the goal.
	merit float64
}

func (t *attempt) playable() bool { return !math.IsInf(t.merit, -1) }

// equalMerit reports whether two merits differ by no more than rounding.
func equalMerit(a, b float64) bool {
	return a == b || math.Abs(a-b) < rounding*max(1, min(math.Abs(a), math.Abs(b)))
}

// beats reports whether an attempt has better odds than another, or the same odds for a simpler plan.
func (t *attempt) beats(other *attempt) bool {
	if equalMerit(t.merit, other.merit) {
		return t.playable() && simplerFirst(t.plan, other.plan) < 0
	}
	return t.merit > other.merit
}

func newPlanner(r *runner, base *scenarios.Scenario, own BestOptions) (*planner, error) {
	plays, err := playsToPlan(base, own.Step)
	if err != nil {
		return nil, err
	}
	p := &planner{runner: r, BestOptions: own, base: base, known: map[attemptKey]*attempt{}}
	all, _ := base.Plays() // playsToPlan has reported any error
	p.steps = len(all)
	setup, unplayable := base.Build()
	p.unplayable = unplayable
	for _, play := range plays {
		d, err := p.newDecision(play)
		if err != nil {
			return nil, err
		}
		p.decisions = append(p.decisions, d)
	}
	if own.Willpower != nil && !hasReserve(base, plays) {
		return nil, fmt.Errorf("%s has no Willpower to place", plays[0].Type)
	}
	// The goal must be known first: it says which choices can be told apart.
	if err := p.learnGoal(); err != nil {
		return nil, err
	}
	var late []string
	if unplayable == nil && plays[0].Step != "" {
		late = stepsTooLate(setup.Sheet, r.report.Goal.Name)
	}
	for _, d := range p.decisions {
		d.search.Goal = r.report.Goal.Name
		d.search.Lowest = r.report.Goal.Lowest
		if slices.Contains(late, d.Step) {
			d.leaveAlone()
			r.note("The step " + model.Spaced(d.Step) + " comes too late to change these odds.")
		}
	}
	return p, nil
}

// learnGoal finds the goal among the results of the first plan that has it. Some exist only with helpers, or efforts.
func (p *planner) learnGoal() error {
	if p.unplayable == nil && p.findGoal([]job{variant(p.base)}) == nil {
		return nil
	}
	first := p.firstPlan()
	jobs := []job{p.job(first)}
	var inItsStep []job
	for _, m := range p.moves(first) {
		jobs = append(jobs, p.job(m.plan))
		// Only the first and last few jobs may be looked at, and a step's results depend most on its own line-up.
		if strings.HasPrefix(model.FoldPath(p.Goal), model.Fold(p.decisions[m.decision].Step)+".") {
			inItsStep = append(inItsStep, p.job(m.plan))
		}
	}
	if inItsStep != nil && p.findGoal(inItsStep) == nil {
		return nil
	}
	return p.findGoal(jobs)
}

func countProblems(j job) int {
	_, err := j.build()
	problems, _ := errors.AsType[scenarios.Problems](err)
	return len(problems)
}

// firstPlan returns the scenario's own plan, changed where it passes a limit or is not playable.
func (p *planner) firstPlan() plan {
	first := make(plan, len(p.decisions))
	for i, d := range p.decisions {
		first[i] = d.withWritten(d.starts)[0]
	}
	for i, d := range p.decisions {
		if !p.affords(first) && first[i].cost > 0 {
			first[i] = d.starts[len(d.starts)-1]
		}
	}
	if p.unplayable == nil {
		return first
	}
	// Someone without the trait that a choice needs cannot make it, and several steps may be like that.
	problems := countProblems(p.job(first))
	for i, d := range p.decisions {
		for k := 0; k < len(d.starts) && problems > 0; k++ {
			other := first.with(i, d.starts[k])
			if left := countProblems(p.job(other)); left < problems {
				first = other
				problems = left
			}
		}
	}
	return first
}

func (p *planner) affords(pl plan) bool { return p.Willpower == nil || pl.cost() <= *p.Willpower }

// beyond names the limits that the scenario as written passes.
func (p *planner) beyond() []string {
	var limits []string
	cost := 0
	for _, d := range p.decisions {
		for _, limit := range d.beyond {
			if !slices.Contains(limits, limit) {
				limits = append(limits, limit)
			}
		}
		if d.written != nil {
			cost += d.written.cost
		}
	}
	if p.Willpower != nil && cost > *p.Willpower {
		limits = append(limits, "the budget of "+strconv.Itoa(*p.Willpower)+" Willpower")
	}
	return limits
}

// job returns the job for a plan. A plan that cannot be built is just not playable: an expression
// may read a result that its line-ups do not have.
func (p *planner) job(pl plan) job {
	return job{mayBreak: true, scenario: func() (*scenarios.Scenario, error) {
		var edits []scenarios.Edit
		for i, c := range pl {
			edits = append(edits, editsOf(p.decisions[i].Step, c.Inputs...)...)
		}
		return p.base.With(edits...)
	}}
}

func (p *planner) jobs(plans []plan) []job {
	jobs := make([]job, len(plans))
	for i, pl := range plans {
		jobs[i] = p.job(pl)
	}
	return jobs
}

func (p *planner) isExact() bool { return p.report.Method == Exact }

// measure returns the goal for each plan. None is worked out twice.
func (p *planner) measure(c care, plans ...plan) ([]*attempt, error) {
	if p.isExact() {
		c = screening
	}
	attempts := make([]*attempt, len(plans))
	var fresh []*attempt
	var jobs []job
	for i, pl := range plans {
		key := attemptKey{plan: pl.key(), care: c}
		if p.known[key] == nil {
			p.known[key] = &attempt{plan: pl, care: c}
			fresh = append(fresh, p.known[key])
			jobs = append(jobs, p.job(pl))
		}
		attempts[i] = p.known[key]
	}
	results, err := p.run(jobs, pass{
		only:   []string{p.report.Goal.Name},
		lean:   true,
		known:  &p.odds[c],
		stream: uint64(c) << 32,
		trials: p.shareOfTrials(trialsShare[c]),
	})
	if err != nil {
		return nil, err
	}
	for i, t := range fresh {
		t.result = results[i]
		if !p.isExact() {
			// A simulated plan is run again before it is shown, and a long mission's workings take much memory.
			t.result = Result{Figures: results[i].Figures}
		}
		t.merit = p.merit(&results[i])
	}
	p.tried = append(p.tried, fresh...)
	return attempts, nil
}

func (p *planner) merit(result *Result) float64 {
	if f := p.report.Goal.of(result); f.Exists() {
		return p.report.Goal.Merit(f.Value)
	}
	return math.Inf(-1)
}

// describe puts plans into words. Those that read the same are given once.
func (p *planner) describe(plans []plan) []Plan {
	var described []Plan
	seen := map[string]bool{}
	for _, pl := range plans {
		var one Plan
		var labels []string
		for i, c := range pl {
			step := p.decisions[i].Step
			one.Params = append(one.Params, paramsOf(step, c.Inputs...)...)
			one.LineUps = append(one.LineUps, LineUp{Step: step, Label: c.Label, Changed: c.key != ""})
			labels = append(labels, model.Spaced(step)+" — "+c.Label)
		}
		one.Label = strings.Join(labels, ". ")
		if len(pl) == 1 {
			one.Label = pl[0].Label
		}
		if !seen[one.Label] {
			seen[one.Label] = true
			described = append(described, one)
		}
	}
	return described
}
