package gurps

import (
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Observation is noticing something that is not obvious.
type Observation struct {
	Effort
	Hidden   *Hidden `label:"hidden sentry" whose:"the sentry's" help:"A hidden sentry, which makes it a Quick Contest. With no level, its Stealth is 10 plus the size of BAD."`
	Darkness int     `range:"-10..0" default:"0" help:"The darkness penalty, where −10 is total darkness."`
	Distance *int    `range:"0..10000" default:"1" help:"Yards to the thing, to see whether a light reaches it."`
}

// Hidden has one of its two levels, or neither.
type Hidden struct {
	Stealth    *int `range:"0..50" opposition:"3" label:"Stealth" help:"Its Stealth. It must win, so a tie notices it."`
	Camouflage *int `range:"0..50" opposition:"3" label:"Camouflage" help:"Its Camouflage. A tie leaves it hidden."`
}

// reach is how many yards each light removes darkness for.
var reach = map[string]int{
	"match":                1,
	"lighter":              1,
	"glow_stick":           2,
	"hand_flare":           5,
	"electric_lantern":     5,
	"mini_flashlight":      5,
	"heavy_flashlight":     10,
	"small_tactical_light": 25,
	"large_tactical_light": 100,
}

const (
	totalDarkness = -10
	// A backlit display leaves a penalty of displayDarkness at worst, within displayReach yards.
	displayDarkness = -3
	displayReach    = 1
)

// Build implements [model.Action].
func (a *Observation) Build(t *model.Table) {
	darkness := a.darkness(t)
	looking := func(m *Member) level {
		t.UseIf(darkness < 0, "there is no darkness penalty", m.Path("night_vision"))
		own := m.level(t, "observation")
		if !m.NightVision {
			own.Sum = own.Plus("darkness", darkness)
			own.blind = darkness == totalDarkness
		}
		return own
	}
	roll := a.rollOrContest(t, a.Hidden != nil, byBest, looking)
	roll.makeSearch(t)
	if darkness == totalDarkness {
		t.Note("In total darkness, whoever has no light and no night-vision gear is blind.")
	}
	if a.Hidden != nil {
		a.oppose(t, roll)
	}
	notices := t.Chance("notices", "the squad notices it", model.Not("the squad does not notice it"))
	roll.playOnce(t, []sim.Var{notices}, "observation", func(o outcome, out *sim.Out) {
		out.SetIf(notices, o.passed)
	})
}

// oppose makes the squad's roll a Quick Contest against whoever is hidden.
func (a *Observation) oppose(t *model.Table, roll *squadRoll) {
	t.Use("action.hidden")
	h := a.Hidden
	switch {
	case h.Camouflage == nil:
		roll.winsTies = true
		roll.addRivals(t, "the hidden one", 1, a.givenOrFromBAD(t, "Stealth", h.Stealth))
		t.Note("Whoever uses Stealth must win the Quick Contest, so a tie notices them.")
	case h.Stealth == nil:
		roll.addRivals(t, "the hidden one", 1, model.Sum{}.With("Camouflage", *h.Camouflage))
		t.Note("Camouflage must be beaten, so a tie leaves it hidden.")
	default:
		t.Invalid("action.hidden", "what is hidden has either stealth or camouflage")
	}
}

// darkness returns the penalty that is left with all of the squad's lights.
func (a *Observation) darkness(t *model.Table) int {
	isDark := a.Darkness < 0
	anyLit := slices.ContainsFunc(a.Group, func(m Member) bool { return m.Light != "none" })
	t.Use("action.darkness")
	t.UseIf(isDark && anyLit, "it only says whether a light reaches through the dark", "action.distance")
	for _, m := range a.Group {
		t.UseIf(isDark, "it is not dark", m.Path("light"))
	}
	if !isDark {
		return 0
	}
	penalty := a.Darkness
	for _, m := range a.Group {
		if yards, ok := reach[m.Light]; ok && *a.Distance <= yards {
			t.Note("%s's %s reaches that far, so there is no darkness penalty.", m.Name, model.Spaced(m.Light))
			return 0
		}
		if m.Light == "backlit_display" && *a.Distance <= displayReach {
			penalty = max(penalty, displayDarkness)
		}
	}
	return penalty
}
