package gurps

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Network is the whole squad staying in touch.
type Network struct {
	Signal
	Checks int `range:"1..1000" default:"1" help:"How many times it is put to the test."`
}

// Build implements [model.Action].
func (a *Network) Build(t *model.Table) {
	roll := a.connect(t, covered, a.Group)
	t.UseIf(a.BAD != 0, "it only makes BAD count, and there is none", "action.jamming")
	t.Note("Once the network goes down, it stays down for the episode.")
	up := t.Holds("stays_up", "the network stays up", model.Not("the network goes down"))
	down := t.Carry(model.Carried{Key: "network_down", Label: "the network has gone down", Flag: true})
	t.Reset(down, model.Episode)
	roll.blockers = append(roll.blockers, down)
	phones := a.phoneMishap(t, roll)
	writes := append(phones.writes(), down)
	roll.playUntilFailure(t, a.Checks, up, writes, "network", func(o outcome, out *sim.Out) {
		phones.report(o, out)
		// A network that could not be set up has not gone down.
		if !o.blocked && !roll.hopeless {
			out.SetIf(down, true)
		}
	})
}
