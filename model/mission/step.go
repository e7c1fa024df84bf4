package mission

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// A Step is one action of a mission.
type Step struct {
	Name     string         `required:"yes" help:"The name by which expressions read its results."`
	Begin    string         `words:"scene|interval|new_scene,day|new_day,episode|session" help:"A break before it, and before each repeat: a new scene or Interval, a new day after a night's rest, or a new episode."`
	If       Expression     `help:"The step is skipped unless this holds."`
	Group    model.FileOnly `help:"Who takes part: names, or entries with a name and inputs to override. Left out, everyone."`
	Action   model.Move     `required:"yes" help:"What is tried."`
	Adjust   []Adjust       `most:"20" help:"Modifiers that depend on what has happened."`
	Repeat   int            `range:"1..1000" default:"1" help:"How many times it is played, at most."`
	Until    Expression     `help:"Stops the repeats once this holds."`
	Outcomes []Outcome      `keyed:"name" short:"is" most:"100" help:"Results of the step's own. One called failed says when the step has gone wrong."`
}

// An Adjust changes a step's modifier.
type Adjust struct {
	If       Expression `help:"When it applies. Left out, always."`
	Modifier *int       `required:"yes" range:"-100..100" help:"What it adds to the action's modifier."`
}

// maxModifiers bounds the different totals of a step's adjustments, since the
// action is built once for each.
const maxModifiers = 32

// A builtStep is a step whose action is built.
type builtStep struct {
	*Step
	sheet *model.Sheet
	// table holds what each round starts afresh, and counts what lasts over rounds.
	table, counts *model.Table
	results       []model.Result
	// plays holds the action's rules for each of the totals that its adjustments can reach.
	totals []int
	plays  [][]sim.Part
	failed sim.Var
}

func (s *Step) build(sheet *model.Sheet, number int) *builtStep {
	b := &builtStep{Step: s, sheet: sheet, totals: []int{0},
		table:  sheet.Table(model.Place{Step: s.Name, Number: number, Skippable: s.If != "", Repeated: s.Repeat > 1}),
		counts: sheet.Table(model.Place{Step: s.Name, Number: number}),
	}
	for _, a := range s.Adjust {
		for _, total := range b.totals {
			if !slices.Contains(b.totals, total+*a.Modifier) {
				b.totals = append(b.totals, total+*a.Modifier)
			}
		}
		if len(b.totals) > maxModifiers {
			b.table.Forbid("adjust", "these adjustments can add up in more than %d ways, which is the limit", maxModifiers)
			b.totals = b.totals[:1]
			break
		}
		if a.If != "" {
			b.table.Show("adjusted", "%s if %s", model.Sum{}.Plus("modifier", *a.Modifier), inWords(a.If, b.sheet))
		}
	}
	if s.Until != "" && s.Repeat == 1 {
		b.table.Invalid("until", "until needs repeat: the most times that the step is played")
	}
	b.table.Use("if", "repeat", "until", "outcomes")
	first := len(sheet.Results)
	for i := 0; i < len(b.totals) && b.size() <= maxRules; i++ {
		move := s.Action
		move.Modifier += b.totals[i]
		b.plays = append(b.plays, b.table.Play(move))
	}
	b.results = slices.Clone(sheet.Results[first:])
	return b
}

// size is about how many rules the step can run.
func (b *builtStep) size() int {
	size := len(b.Outcomes) + len(b.Adjust) + 2*len(b.results)*sim.Bit(b.Repeat > 1)
	for _, play := range b.plays {
		size += sim.Size(play)
	}
	return size * b.Repeat
}

// headlines lists the results that could head a mission which ends in this step.
func (b *builtStep) headlines() []model.Result {
	own := slices.DeleteFunc(slices.Clone(b.results), func(r model.Result) bool { return r.Role != model.Outcome })
	return append(own, b.results...)
}

// assemble returns the step's rules, and adds its results to the names in scope.
func (b *builtStep) assemble(names *scope) []sim.Part {
	b.table.UseIf(len(b.renewals()) > 0, "there is nothing for the break to renew", "begin")
	parts, step := b.renewals(), sim.Block{Title: b.Name, Times: b.Repeat}
	reached := b.counts.Holds("reached", "the step "+model.Spaced(b.Name)+" is reached", model.As(model.Progress),
		func(r *model.Result) { r.Sure = b.If == "" })
	if b.If != "" {
		parts = append(parts, names.condition(b.table, "if", b.If, "").into(reached, "if of "+b.Name)...)
	}
	names.addLatest()
	times := b.counts.Counter("times", "times that "+model.Spaced(b.Name)+" is played", model.As(model.Progress),
		model.Short("times played"))
	names.addLatest()
	step.Parts = b.round(names, times)
	if b.Until != "" {
		step.If = b.sheet.Plan.Var(0)
		step.Parts = append(step.Parts, names.condition(b.table, "until", b.Until, b.Name).into(step.If, "until of "+b.Name)...)
	}
	played := append([]sim.Part{step}, b.failedInAnyRound(names)...)
	if b.If != "" {
		played = []sim.Part{sim.Block{If: reached, Is: 1, Parts: played}}
	}
	return append(parts, played...)
}

// failedInAnyRound returns the rule that makes a repeated step's own outcome
// "failed" count for all its rounds. While they go on, it is the latest round's.
func (b *builtStep) failedInAnyRound(names *scope) []sim.Part {
	failures, own := names.values[model.Fold(b.Name+".sum.failed")]
	if !own || b.Repeat == 1 || b.Until != "" {
		return nil
	}
	return []sim.Part{sim.Compute{To: b.failed, Value: sim.Binary{X: failures.v, Op: sim.NotEqual, Y: sim.Const(0)}}}
}

func (b *builtStep) renewals() []sim.Part { return b.sheet.Renewals(model.Break(b.Begin)) }

// round returns the rules of one playing of the step.
func (b *builtStep) round(names *scope, times sim.Var) []sim.Part {
	var parts []sim.Part
	if b.Begin != "" && b.Repeat > 1 {
		again := b.sheet.Plan.Var(0)
		parts = append(parts, sim.Block{If: again, Is: 1, Parts: b.renewals()}, sim.Set{Var: again, To: 1})
	}
	// Only a repeated step's adjustments can look at the step itself.
	var adjusting []sim.Part
	total := sim.None
	if b.Repeat == 1 {
		total, adjusting = b.adjustments(names)
	}
	for _, r := range b.results {
		names.add(r, maxResult)
	}
	opening := b.table.Opening()
	// An outcome sees the count and the totals with this round in them.
	closing := append(b.sums(names, b.results), model.Increase(times, 1))
	for _, o := range b.Outcomes {
		before := len(b.sheet.Results)
		closing = append(closing, o.define(b.table, names, b.Name)...)
		defined := slices.Clone(b.sheet.Results[before:])
		b.results, closing = append(b.results, defined...), append(closing, b.sums(names, defined)...)
	}
	closing = append(closing, b.failure(names)...)
	if b.Repeat > 1 {
		total, adjusting = b.adjustments(names)
	}
	parts = slices.Concat(parts, adjusting, opening)
	for i, play := range b.plays {
		parts = append(parts, sim.Block{If: total, Is: b.totals[i], Else: i > 0, Parts: play})
	}
	return slices.Concat(parts, b.sheet.Renewals(b.table.Passed()), closing)
}

// adjustments returns the variable that holds their total, and the rules that set it.
func (b *builtStep) adjustments(names *scope) (sim.Var, []sim.Part) {
	if len(b.Adjust) == 0 {
		return sim.None, nil
	}
	total := number(0)
	for i, a := range b.Adjust {
		applies := number(1)
		if a.If != "" {
			applies = names.condition(b.table, "adjust."+strconv.Itoa(i+1)+".if", a.If, b.Name)
		}
		total = names.operate("+", total, names.operate("*", names.settled(applies), number(float64(*a.Modifier))))
	}
	v := b.sheet.Plan.Var(0)
	return v, total.into(v, names.about)
}

// sums declares the running totals of a repeated step's results, and returns
// their rules. In a step played once, a total is another name for its result.
func (b *builtStep) sums(names *scope, results []model.Result) []sim.Part {
	var parts []sim.Part
	for _, r := range results {
		key := "sum." + qualified(r.Member, r.Key)
		if b.Repeat == 1 {
			names.addOnce(b.Name+"."+key, r)
			continue
		}
		sum := b.counts.Counter(key, "the total of "+r.TitleInStep()+" over its repeats", model.As(model.Total),
			model.Short(r.TitleInStep()+", added up"))
		names.add(b.sheet.Results[len(b.sheet.Results)-1], maxValue*float64(b.Repeat))
		parts = append(parts, sim.Add{From: r.Var, To: sum, Times: 1})
	}
	return parts
}

// failure returns the rule that says whether the step went wrong: in any round
// or, where it is repeated until something holds, in the last.
func (b *builtStep) failure(names *scope) []sim.Part {
	if own, ok := names.values[model.Fold(b.Name+".failed")]; ok {
		if b.failed = own.v; !own.truth {
			b.table.Invalid("outcomes.failed", "failed says when the step has gone wrong, so it must be a yes or no")
		}
		return nil
	}
	i := slices.IndexFunc(b.results, func(r model.Result) bool { return r.Decides })
	if i < 0 {
		i = slices.IndexFunc(b.results, func(r model.Result) bool { return !r.Measure && r.Role == model.OfAction })
	}
	if i < 0 {
		return nil
	}
	decider := b.results[i]
	b.failed = b.counts.Chance("failed", "the step "+model.Spaced(b.Name)+" fails", model.As(model.Progress), model.Bad,
		model.Not("the step "+model.Spaced(b.Name)+" does not fail"))
	names.addLatest()
	return []sim.Part{failureRule(decider.Var, b.failed, decider.Bad, b.Until != "")}
}

// failureRule sets failed where decider is bad. If only the last round counts, it also clears it.
func failureRule(decider, failed sim.Var, bad, lastOnly bool) sim.Part {
	return sim.Keyed{Key: fmt.Sprint("failure ", bad, lastOnly), Parts: []sim.Part{&sim.Single{
		Reads:  []sim.Var{decider},
		Writes: []sim.Var{failed},
		End: func(in sim.Values, _ int, out *sim.Out) {
			if wrong := in.Is(decider) == bad; wrong || lastOnly {
				out.SetIf(failed, wrong)
			}
		},
	}}}
}
