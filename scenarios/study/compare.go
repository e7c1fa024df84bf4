package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/scenarios"
)

// maxCompared is the most scenarios that fit side by side.
const maxCompared = 50

// CompareOptions holds the own options of [CompareQuestion].
type CompareOptions struct {
	Variant []string `arg:"PATH=VALUE;..." unrecorded:"yes" typical:"action.modifier=1" help:"add the first scenario with PATH=VALUE;...; repeatable"`
}

// A Comparison has scenarios as its results. Each one's Difference is from the first.
type Comparison struct{ *Report }

// CompareQuestion sets scenarios side by side, each with trials of its own. One
// scenario alone is compared across its sweep.
var CompareQuestion = &Question[CompareOptions, *Comparison]{
	About: About{
		Name:      "compare",
		Arguments: "SCENARIO...",
		Summary:   "Set scenarios or rule variants side by side",
		Examples: `  teamodds compare controlled-immolation corral-the-alligator
  teamodds compare controlled-immolation --variant rules.ties=opponent`,
		Topic:  Decisions,
		Takes:  Together,
		Shared: Deciding(),
	},
	Variants:       variants,
	AnswerTogether: compare,
}

// Compare asks [CompareQuestion].
func Compare(ctx context.Context, all []*scenarios.Scenario, opts Options) (*Comparison, error) {
	if len(all) == 0 {
		return nil, errors.New("there is nothing to compare")
	}
	return CompareQuestion.askAll(ctx, all, opts, CompareOptions{})
}

func variants(first *scenarios.Scenario, own CompareOptions) ([]*scenarios.Scenario, error) {
	var all []*scenarios.Scenario
	for _, assignments := range own.Variant {
		s, err := assign(first, strings.Split(assignments, ";"))
		if err != nil {
			return nil, err
		}
		s.Name = assignments
		all = append(all, s)
	}
	return all, nil
}

// changesOf splits a variant, like "Jo.pool=3;modifier=1", which has been read without fault.
func changesOf(assignments string) []Param {
	var changes []Param
	for assignment := range strings.SplitSeq(assignments, ";") {
		path, value, _ := strings.Cut(assignment, "=")
		changes = append(changes, Param{path, cmp.Or(strings.TrimSpace(value), "left out")})
	}
	return changes
}

func compare(ctx context.Context, all []*scenarios.Scenario, opts Options, own CompareOptions) (*Comparison, error) {
	return answer(ctx, all[0], opts, func(r *runner) (*Comparison, error) {
		jobs, err := r.contenders(all)
		if err != nil {
			return nil, err
		}
		if len(jobs) < 2 || len(jobs) > maxCompared {
			const ways = "several files, one with a sweep, or one with --variant"
			return nil, fmt.Errorf("compare takes from 2 to %d scenarios: %s", maxCompared, ways)
		}
		for i := range jobs {
			jobs[i].stream = uint64(i)
		}
		if err := r.findGoal(jobs); err != nil {
			return nil, err
		}
		c := &Comparison{r.report}
		c.Results, err = r.run(jobs, pass{})
		if err != nil {
			return nil, err
		}
		// The variants come last.
		for i, assignments := range own.Variant {
			c.Results[len(c.Results)-len(own.Variant)+i].Changes = changesOf(assignments)
		}
		c.Goal.compareWithFirst(c.Results)
		if !slices.ContainsFunc(c.Results, func(r Result) bool { return r.Difference != nil }) {
			return nil, fmt.Errorf("the first scenario and at least one other must have the result %s; "+
				"choose one that they share with --goal", c.Goal.Name)
		}
		return c, nil
	})
}

func (r *runner) contenders(all []*scenarios.Scenario) ([]job, error) {
	if len(all) == 1 {
		sweep, err := all[0].Sweep()
		if err != nil {
			return nil, err
		}
		return cells(sweep), nil
	}
	var jobs []job
	var sources []string
	for _, s := range all {
		base, err := r.single(s)
		if err == nil {
			_, err = base.Build()
		}
		if err != nil {
			return nil, err
		}
		source, err := base.YAML()
		if err != nil {
			return nil, err
		}
		j := variant(base)
		j.label = s.Name
		j.params = []Param{{"scenario", s.Name}}
		jobs = append(jobs, j)
		sources = append(sources, source)
		if s.Header().Title != r.report.Title {
			r.report.Title = "Side by side"
		}
	}
	r.report.Source = strings.Join(sources, "---\n")
	return jobs, nil
}
