package hunter

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// The Merits that change a roll by themselves.
const (
	fastReflexes = "fast_reflexes"
	ironStamina  = "iron_stamina"
)

const (
	// humanSize is what Health adds to Stamina, and usualHealth is Health where Stamina is not known.
	humanSize   = 5
	usualHealth = 7
	// woundedBoxes is how many of the last Health boxes each cost a die.
	woundedBoxes = 3
)

// health returns the character's Health boxes.
func (c *Character) health() int {
	if c.Health != nil {
		return *c.Health
	}
	if stamina, known := c.Traits["stamina"]; known {
		return humanSize + stamina
	}
	return usualHealth
}

// startingDamage returns the boxes that are filled on the character's sheet.
func (c *Character) startingDamage() int {
	if c.Damage == nil {
		return 0
	}
	return *c.Damage
}

// woundPenalty returns the dice, from 0 to 3, that so much damage costs the character.
func (c *Character) woundPenalty(damage int) int {
	if damage == 0 {
		return 0
	}
	boxesLeft := max(c.health()-damage, 0)
	return max(woundedBoxes-boxesLeft-c.Merits[ironStamina], 0)
}

// downAt reports whether so much damage fills the character's last Health box.
func (c *Character) downAt(damage int) bool { return damage >= c.health() }

// carryDamage returns the hunter's filled boxes, which start as the sheet's. Only an action that
// wounds hunters asks for it: later steps take that as the sign that their pools may have changed.
func (m *Member) carryDamage(t *model.Table) sim.Var {
	return t.Carry(model.Carried{Member: m.Name, Key: "damage", Label: "damage taken", Start: m.startingDamage()})
}

// carryDamage returns the opponent's filled boxes, which start as the sheet's. A step that
// does not give them goes on from an earlier step.
func (o *Opponent) carryDamage(t *model.Table) sim.Var {
	const advice = "give different opponents different names"
	t.UseIf(t.InMission(), "nothing here wounds it", opponentPath+".health")
	if t.InMission() && o.Health != nil {
		t.Carry(model.Carried{Member: o.Name, Key: "health", Start: *o.Health, Clash: advice})
		t.Note("Opponents of the same name, or of none, are one and keep their wounds.")
	}
	start := o.startingDamage()
	if earlier, met := t.Carrying(o.Name, "damage"); met && o.Damage == nil {
		start = earlier.Start
	}
	return t.Carry(model.Carried{
		Member: o.Name,
		Key:    "damage",
		Label:  "damage taken",
		Start:  start,
		Clash:  "give its damage in the first step only, or " + advice,
	})
}
