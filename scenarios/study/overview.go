package study

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/sim/exact"
)

// OverviewOptions holds the own options of [OverviewQuestion].
type OverviewOptions struct {
	Opponent *scenarios.Scenario `help:"face the opponent in this FILE, in place of any other"`
	Game     string              `arg:"GAME" page:"Game" hint:"as the party suggests" help:"the GAME, where the file does not show which"`
	Step     string              `arg:"STEP" page:"Opponent from" offers:"steps" hint:"the last with an opponent" help:"in a mission, take the opponent from this STEP"`
}

// An Overview has a result for each thing that a party might try: the ranked ones first, best first.
type Overview struct {
	*Report
	// Game is the party's.
	Game model.Game
	// Tried has an entry for each result.
	Tried []Tried
	// Origin says what was taken from which step of a mission, if anything.
	Origin string

	party model.Party
	given model.Given
	// unused lists the inputs that no attempt uses.
	unused []model.Unused
}

// A Tried is an attempt, with what it was judged by.
type Tried struct {
	model.Attempt
	Goal Goal
	// Scenario has the attempt as its action, with its best choice made.
	Scenario *scenarios.Scenario

	move   model.Move
	choice string
	result Result
	// used lists the paths of the inputs that bear on it.
	used []string
}

// OverviewQuestion asks what a party can do.
var OverviewQuestion = &Question[OverviewOptions, *Overview]{
	About: About{
		Name:      "sheet",
		Arguments: "SCENARIO|PARTY",
		Summary:   "Show on one page what a party can do tonight",
		Details: `Show all that a party can do, on one page. For a cell of hunters that is every
Tactic with its best line-up, a plain fight, and everyone's breaking points.
It takes a scenario, a party file or an office file.`,
		Examples: `  teamodds sheet whole-party
  teamodds sheet cell.yaml --opponent ghoul.yaml --html tonight.html`,
		Topic:  Odds,
		Shared: Computing(Auto),
		Button: Button{Label: "Tonight's sheet", Link: "sheet"},
	},
	Suits: suitsSheet,
	Fit:   fitSheet,
	Amend: withOpponent,
	Answer: func(ctx context.Context, s *scenarios.Scenario, opts Options, own OverviewOptions) (*Overview, error) {
		trialsGiven := opts.givesTrials(s)
		return answer(ctx, s, opts, func(r *runner) (*Overview, error) { return r.overview(s, own, trialsGiven) })
	},
}

// Sheet asks [OverviewQuestion].
func Sheet(ctx context.Context, s *scenarios.Scenario, opts Options, own OverviewOptions) (*Overview, error) {
	return OverviewQuestion.Ask(ctx, s, opts, own)
}

// slowTrials is the length of a short simulation. It puts a chance within about a third of a point.
const slowTrials = 100_000

func (r *runner) overview(s *scenarios.Scenario, own OverviewOptions, trialsGiven bool) (*Overview, error) {
	p, err := r.findParty(s, own)
	if err != nil {
		return nil, err
	}
	o := &Overview{Report: r.report, Game: p.game, Origin: p.origin, party: p.party, given: p.given}
	for _, attempt := range p.party.Attempts(p.given) {
		o.Tried = append(o.Tried, Tried{Attempt: attempt})
	}
	r.beginStage(&stage{doing: "Filling in the sheet", things: "rows", total: len(o.Tried), uneven: true})
	group, ctx := errgroup.WithContext(r.ctx)
	group.SetLimit(r.Workers)
	// The last attempts tend to be the slowest, and would keep one processor busy after the others are done.
	for i := range slices.Backward(o.Tried) {
		t := &o.Tried[i]
		one := *r
		one.ctx = ctx
		one.Hurry = r.Hurry || t.Slow
		if t.Slow && !trialsGiven {
			one.Trials = min(r.Trials, slowTrials)
		}
		group.Go(func() error {
			defer r.step()
			return one.try(p, t)
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	slices.SortStableFunc(o.Tried, func(a, b Tried) int { return cmp.Compare(b.rank(), a.rank()) })
	for _, t := range o.Tried {
		o.Results = append(o.Results, t.result)
	}
	if i := slices.IndexFunc(o.Tried, func(t Tried) bool { return t.result.NotPlayable == "" }); i >= 0 {
		o.Goal = o.Tried[i].Goal
	}
	if !slices.ContainsFunc(o.Results, func(r Result) bool { return r.Trials == 0 && r.NotPlayable == "" }) {
		o.Method = Simulate
	}
	var actions []string
	for _, t := range o.Tried {
		actions = append(actions, t.Type)
	}
	r.note(p.base.CharacterNotes(actions...)...)
	o.unused = append(unusedByAll(o.Tried), p.unused...)
	return o, nil
}

// rank is higher for an attempt that is listed earlier.
func (t *Tried) rank() float64 {
	f := t.Goal.of(&t.result)
	switch {
	case !t.Ranked:
		return math.Inf(-1)
	case !f.Exists():
		return -math.MaxFloat64
	}
	return math.Round(t.Goal.Merit(f.Value) / rounding)
}

// try finds an attempt's odds, or why it cannot be made.
func (r *runner) try(p *readParty, t *Tried) error {
	s, err := p.scenarioFor(t.Attempt)
	if err != nil {
		return err
	}
	r.Goal = t.Attempt.Goal
	if t.Best {
		// The search is exact whatever the method, since simulating it for every attempt would take minutes.
		err = r.byMethod(Auto, func(r *runner) error {
			ranking, err := r.best(s, BestOptions{Top: 1})
			if err == nil {
				s = ranking.Advised
				t.choice = ranking.Results[0].Label
			}
			return err
		})
	}
	if err == nil || errors.Is(err, errNoChoice) {
		err = r.byMethod(r.Method, func(r *runner) error { return r.play(s, t) })
	}
	if r.ctx.Err() != nil || errors.Is(err, exact.ErrTooLarge) {
		return cmp.Or(r.ctx.Err(), err)
	}
	if err != nil {
		t.result = Result{NotPlayable: reasons(err)}
	}
	if plays, err := s.Plays(); err == nil {
		t.move = plays[0].Move
	}
	t.Scenario = s
	t.used = s.Used()
	t.result.Label = t.choice
	t.result.Params = []Param{{"action", t.Type}}
	for _, param := range t.Params {
		t.result.Params = append(t.result.Params, Param{param.Name, param.Value})
	}
	return nil
}

// byMethod does some work with a report of its own, so that one attempt that is too large to solve is simulated alone.
func (r *runner) byMethod(method Method, work func(*runner) error) error {
	workBy := func(used Method) error {
		own := *r
		own.Method = method
		own.report = &Report{Method: used, Terms: r.terms, scenario: r.report.scenario}
		return work(&own)
	}
	if method != Auto {
		return workBy(method)
	}
	if err := workBy(Exact); !errors.Is(err, exact.ErrTooLarge) {
		return err
	}
	return workBy(Simulate)
}

// play finds all the results of an attempt whose choices are made.
func (r *runner) play(s *scenarios.Scenario, t *Tried) error {
	jobs := []job{variant(s).builtOnce()}
	if err := r.findGoal(jobs); err != nil {
		return err
	}
	results, err := r.run(jobs, pass{})
	t.Goal = r.report.Goal
	t.result = results[0]
	return err
}

// reasons puts an error into words, without the places in files.
func reasons(err error) string {
	if input, ok := errors.AsType[model.InputError](err); ok {
		return input.Err.Error()
	}
	problems, ok := errors.AsType[scenarios.Problems](err)
	if !ok {
		return err.Error()
	}
	var messages []string
	for _, p := range problems {
		if !slices.Contains(messages, p.Message) {
			messages = append(messages, p.Message)
		}
	}
	return strings.Join(messages, "; ")
}

// unusedByAll lists the scenario's own inputs that some attempt has no use for, and no other uses.
func unusedByAll(all []Tried) []model.Unused {
	var used []string
	for _, t := range all {
		used = append(used, slices.DeleteFunc(slices.Clone(t.used), t.sets)...)
	}
	var unused []model.Unused
	for _, t := range all {
		for _, u := range t.result.Unused {
			isUsed := slices.ContainsFunc(used, func(path string) bool { return isWithin(path, u.Path) })
			at := slices.IndexFunc(unused, func(other model.Unused) bool { return other.Path == u.Path })
			switch {
			case isUsed || t.sets(u.Path):
			case at < 0:
				unused = append(unused, u)
			case unused[at].Why != u.Why:
				unused[at].Why = ""
			}
		}
	}
	return unused
}

// sets reports whether the input at path is the attempt's, and not the scenario's.
func (t *Tried) sets(path string) bool {
	return slices.ContainsFunc(t.Inputs, func(input model.Input) bool {
		return isWithin(path, scenarios.JoinPath(pathOf("", input)))
	})
}

// isWithin reports whether a path is another, or lies under it.
func isWithin(path, outer string) bool { return strings.HasPrefix(path+".", outer+".") }

// Words returns the game's account of the results, and the inputs that change nothing
// in it. text and rough write a figure as [model.Figure] has it.
func (o *Overview) Words(text, rough func(*Figure) string) (model.Overview, []model.Unused) {
	found := make(model.Findings, len(o.Tried))
	for i, t := range o.Tried {
		result := &o.Results[i]
		f := model.Finding{
			Attempt:     t.Attempt,
			NotPlayable: result.NotPlayable,
			Move:        t.move,
			Choice:      t.choice,
			Workings:    result.Workings,
			Notes:       result.Notes,
		}
		for k := range result.Figures {
			if one := &result.Figures[k]; one.Exists() {
				written := model.Figure{Result: one.Result, Value: one.Value, Text: text(one), Rough: rough(one)}
				f.Figures = append(f.Figures, written)
			}
		}
		f.Main = f.Figure(t.Goal.Name)
		found[i] = f
	}
	words := o.party.Overview(o.given, found)
	isShown := func(u model.Unused) bool {
		return slices.ContainsFunc(words.Shown, func(path string) bool { return isWithin(u.Path, path) })
	}
	return words, slices.DeleteFunc(slices.Clone(o.unused), isShown)
}
