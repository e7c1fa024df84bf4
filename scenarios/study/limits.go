package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// LimitsOptions holds the own options of [LimitsQuestion].
type LimitsOptions struct {
	// Band has no default for a measure.
	Band *Band `arg:"A..B" page:"Band" hint:"50%..80%" help:"where the goal should stay (default 50%..80%)"`
	Most int   `name:"max" range:"2..50" default:"8" help:"the most participants to try"`
	// Left out, Helpers and Opponents lie around the scenario's own, and Effort is the one that its helpers share.
	Helpers   []int  `range:"0..100" most:"7" help:"the helpers' pools to try, like 2,4,6"`
	Opponents []int  `range:"0..100" most:"7" help:"the opponent's pools to try, like 5,8,11"`
	Effort    string `words:"none,spend,risk" help:"every helper's Willpower"`
	// Flat is by default 5 points of a chance, or 5% of a measure's largest mean.
	Flat       Gain `arg:"X" help:"the gain under which returns are flat (default 5%)"`
	AllTactics bool `help:"set all fourteen Tactics side by side"`
}

// A Gain is a change in a goal that is above 0.
type Gain float64

// UnmarshalText reads a number or a percentage.
func (g *Gain) UnmarshalText(text []byte) error {
	var n scenarios.Number
	if err := n.UnmarshalText(text); err != nil {
		return err
	}
	if n.Value <= 0 {
		return errors.New("a gain must be above 0")
	}
	*g = Gain(n.Value)
	return nil
}

// A Band is a range of a goal.
type Band struct{ Low, High scenarios.Number }

// UnmarshalText reads a band like "50%..80%".
func (b *Band) UnmarshalText(text []byte) error {
	low, high, err := scenarios.ParseRange(string(text))
	if err != nil {
		return fmt.Errorf("the band %q %w; write one like 50%%..80%%", text, err)
	}
	*b = Band{low, high}
	return nil
}

// MarshalText writes the band's ends, with no percent signs.
func (b *Band) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%g..%g", b.Low.Value, b.High.Value), nil
}

// Holds reports whether a figure is inside the band, if there is one.
func (b *Band) Holds(f *Figure) bool {
	return b != nil && f.Exists() && f.Value >= b.Low.Value-rounding && f.Value <= b.High.Value+rounding
}

// Limits shows what each added participant does.
type Limits struct {
	*Report
	// Limit is the participant limit in the rules, or 0 if the game has none.
	Limit int
	Band  *Band
	Flat  float64
	// Rows has one for each kind of helper and opponent, or each Tactic.
	Rows []LimitsRow
	// Typical is the place of the row that is most like the scenario.
	Typical int
	// SideBySide is what each row stands for, such as "Tactic", if the rows are different
	// actions. Otherwise they are one action with different dice, and it is empty.
	SideBySide string

	// penalty is the input for the cost of passing the limit.
	penalty model.Input
}

// A LimitsRow is the odds for 1 to N participants.
type LimitsRow struct {
	// Action, Helpers and Opponent say which row it is, in words. Any may be empty.
	Action, Helpers, Opponent string
	// Results is by participants − 1. Each Difference is from one fewer.
	Results []Result
	// Flattens is the participants after which no other adds as much as Flat, or 0.
	Flattens int
	// Peak is the participants who do best, if the largest group does clearly worse, or 0.
	Peak int
	// From and To are the first run of participants inside the band, or 0.
	From, To int
	// CrowdPenalty is the least that keeps every group over the limit inside the band.
	// It is 0 if none is needed, and −1 if none does.
	CrowdPenalty int

	job func(participants int) job
}

// Name says in words which row it is.
func (row *LimitsRow) Name() string {
	if row.Action == "" && row.Opponent != "" {
		return row.Helpers + " v " + row.Opponent
	}
	return cmp.Or(row.Action, row.Helpers, "the group")
}

// Cap is the largest group inside the band, or 0 if none is inside or no cap is needed.
func (row *LimitsRow) Cap() int {
	if row.To == len(row.Results) {
		return 0
	}
	return row.To
}

// Risk returns the chance of one of the game's mishaps, or nil.
func (r *Result) Risk(risk model.Risk) *Figure {
	if i := slices.IndexFunc(r.Figures, func(f Figure) bool { return f.Risk == risk && f.Step == "" }); i >= 0 {
		return &r.Figures[i]
	}
	return nil
}

// LimitsQuestion finds the goal for each number of participants.
var LimitsQuestion = &Question[LimitsOptions, *Limits]{
	About: About{
		Name:      "limits",
		Arguments: "[SCENARIO]",
		Summary:   "Find what each participant adds, and where to cap the group",
		Details: `Show the goal for 1 to N participants, across weak, average and strong helpers
and a range of opponents: what each one adds, where returns flatten, and the cap
or crowd penalty that keeps the odds inside a band.`,
		Examples: `  teamodds limits controlled-immolation --band 50%..80%
  teamodds limits participant-limits --helpers 0,2,4 --effort risk
  teamodds limits --all-tactics --plot tactics.png`,
		Topic:  Decisions,
		Shared: Deciding(),
		Button: Button{Label: "Participant limits", Link: "limits"},
	},
	StandIn: func(own LimitsOptions) (*scenarios.Scenario, error) {
		if !own.AllTactics {
			return nil, nil
		}
		return scenarios.BuiltIn().StandIn()
	},
	Answer: func(ctx context.Context, s *scenarios.Scenario, opts Options, own LimitsOptions) (*Limits, error) {
		return answer(ctx, s, opts, func(r *runner) (*Limits, error) { return r.limits(s, own) })
	},
}

// FindLimits asks [LimitsQuestion].
func FindLimits(ctx context.Context, s *scenarios.Scenario, opts Options, own LimitsOptions) (*Limits, error) {
	return LimitsQuestion.Ask(ctx, s, opts, own)
}

func (r *runner) limits(s *scenarios.Scenario, own LimitsOptions) (*Limits, error) {
	base, err := r.single(s)
	if err != nil {
		return nil, err
	}
	l, err := r.limitsRows(base, own)
	if err != nil {
		return nil, err
	}
	l.Report = r.report
	var jobs []job
	for _, row := range l.Rows {
		for n := 1; n <= own.Most; n++ {
			j := row.job(n)
			j.stream = uint64(len(jobs) + 1)
			jobs = append(jobs, j)
		}
	}
	if err := r.findGoal(jobs); err != nil {
		return nil, err
	}
	l.Band, err = bandFor(l.Goal, own.Band)
	if err != nil {
		return nil, err
	}
	l.Results, err = r.run(jobs, pass{only: []string{l.Goal.Name, "success"}, risks: true})
	if err != nil {
		return nil, err
	}
	l.Flat = cmp.Or(float64(own.Flat), r.usualFlat())
	for i := range l.Rows {
		row := &l.Rows[i]
		row.Results = l.Results[i*own.Most:][:own.Most]
		row.findGains(l)
		row.findPeak(l.Goal)
	}
	if err := r.findCrowdPenalties(l, own.Most); err != nil {
		return nil, err
	}
	return l, nil
}

// bandFor returns the band that was given, or else the usual one for a chance.
func bandFor(goal Goal, given *Band) (*Band, error) {
	switch {
	case given != nil:
		if err := goal.fits(given.Low, given.High); err != nil {
			return nil, fmt.Errorf("the band: %w", err)
		}
	case !goal.Measure:
		return &Band{scenarios.Number{Value: 0.5}, scenarios.Number{Value: 0.8}}, nil
	}
	return given, nil
}

func (r *runner) usualFlat() float64 {
	largest := 0.0
	for i := range r.report.Results {
		if f := r.report.Goal.of(&r.report.Results[i]); f.Exists() && f.Measure {
			largest = max(largest, math.Abs(f.Value))
		}
	}
	return 0.05 * cmp.Or(largest, 1)
}

// findGains finds what each participant adds, where that flattens, and the run inside the band.
func (row *LimitsRow) findGains(l *Limits) {
	for i := range row.Results {
		result := &row.Results[i]
		participants := i + 1
		f := l.Goal.of(result)
		if i > 0 {
			result.Difference = Difference(f, l.Goal.of(&row.Results[i-1]))
		}
		gains := result.Difference != nil && l.Goal.Merit(result.Difference.Value) >= l.Flat
		if f.Exists() && (row.Flattens == 0 || gains) {
			row.Flattens = participants
		}
		if l.Band.Holds(f) && (row.From == 0 || row.To == participants-1) {
			row.From = cmp.Or(row.From, participants)
			row.To = participants
		}
	}
	if row.Flattens == len(row.Results) {
		row.Flattens = 0
	}
}

func (row *LimitsRow) findPeak(goal Goal) {
	var best, last *Figure
	for i := range row.Results {
		f := goal.of(&row.Results[i])
		if !f.Exists() {
			continue
		}
		last = f
		if best == nil || goal.Merit(f.Value) > goal.Merit(best.Value)+rounding {
			best = f
			row.Peak = i + 1
		}
	}
	if d := Difference(last, best); d == nil || d.Value == 0 || TooClose(d) {
		row.Peak = 0
	}
}
