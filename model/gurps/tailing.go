package gurps

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Tailing is following someone.
type Tailing struct {
	Effort
	Quarry       Quarry `required:"yes" help:"Who is followed."`
	InVehicle    bool   `default:"no" help:"The roll is against the lower of Driving and Shadowing."`
	QuarryOnFoot bool   `default:"no" help:"−2, when following in a vehicle."`
}

// A Quarry uses the better of its levels.
type Quarry struct {
	Vision      *int `range:"0..50" opposition:"3" help:"Its Vision."`
	Observation *int `range:"0..50" opposition:"3" help:"Its Observation."`
}

// Build implements [model.Action].
func (a *Tailing) Build(t *model.Table) {
	const worstUnseen = -5
	following := skill(t, "shadowing")
	t.Use("action.in_vehicle")
	t.UseIf(a.InVehicle, "the tail is not in a vehicle", "action.quarry_on_foot")
	if a.InVehicle {
		following = skillFor(func(m *Member) level {
			shadowing, driving := m.level(t, "shadowing", onFoot), m.level(t, "driving")
			if driving.Total < shadowing.Total {
				return driving
			}
			return shadowing
		}).plus("quarry on foot", -2*sim.Bit(a.QuarryOnFoot))
	}
	c := a.test(t, byActor, following).betrayedBy(t, a.involved(t, byActor))
	quarry := Watcher{Vision: a.Quarry.Vision, Observation: a.Quarry.Observation}
	c.against(t, "the quarry", 1, quarry.best(t, "action.quarry", "vision", "observation"))
	follows := t.Chance("follows", "the tail stays on the quarry")
	lost := t.Chance("lost", "the quarry is lost", model.Bad)
	seen := t.Chance("seen", "the tail is seen", model.Bad)
	c.add(t, append([]sim.Var{follows, lost, seen}, c.spoilers...), func(v verdict, out *sim.Out) {
		spotted := v.spoilt || v.margin != sim.Absent && v.margin < worstUnseen
		out.SetIf(follows, v.passed)
		out.SetIf(lost, !v.passed && !spotted)
		out.SetIf(seen, spotted)
		c.silencePhones(out)
	})
}
