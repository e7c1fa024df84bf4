package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// LimitsOptions holds the own options of [LimitsQuestion].
type LimitsOptions struct {
	// Band has no default for a measure.
	Band *Band `arg:"A..B" page:"Band" hint:"50–80%" help:"where the goal should stay (default 50%..80%)"`
	Most int   `name:"max" range:"2..50" page:"Most participants" hint:"8" help:"the most participants to try (default 8, or the group's size)"`
	// These three make the rows after the scenario's own. Left out, Helpers and Opponents
	// lie around the scenario's own, and Effort is the one that its helpers share.
	Helpers   []int  `range:"0..100" most:"7" help:"stand-in helpers' pools to try, like 2,4,6"`
	Opponents []int  `range:"0..100" most:"7" page:"Opponents' dice" hint:"like 5, 8" help:"other opponents' pools to try, like 5,8,11"`
	Effort    string `words:"none,spend,risk" help:"every helper's Willpower, in the extra rows"`
	// Flat is by default 5 points of a chance, or 5% of a measure's largest mean.
	Flat       Gain `arg:"X" help:"the gain that is little, after a bend (default 5%)"`
	AllTactics bool `page:"All Tactics" help:"set all fourteen Tactics side by side"`
	// Cells and Roster put drawn cells in place of the scenario's group. A roster is a party file or a scenario.
	Cells     int                 `range:"1..10000" page:"Real cells" hint:"none: just this group" help:"draw N cells of hunters in place of the group"`
	Roster    *scenarios.Scenario `help:"draw cells from this party FILE (default 200 cells)"`
	FromGroup bool                `page:"From this group" excludes:"roster" help:"draw cells from the scenario's own group"`

	// ownRowOnly leaves out the extra rows.
	ownRowOnly bool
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

// Limits shows what each added participant does.
type Limits struct {
	*Report
	// Limit is the participant limit in the rules, and Penalty the cost of passing it. A game may have neither.
	Limit, Penalty int
	// Size is how many take part in the scenario as it is written.
	Size int
	Band *Band
	Flat float64
	// Rows has one for each kind of helper and opponent, or each Tactic.
	Rows []LimitsRow
	// Cells is set if cells were drawn. It then has the findings, and there are no Rows, Size or Flat.
	Cells *Cells
	// Typical is the place of the scenario's own row.
	Typical int
	// SideBySide is what each row stands for, such as "Tactic", if the rows are different
	// actions. Otherwise they are one action with different dice, and it is empty.
	SideBySide string
	// Variants has the answer for each of the scenario's variants, if it has any. They share the Report.
	// Rows then has all of theirs in turn, and the other fields are the first one's.
	Variants []*Limits
	// Variant is the name of one of those.
	Variant string

	rule model.ParticipantLimit
}

// A LimitsRow is the odds for 1 to N participants. Under simulation, its findings are only those that are
// clear of the noise.
type LimitsRow struct {
	// Action, Helpers and Opponent say which row it is, in words. Any may be empty.
	Action, Helpers, Opponent string
	// Changed is set if its helpers, their effort or its opponent are not the scenario's own,
	// and StandIns if its helpers are not.
	Changed, StandIns bool
	// Results is by participants − 1. Each Difference is from one fewer.
	Results []Result
	// Joins says, in the same order, whom each group has that one fewer has not. It is empty for stand-ins.
	Joins []string
	// Sides says, in the same order, where the goal lies.
	Sides []Side
	// Flattens is the participants at whom the gains bend, or 0. No later one adds as much as Flat,
	// or more than half of what the last and most earlier ones do.
	Flattens int
	// Peak is the participants who do best, if the largest group does worse, or 0.
	Peak int
	// From and To are the first run of participants inside the band, or 0.
	From, To int
	// CrowdPenalty is the least that keeps every group over the limit inside the band.
	// It is 0 if no more is needed than the rules have, and −1 if none does.
	CrowdPenalty int

	job func(participants int) job
	// mildPenalty is a crowd penalty that is known to be too little.
	mildPenalty int
}

// Name says in words which row it is.
func (row *LimitsRow) Name() string {
	if row.Action == "" && row.Opponent != "" {
		return row.Helpers + " v " + row.Opponent
	}
	return cmp.Or(row.Action, row.Helpers, "the group")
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
		Details: `Show the goal for the scenario's own group with 1 to N participants: what each
one adds, any bend, and the cap or crowd penalty that keeps the odds inside a
band. Extra rows try stand-in helpers and other opponents. With --cells or
--roster, many drawn cells of hunters take the group's place.`,
		Examples: `  teamodds limits controlled-immolation --band 50%..80% --write capped.yaml
  teamodds limits participant-limits --helpers 0,2,4 --effort risk
  teamodds limits --all-tactics --cells 200 --plot tactics.png`,
		Topic:   Decisions,
		Runs:    30,
		Doing:   "Trying group sizes",
		Advises: true,
		Shared:  Deciding(),
		Button:  Button{Label: "Participant limits", Link: "limits"},
	},
	StandIn: func(own LimitsOptions) (*scenarios.Scenario, error) {
		switch {
		case own.AllTactics:
			return scenarios.BuiltIn().StandIn()
		case own.drawsCells():
			return cellsStandIn()
		}
		return nil, nil
	},
	Suits: suitsLimits,
	Fit:   fitLimits,
	Answer: func(ctx context.Context, s *scenarios.Scenario, opts Options, own LimitsOptions) (*Limits, error) {
		if own.FromGroup {
			roster := *s
			roster.Name = ownGroup
			own.Roster = &roster
		}
		if own.drawsCells() {
			return answer(ctx, s, opts, func(r *runner) (*Limits, error) { return r.limitsOfCells(s, own) })
		}
		return answer(ctx, s, opts, func(r *runner) (*Limits, error) { return r.limits(s, own) })
	},
}

// FindLimits asks [LimitsQuestion].
func FindLimits(ctx context.Context, s *scenarios.Scenario, opts Options, own LimitsOptions) (*Limits, error) {
	return LimitsQuestion.Ask(ctx, s, opts, own)
}

// usualMost is the most participants that are tried, unless the scenario has more.
const usualMost = 8

func (r *runner) limits(s *scenarios.Scenario, own LimitsOptions) (*Limits, error) {
	variants, err := s.Variants()
	if err != nil {
		return nil, err
	}
	if variants != nil {
		return r.limitsOfVariants(s, variants, own)
	}
	if err := r.vetGoal(s); err != nil {
		return nil, err
	}
	l, err := r.planLimits(s, own)
	if err != nil {
		return nil, err
	}
	if err := r.measureLimits(own, l); err != nil {
		return nil, err
	}
	l.Advised, err = r.capped(l)
	return l, err
}

// planLimits returns the rows to try for a scenario with no variants.
func (r *runner) planLimits(s *scenarios.Scenario, own LimitsOptions) (*Limits, error) {
	base, err := r.unswept(s)
	if err != nil {
		return nil, err
	}
	// A group that the rules forbid may be fine at another size, but a slip in the file is one at any.
	if _, err := base.Build(); err != nil && !isForbidden(err) {
		return nil, err
	}
	l, err := r.limitsRows(base, own)
	if err != nil {
		return nil, err
	}
	l.Report = r.report
	l.Limit = l.rule.Most
	l.Penalty = l.rule.Penalty
	return l, nil
}

// measureLimits runs the rows of a scenario, or of each of its variants, and finds what they show.
func (r *runner) measureLimits(own LimitsOptions, parts ...*Limits) error {
	most := usualMost
	for _, l := range parts {
		most = max(most, l.Size)
	}
	most = cmp.Or(own.Most, most)
	var jobs []job
	for _, l := range parts {
		jobs = append(jobs, l.jobs(most)...)
	}
	if err := r.findLimitsGoal(parts[0], jobs); err != nil {
		return err
	}
	band, err := bandFor(r.report.Goal, own.Band)
	if err != nil {
		return err
	}
	if band == nil && r.NeedsAdvice {
		return NoAdviceError(r.report.Goal.called() + " has no cap without " + r.terms.Option("band"))
	}
	r.fitTrials(parts[0].Rows[parts[0].Typical].job(most), len(jobs))
	results, err := r.run(jobs, pass{things: "groups", only: []string{r.report.Goal.Name, "success"}, risks: true})
	if err != nil {
		return err
	}
	r.report.Results = results
	for _, l := range parts {
		l.Band = band
		l.Flat = cmp.Or(float64(own.Flat), r.usualFlat())
		for i := range l.Rows {
			l.Rows[i].read(l, results[:most])
			results = results[most:]
		}
		if err := r.findCrowdPenalties(l, most); err != nil {
			return err
		}
	}
	return nil
}

// jobs returns each row's groups in turn. They have independent trials, so that their differences have intervals.
func (l *Limits) jobs(most int) []job {
	var jobs []job
	for i, row := range l.Rows {
		for n := 1; n <= most; n++ {
			j := row.job(n)
			j.mayBeLarge = n == most
			// The scenario as it is written keeps the seed that it is run with.
			if i != l.Typical || n != l.Size {
				j.stream = uint64(len(jobs) + 1)
			}
			jobs = append(jobs, j)
		}
	}
	return jobs
}

// findLimitsGoal looks first in the scenario as it is written, unless other actions must have the goal too.
func (r *runner) findLimitsGoal(l *Limits, jobs []job) error {
	if l.SideBySide == "" {
		jobs = slices.Concat([]job{l.Rows[l.Typical].job(l.Size)}, jobs)
	}
	return r.findGoal(jobs)
}

// capped returns the scenario with its own row's cap and a group of that size, or nil if there is no cap.
func (r *runner) capped(l *Limits) (*scenarios.Scenario, error) {
	row := &l.Rows[l.Typical]
	size := row.Cap()
	if size == 0 {
		return nil, nil
	}
	j := row.job(size)
	switch {
	case l.Limit == 0 || l.Limit == size:
	case l.Limit < size && l.Penalty > 0:
		whose := "The"
		if l.Variant != "" {
			whose = "In " + l.Variant + ", the"
		}
		r.note(fmt.Sprintf("%s cap's odds include the crowd penalty, so the limit where that starts stays at %d.",
			whose, l.Limit))
	default:
		j = j.withNumber(l.rule.MostInput, size)
	}
	return j.scenario()
}

// withNumber returns the job with a number for an input.
func (j job) withNumber(input model.Input, n int) job {
	input.Value = strconv.Itoa(n)
	return j.with(editsOf("", input)...)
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
