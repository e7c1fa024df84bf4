package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// maxCompared is the most scenarios that fit side by side.
const maxCompared = 50

var errComparedCount = fmt.Errorf(
	"compare takes from 2 to %d scenarios: several files, one with variants or a sweep, or one with --variant",
	maxCompared)

// CompareOptions holds the own options of [CompareQuestion].
type CompareOptions struct {
	Variant []string `arg:"PATH=VALUE;..." unrecorded:"yes" typical:"action.modifier=1" help:"add the first scenario with PATH=VALUE;...; repeatable"`
}

// A Comparison has scenarios as its results. Each one's Difference is from the first.
type Comparison struct{ *Report }

// CompareQuestion sets scenarios side by side, each with trials of its own. One
// scenario alone is compared across its variants and its sweep.
var CompareQuestion = &Question[CompareOptions, *Comparison]{
	About: About{
		Name:      "compare",
		Arguments: "SCENARIO...",
		Summary:   "Set scenarios or rule variants side by side",
		Examples: `  teamodds compare controlled-immolation corral-the-alligator
  teamodds compare controlled-immolation --variant rules.ties=opponent`,
		Topic:  Decisions,
		Runs:   3,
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
		s, err := assignBy("--variant", first.WithoutVariants(), strings.Split(assignments, ";"))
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
	if len(all) > maxCompared {
		return nil, errComparedCount
	}
	return answer(ctx, all[0], opts, func(r *runner) (*Comparison, error) {
		jobs, err := r.contenders(all, len(all)-len(own.Variant))
		if err != nil {
			return nil, err
		}
		if len(jobs) < 2 || len(jobs) > maxCompared {
			return nil, errComparedCount
		}
		for i := range jobs {
			jobs[i].stream = uint64(i)
		}
		if err := r.findGoal(jobs); err != nil {
			return nil, err
		}
		hasGoal := func(j job) bool { return mayHave(j, r.report.Goal) }
		if !hasGoal(jobs[0]) || !slices.ContainsFunc(jobs[1:], hasGoal) {
			return nil, errNotShared(r.report.Goal)
		}
		r.fitTrials(jobs[0], len(jobs))
		c := &Comparison{r.report}
		c.Results, err = r.run(jobs, pass{things: "scenarios"})
		if err != nil {
			return nil, err
		}
		// The variants come last.
		for i, assignments := range own.Variant {
			c.Results[len(c.Results)-len(own.Variant)+i].Changes = changesOf(assignments)
		}
		c.Goal.compareWithFirst(c.Results)
		if !slices.ContainsFunc(c.Results, func(r Result) bool { return r.Difference != nil }) {
			return nil, errNotShared(c.Goal)
		}
		return c, nil
	})
}

// mayHave reports whether a job has a result, or else an error that running it will report.
func mayHave(j job, goal Goal) bool {
	setup, err := j.build()
	if err != nil {
		return !isForbidden(err)
	}
	return slices.ContainsFunc(setup.Sheet.Results, func(r model.Result) bool { return r.Name == goal.Name })
}

func errNotShared(goal Goal) error {
	return fmt.Errorf("the first scenario and at least one other must have the result %s; "+
		"choose one that they share with --goal", goal.Name)
}

// contenders returns a job for each scenario, or each of its variants. The first few are the files that were given.
func (r *runner) contenders(all []*scenarios.Scenario, files int) ([]job, error) {
	if len(all) == 1 {
		sweep, err := all[0].Sweep()
		if err != nil {
			return nil, err
		}
		// Variants are compared even if they do not fit beside their sweep.
		if !sweep.HasVariants() || sweep.Cells() <= maxCompared {
			return cells(sweep), nil
		}
	}
	var jobs []job
	var sources []string
	for i, s := range all {
		label := s.Name
		if i < files {
			label = labelAmong(s, all, files)
		}
		own, err := r.contendersOf(s, label, files == 1)
		if err != nil {
			return nil, err
		}
		for _, j := range own {
			contender, err := j.scenario()
			if err != nil {
				return nil, err
			}
			source, err := contender.YAML()
			if err != nil {
				return nil, err
			}
			sources = append(sources, source)
		}
		jobs = append(jobs, own...)
		if s.Header().Title != r.report.Title {
			r.report.Title = "Side by side"
		}
	}
	r.report.Source = strings.Join(sources, "---\n")
	return jobs, nil
}

// labelAmong returns a file's title, if that tells it from the other files, and else its name.
func labelAmong(s *scenarios.Scenario, all []*scenarios.Scenario, files int) string {
	title := strings.TrimSpace(s.Header().Title)
	alike := 0
	for _, other := range all[:files] {
		if strings.EqualFold(strings.TrimSpace(other.Header().Title), title) || other.Name == title {
			alike++
		}
	}
	// The title of the only file heads the report, and is that of its --variant copies too.
	if title == "" || alike > 1 || files == 1 {
		return s.Name
	}
	return title
}

// contendersOf returns the job for a scenario without its sweep, or one for each of its variants.
func (r *runner) contendersOf(s *scenarios.Scenario, label string, onlyFile bool) ([]job, error) {
	variants, err := s.Variants()
	if err != nil {
		return nil, err
	}
	if variants == nil {
		variants = []scenarios.Variant{{Scenario: s}}
	}
	var jobs []job
	for _, v := range variants {
		base, err := r.unswept(v.Scenario)
		if err != nil {
			return nil, err
		}
		// Like a cell of a sweep, a variant that the rules forbid is only not playable.
		if _, err := base.Build(); err != nil && (v.Name == "" || !isForbidden(err)) {
			return nil, err
		}
		j := variant(base)
		j.label = label
		j.params = []Param{{"scenario", s.Name}}
		if v.Name != "" {
			j.label = label + " (" + v.Name + ")"
			j.params = append(j.params, Param{scenarios.VariantPath, v.Name})
			if onlyFile {
				j.label = v.Name
			}
		}
		jobs = append(jobs, j)
	}
	return jobs, nil
}
