package hunter

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Extended makes a roll into several, towards a total.
type Extended struct {
	Target int  `required:"yes" range:"1..200" help:"The successes needed."`
	Rolls  *int `range:"1..100" help:"The most rolls allowed. Left out, it is Attribute + Skill, and one more for a Specialty."`
}

// build lays out one teamwork roll after another. Each is a rule of its own, so
// the total so far does not multiply the helpers' states.
func (e *Extended) build(t *model.Table, first opening, dots int, g grades, successes sim.Var) {
	if first.foe != nil {
		t.Forbid("action.extended", "an extended action is rolled towards a total, not against an opponent's roll; use resisted_by")
	}
	t.Use("action.extended.rolls")
	allowed := max(dots, 1)
	if e.Rolls != nil {
		allowed = *e.Rolls
	}
	t.Show("extended", "%s in at most %s", model.Plural(e.Target, "success", "successes"), model.Plural(allowed, "roll", "rolls"))
	t.Note("In an extended action Willpower applies to the first roll, any helpers roll before each roll, and one exceptional roll makes a success exceptional.")

	rolls := t.Counter("rolls", "rolls made")
	total, shone, fumbled, going := t.Scratch(0), t.Scratch(0), t.Scratch(0), t.Scratch(1)
	first.writes = []sim.Var{total, shone, fumbled, rolls}
	first.report = func(r rolled, out *sim.Out) {
		out.Add(total, r.successes)
		out.Add(rolls, 1)
		out.SetIf(fumbled, r.dramatic)
		if r.exceptional {
			out.SetIf(shone, true)
		}
	}
	goOn := &sim.Single{Reads: []sim.Var{total, fumbled}, Writes: []sim.Var{going}, End: func(in sim.Values, _ int, out *sim.Out) {
		out.SetIf(going, in.Get(total) < e.Target && !in.Is(fumbled))
	}}
	t.Add(first.rules(t)...)
	if c := &first.crew; allowed > 1 {
		again := &sim.Rule[turn]{
			Writes: first.writes,
			Start:  func(sim.Values) turn { return c.begin(turn{}) },
			Roll:   c.roll,
			Next:   c.next,
			End: func(s turn, out *sim.Out) {
				first.report(rolled{s.won, c.exceptional(s), s.fumbled, int(s.successes)}, out)
			},
		}
		t.Add(goOn, sim.Block{If: going, Is: 1, Times: allowed - 1, Parts: []sim.Part{again, goOn}})
	}
	t.Add(&sim.Single{Reads: []sim.Var{total, shone, fumbled}, Writes: append(g.vars(), successes), End: func(in sim.Values, _ int, out *sim.Out) {
		won := in.Get(total) >= e.Target
		g.set(out, rolled{won: won, exceptional: won && in.Is(shone), dramatic: in.Is(fumbled)})
		out.Set(successes, in.Get(total))
	}})
}
