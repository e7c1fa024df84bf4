package gurps

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Flame is keeping a match or lighter lit while doing something active.
type Flame struct {
	Effort
	Checks int `range:"1..1000" default:"1" help:"How many DX-based rolls the carrier attempts."`
}

// Build implements [model.Action].
func (a *Flame) Build(t *model.Table) {
	c := a.test(t, byActor, skill(t, "dx").plus("open flame", -4))
	for _, r := range c.rollers {
		t.Use(r.Path("light"))
		if r.Light != "none" && r.Light != "match" && r.Light != "lighter" {
			t.Forbid(r.Path("light"), "only a match or a lighter can blow out, and %s carries a %s", r.Name, model.Spaced(r.Light))
		}
	}
	c.repeat(t, a.Checks, t.Holds("stays_lit", "the flame stays lit"), nil, func(verdict, *sim.Out) {})
}
