package mission

import (
	"fmt"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/lang"
	"github.com/teamodds/teamodds/sim"
)

// A Step is one action of a mission.
type Step struct {
	Name     string          `required:"yes" help:"The name by which expressions read its results."`
	Begin    string          `rare:"yes" label:"break before it" words:"scene|interval|new_scene,day|new_day,episode|session" help:"A break before it, and before each repeat: a new scene or Interval, a new day after a night's rest, or a new episode."`
	If       lang.Expression `label:"condition" help:"The step is skipped unless this holds."`
	Group    model.FileOnly  `label:"who takes part" help:"Who takes part: names, or entries with a name and inputs to override. Left out, everyone."`
	Action   model.Move      `required:"yes" help:"What is tried."`
	Adjust   []Adjust        `rare:"yes" label:"adjustments" whose:"adjustment %s's" most:"20" help:"Modifiers that depend on what has happened."`
	Repeat   int             `rare:"yes" range:"1..1000" default:"1" help:"How many times it is played, at most."`
	Until    lang.Expression `rare:"yes" help:"Stops the repeats once this holds."`
	Outcomes []Outcome       `rare:"yes" keyed:"name" short:"value" most:"100" help:"Results of the step's own. One called failed says when the step has gone wrong."`
}

// maxRepeat is the top of the range of [Step.Repeat].
const maxRepeat = 1000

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
	// reach is what the adjustments can come to, once they are compiled.
	reach span
	// waiting is a roll that reads earlier results, and so is built only once those have names.
	waiting *lang.Roll
	failed  sim.Var
}

func (s *Step) build(sheet *model.Sheet, known *recordings, number int, reach span) *builtStep {
	b := &builtStep{
		Step:   s,
		sheet:  sheet,
		table:  sheet.Table(model.Place{Step: s.Name, Number: number, Skippable: s.If != "", Repeated: s.Repeat > 1}),
		counts: sheet.Table(model.Place{Step: s.Name, Number: number}),
	}
	b.totals = b.totalsWithin(reach)
	b.showAdjustments()
	b.table.Use("if", "repeat", "outcomes")
	b.table.UseIf(s.Repeat > 1, "the step is played only once, unless repeat allows more", "until")
	if roll, ok := s.Action.Action.(*lang.Roll); ok && roll.Reads() {
		b.waiting = roll
	} else {
		known.play(b)
	}
	return b
}

// play builds the action for each total of the adjustments.
func (b *builtStep) play(action model.Action) {
	first := len(b.sheet.Results)
	size := 0
	for _, total := range b.totals {
		if size > maxRules {
			b.table.Forbid("adjust", "this action is too large to build for so many different modifiers")
			break
		}
		parts := b.playWith(action, total)
		b.plays = append(b.plays, parts)
		size += sim.Size(parts)
	}
	b.takeResults(first)
}

// takeResults makes the sheet's results from first on the step's. It shares their memory until it has more.
func (b *builtStep) takeResults(first int) { b.results = slices.Clip(b.sheet.Results[first:]) }

// size is about how many rules the step has, or can run in all its rounds if that is more.
func (b *builtStep) size() int {
	all, longest := 0, 0
	for _, play := range b.plays {
		all += sim.Size(play)
		longest = max(longest, sim.Size(play))
	}
	round := longest + len(b.Outcomes) + len(b.Adjust)
	if b.Repeat > 1 {
		round += 2 * len(b.results)
	}
	return max(all, round*b.Repeat)
}

// checkNames refuses a step whose results have the names of carried state.
func (b *builtStep) checkNames(names *scope) {
	for _, r := range b.results {
		if known, _ := names.find(r.Name); known.carried {
			b.table.Invalid("name", "%s could mean this step's result or someone's own; give the step another name",
				r.Name)
			return
		}
	}
}

// headlines lists the results that could head a mission which ends in this step.
func (b *builtStep) headlines() []model.Result {
	own := slices.DeleteFunc(slices.Clone(b.results), func(r model.Result) bool { return r.Role != model.Outcome })
	return append(own, b.results...)
}

// assemble returns the step's rules, and adds its results to the names in scope.
func (b *builtStep) assemble(names *scope) []sim.Part {
	parts := b.renewals()
	b.table.UseIf(len(parts) > 0, "there is nothing for the break to renew", "begin")
	sure := func(r *model.Result) { r.Sure = b.If == "" }
	reached := b.counts.Holds("reached", "the step "+model.Spaced(b.Name)+" is reached", model.As(model.Progress), sure)
	if b.If != "" {
		parts = append(parts, b.If.Condition(b.table, "if", names.from("")).Into(reached)...)
	}
	names.addLatest()
	times := b.counts.Counter("times", "times that "+model.Spaced(b.Name)+" is played",
		model.As(model.Progress), model.Short("times played"))
	names.addLatest()

	own := names.from(b.Name)
	rounds := sim.Block{Title: b.Name, Times: b.Repeat, Parts: b.round(own, times)}
	if b.Until != "" {
		rounds.If = b.sheet.Plan.Var(0)
		rounds.Parts = append(rounds.Parts, b.Until.Condition(b.table, "until", own).Into(rounds.If)...)
	}
	played := append([]sim.Part{rounds}, b.failedInAnyRound(names)...)
	if b.If != "" {
		played = []sim.Part{sim.Block{If: reached, Is: 1, Parts: played}}
	}
	return append(parts, played...)
}

// failedInAnyRound returns the rule that makes a repeated step's own outcome
// "failed" count for all its rounds. While they go on, it is the latest round's.
func (b *builtStep) failedInAnyRound(names *scope) []sim.Part {
	failures, hasOwn := names.find(b.Name + ".sum.failed")
	if !hasOwn || b.Repeat == 1 || b.Until != "" {
		return nil
	}
	return []sim.Part{sim.Compute{To: b.failed, Value: sim.Binary{X: failures.Var, Op: sim.NotEqual, Y: sim.Const(0)}}}
}

func (b *builtStep) renewals() []sim.Part { return b.sheet.Renewals(model.Break(b.Begin)) }

// round returns the rules of one playing of the step.
func (b *builtStep) round(names view, times sim.Var) []sim.Part {
	var renewing []sim.Part
	if b.Begin != "" && b.Repeat > 1 {
		again := b.sheet.Plan.Var(0)
		renewing = []sim.Part{sim.Block{If: again, Is: 1, Parts: b.renewals()}, sim.Set{Var: again, To: 1}}
	}
	if b.waiting != nil {
		b.play(b.waiting.In(names))
	}
	// Only a repeated step's adjustments can look at the step itself.
	var adjusting, playing []sim.Part
	if b.Repeat == 1 {
		adjusting, playing = b.adjustments(names, sim.None)
	}
	for _, r := range b.results {
		names.add(r)
	}
	opening := b.table.Opening()
	closing := b.closing(names, times)
	if b.Repeat > 1 {
		adjusting, playing = b.adjustments(names, times)
	}
	return slices.Concat(renewing, adjusting, opening, playing, b.sheet.Renewals(b.table.Passed()), closing)
}

// closing returns the rules that follow the action in each round: totals, outcomes and failure.
func (b *builtStep) closing(names view, times sim.Var) []sim.Part {
	// An outcome sees the count and the totals with this round in them.
	parts := append(b.sums(names.scope, b.results), model.Increase(times, 1))
	for _, o := range b.Outcomes {
		before := len(b.sheet.Results)
		parts = append(parts, o.define(b.table, names)...)
		defined := slices.Clone(b.sheet.Results[before:])
		b.results = append(b.results, defined...)
		parts = append(parts, b.sums(names.scope, defined)...)
	}
	return append(parts, b.failure(names.scope)...)
}

// sums declares the running totals of a repeated step's results, and returns
// their rules. In a step played once, a total is another name for its result.
func (b *builtStep) sums(names *scope, results []model.Result) []sim.Part {
	var parts []sim.Part
	for _, r := range results {
		key := "sum." + qualified(r.Member, r.Key)
		if b.Repeat == 1 {
			names.addZeroed(b.Name+"."+key, r)
			continue
		}
		sum := b.counts.Counter(key, "the total of "+r.TitleInStep()+" over its repeats",
			model.As(model.Total), model.Short(r.TitleInStep()+", added up"))
		names.addLatest()
		parts = append(parts, sim.Add{From: r.Var, To: sum, Times: 1})
	}
	return parts
}

// failure returns the rule that says whether the step went wrong: in any round
// or, where it is repeated until something holds, in the last.
func (b *builtStep) failure(names *scope) []sim.Part {
	if own, ok := names.find(b.Name + ".failed"); ok {
		b.failed = own.Var
		if !own.Truth {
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
	step := "the step " + model.Spaced(b.Name)
	b.failed = b.counts.Chance("failed", step+" fails", model.As(model.Progress), model.Bad,
		model.Not(step+" does not fail"))
	names.addLatest()
	return []sim.Part{failureRule(decider.Var, b.failed, decider.Bad, b.Until != "")}
}

// failureRule sets failed where decider is bad. If only the last round counts, it also clears it.
func failureRule(decider, failed sim.Var, bad, lastOnly bool) sim.Part {
	rule := &sim.Single{
		Reads:  []sim.Var{decider},
		Writes: []sim.Var{failed},
		End: func(in sim.Values, _ int, out *sim.Out) {
			if wrong := in.Is(decider) == bad; wrong || lastOnly {
				out.SetIf(failed, wrong)
			}
		},
	}
	return sim.Keyed{Key: fmt.Sprint("failure ", bad, lastOnly), Parts: []sim.Part{rule}}
}
