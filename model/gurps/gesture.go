package gurps

import (
	"fmt"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Gesture is signalling without a sound.
type Gesture struct {
	Effort
	Complex bool `default:"no" help:"More than a simple concept, which never gets through."`
}

// Build implements [model.Action].
func (a *Gesture) Build(t *model.Table) {
	roll := a.squadRoll(t, byActor, skill(t, "gesture"))
	roll.secret = true
	t.Use("action.complex")
	if a.Complex {
		t.Note("A complex message never gets through by gesture, but a critical failure still misleads.")
	}
	delivered := t.Chance("delivered", "the signal is understood")
	silent := t.Chance("silent", "the signal conveys nothing", model.Bad,
		model.Short("nothing conveyed"), model.Not("the signal conveys something"))
	garbled := t.Chance("garbled", "the signal is misread", model.Bad)
	writes := []sim.Var{delivered, silent, garbled}
	roll.playOnce(t, writes, fmt.Sprint("gesture", a.Complex), func(o outcome, out *sim.Out) {
		understood := o.passed && !a.Complex
		misread := o.grade == criticalFailure
		out.SetIf(delivered, understood)
		out.SetIf(silent, !understood && !misread)
		out.SetIf(garbled, misread)
	})
}
