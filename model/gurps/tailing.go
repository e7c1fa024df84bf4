package gurps

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Tailing is following someone.
type Tailing struct {
	Effort
	Quarry       Quarry `whose:"the quarry's" help:"Who is followed. With no level, it has 10 plus the size of BAD."`
	InVehicle    bool   `default:"no" label:"in a vehicle" help:"The roll is against the lower of Driving and Shadowing."`
	QuarryOnFoot bool   `default:"no" help:"−2, when following in a vehicle."`
}

// A Quarry uses the better of its levels.
type Quarry struct {
	Vision      *int `range:"0..50" opposition:"3" label:"Vision" help:"Its Vision."`
	Observation *int `range:"0..50" opposition:"3" label:"Observation" help:"Its Observation."`
}

// worstUnseenMargin is the worst loss of the Quick Contest that only loses the quarry.
const worstUnseenMargin = -5

// Build implements [model.Action].
func (a *Tailing) Build(t *model.Table) {
	roll := a.contestRoll(t, byActor, a.following(t))
	roll.blockByPhones(t, a.involved(t, byActor))
	quarry := Watcher{Vision: a.Quarry.Vision, Observation: a.Quarry.Observation}
	roll.addRivals(t, "the quarry", 1, a.watcherLevel(t, quarry, "action.quarry", "vision", "observation"))
	follows := t.Chance("follows", "the tail stays on the quarry", model.Not("the tail does not stay on the quarry"))
	lost := t.Chance("lost", "the quarry is lost", model.Bad)
	seen := t.Chance("seen", "the tail is seen", model.Bad)
	writes := append([]sim.Var{follows, lost, seen}, roll.blockers...)
	roll.playOnce(t, writes, "tailing", func(o outcome, out *sim.Out) {
		lostBadly := o.margin != sim.Absent && o.margin < worstUnseenMargin
		spotted := lostBadly || o.blocked
		out.SetIf(follows, o.passed)
		out.SetIf(lost, !o.passed && !spotted)
		out.SetIf(seen, spotted)
		roll.silencePhones(out)
	})
}

// following returns what the tail rolls against: Shadowing or, in a vehicle, the lower of that and Driving.
func (a *Tailing) following(t *model.Table) skillFor {
	t.Use("action.in_vehicle")
	t.UseIf(a.InVehicle, "the tail is not in a vehicle", "action.quarry_on_foot")
	if !a.InVehicle {
		return skill(t, "shadowing")
	}
	var lower skillFor = func(m *Member) level {
		shadowing := m.level(t, "shadowing", stealthOnFoot)
		driving := m.level(t, "driving")
		if driving.Total < shadowing.Total {
			return driving
		}
		return shadowing
	}
	if a.QuarryOnFoot {
		return lower.plus("quarry on foot", -2)
	}
	return lower
}
