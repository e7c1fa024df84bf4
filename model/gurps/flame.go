package gurps

import (
	"github.com/teamodds/teamodds/model"
)

// Flame is keeping a match or lighter lit while doing something active.
type Flame struct {
	Effort
	Checks int `range:"1..1000" default:"1" help:"How many DX-based rolls the carrier attempts."`
}

// Build implements [model.Action].
func (a *Flame) Build(t *model.Table) {
	roll := a.squadRoll(t, byActor, skill(t, "dx").plus("open flame", -4))
	for _, r := range roll.rollers {
		t.Use(r.Path("light"))
		if r.Light != "none" && r.Light != "match" && r.Light != "lighter" {
			t.Forbid(r.Path("light"), "only a match or a lighter can blow out, and %s carries a %s",
				r.Name, model.Spaced(r.Light))
		}
	}
	staysLit := t.Holds("stays_lit", "the flame stays lit", model.Not("the flame goes out"))
	roll.playUntilFailure(t, a.Checks, staysLit, nil, "flame", nil)
}
