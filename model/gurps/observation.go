package gurps

import (
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Observation is noticing something that is not obvious.
type Observation struct {
	Effort
	Hidden   *Hidden `help:"A hidden sentry, which makes it a Quick Contest."`
	Darkness int     `range:"-10..0" default:"0" help:"The darkness penalty, where −10 is total darkness."`
	Distance *int    `range:"0..10000" default:"1" help:"Yards to the thing, to see whether a light reaches it."`
}

// Hidden has one of its two levels.
type Hidden struct {
	Stealth    *int `range:"0..50" opposition:"3" help:"Its Stealth. It must win, so a tie notices it."`
	Camouflage *int `range:"0..50" opposition:"3" help:"Its Camouflage. A tie leaves it hidden."`
}

// reach is how many yards each light removes darkness for.
var reach = map[string]int{"match": 1, "lighter": 1, "glow_stick": 2, "hand_flare": 5, "electric_lantern": 5,
	"mini_flashlight": 5, "heavy_flashlight": 10, "small_tactical_light": 25, "large_tactical_light": 100}

const (
	totalDarkness = -10
	byDisplay     = -3
)

// Build implements [model.Action].
func (a *Observation) Build(t *model.Table) {
	dark := a.darkness(t)
	c := a.test(t, byBest, func(m *Member) level {
		l := m.level(t, "observation")
		if !m.NightVision {
			l.Sum = l.Plus("darkness", dark)
		}
		l.blind = !m.NightVision && dark == totalDarkness
		t.UseIf(dark < 0, "there is no darkness penalty", m.Path("night_vision"))
		return l
	}).searching(t)
	if dark == totalDarkness {
		t.Note("In total darkness, whoever has no light and no night-vision gear is blind.")
	}
	t.UseUnder("action.hidden", "stealth", "camouflage")
	switch h := a.Hidden; {
	case h == nil:
	case (h.Stealth == nil) == (h.Camouflage == nil):
		t.Invalid("action.hidden", "what is hidden has either stealth or camouflage")
	case h.Stealth != nil:
		c.winTies = true
		c.against(t, "the hidden one", 1, model.Sum{}.With("Stealth", *h.Stealth))
		t.Note("Whoever uses Stealth must win the Quick Contest, so a tie notices them.")
	default:
		c.against(t, "the hidden one", 1, model.Sum{}.With("Camouflage", *h.Camouflage))
		t.Note("Camouflage must be beaten, so a tie leaves it hidden.")
	}
	notices := t.Chance("notices", "the squad notices it")
	c.add(t, []sim.Var{notices}, func(v verdict, out *sim.Out) { out.SetIf(notices, v.passed) })
}

// darkness is the penalty that is left with all of the squad's lights.
func (a *Observation) darkness(t *model.Table) int {
	dark := a.Darkness
	t.Use("action.darkness")
	anyLit := slices.ContainsFunc(a.Group, func(m Member) bool { return m.Light != "none" })
	t.UseIf(dark < 0 && anyLit, "it only says whether a light reaches through the dark", "action.distance")
	for i := range a.Group {
		t.UseIf(dark < 0, "it is not dark", a.Group[i].Path("light"))
	}
	for _, m := range a.Group {
		if yards, lit := reach[m.Light]; lit && dark < 0 && *a.Distance <= yards {
			t.Note("%s's %s reaches that far, so there is no darkness penalty.", m.Name, model.Spaced(m.Light))
			return 0
		}
		if m.Light == "backlit_display" && *a.Distance <= 1 {
			dark = max(dark, byDisplay)
		}
	}
	return dark
}
