package hunter

import (
	"slices"
	"unique"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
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
	t.UseIf(t.InMission() || o.Damage != nil, "nothing here wounds it", opponentPath+".health")
	if t.InMission() && o.Health != nil {
		const clash = "give it the same Health in each step, or " + advice
		t.Carry(model.Carried{Member: o.Name, Key: "health", Start: *o.Health, Clash: clash})
		t.Note("An opponent keeps its wounds from step to step. Give a different one a name of its own.")
	}
	return t.Carry(model.Carried{
		Member: o.Name,
		Key:    "damage",
		Label:  "damage taken",
		Start:  o.damageAtStart(t),
		Clash:  "give its damage in the first step only, or " + advice,
	})
}

// damageAtStart returns the boxes that the opponent has filled as the scenario starts.
func (o *Opponent) damageAtStart(t *model.Table) int {
	if o.Damage == nil {
		return t.StartOf(o.Name, "damage")
	}
	return o.startingDamage()
}

// afterAttacks returns the opponent with the Health that an earlier attack or fight gave it, if this step gives none.
func (o *Opponent) afterAttacks(t *model.Table) *Opponent { return o.withHealthFrom(t, attackedHealth) }

func (o *Opponent) withHealthFrom(t *model.Table, key string) *Opponent {
	earlier, met := t.Carrying(o.Name, key)
	if !met || o.Health != nil {
		return o
	}
	known := *o
	known.Health = &earlier.Start
	return &known
}

// underAttack returns the opponent with the Health that an earlier step gave it, if this
// step gives none, and passes its Health on to later steps.
func (o *Opponent) underAttack(t *model.Table) *Opponent {
	if !t.InMission() {
		return o
	}
	o = o.withHealthFrom(t, "health").afterAttacks(t)
	if _, met := t.Carrying(o.Name, attackedHealth); !met {
		t.Carry(model.Carried{Member: o.Name, Key: attackedHealth, Start: o.health()})
	}
	return o
}

// attackedHealth is the key of the Health that an opponent had when it was first attacked.
const attackedHealth = "health_when_attacked"

// sheetPenalty returns the dice that the damage on the character's sheet costs.
func (c *Character) sheetPenalty() int { return c.woundPenalty(c.startingDamage()) }

// startsDown reports whether the character's sheet has every box filled.
func (c *Character) startsDown() bool { return c.Damage != nil && c.downAt(*c.Damage) }

// whyDown says why a character who starts down is out.
func (c *Character) whyDown() string {
	return model.Number(c.startingDamage()) + " damage, and Health " + model.Number(c.health())
}

// ownDice is what the member's modifier and the wounds on their sheet add to each of their actions.
func (m *Member) ownDice() int { return m.Modifier - m.sheetPenalty() }

// woundedPools is [Rules.poolsFrom], less what the wounds on the member's sheet cost.
func (r Rules) woundedPools(m *Member, base int) effortPools {
	return r.poolsFrom(&m.Character, base-m.sheetPenalty())
}

// takenOut stands in place of the dice that new wounds cost, for someone whose boxes are all filled.
const takenOut = woundedBoxes + 1

// newWounds returns a variable for the dice that earlier steps' damage costs the hunter, beyond what their
// sheet's does. It is [sim.None] if no step can have wounded them, or if this one says what damage they have.
func (m *Member) newWounds(t *model.Table) sim.Var {
	if !t.InMission() || m.StepGives("damage") {
		return sim.None
	}
	damage, mayBeWounded := t.Carrying(m.Name, "damage")
	if !mayBeWounded {
		return sim.None
	}
	lost := t.Scratch(0)
	rule := &sim.Single{
		Reads:  []sim.Var{damage.Var},
		Writes: []sim.Var{lost},
		End: func(in sim.Values, _ int, out *sim.Out) {
			if filled := in.Get(damage.Var); m.downAt(filled) {
				out.Set(lost, takenOut)
			} else {
				out.Set(lost, m.woundPenalty(filled)-m.sheetPenalty())
			}
		},
	}
	t.Add(model.KeyedBy(rule, "new wounds", m.bodyKey()))
	t.Note("Wounds from earlier steps cost dice. A hunter who is out takes no part, and nobody takes their place.")
	return lost
}

// helperWounds holds what each helper's new wounds cost, a byte each. It is a handle, so that
// the states that hold one stay small. The zero value is that of helpers who have none.
type helperWounds struct{ handle unique.Handle[string] }

func (w helperWounds) of(helper int8) int {
	if w == (helperWounds{}) {
		return 0
	}
	return int(int8(w.handle.Value()[helper]))
}

// without returns the wounds with one helper's left out.
func (w helperWounds) without(helper int8) helperWounds {
	if w.of(helper) == 0 {
		return w
	}
	lost := []byte(w.handle.Value())
	lost[helper] = 0
	return newHelperWounds(lost)
}

func newHelperWounds(lost []byte) helperWounds {
	if slices.Max(lost) == 0 {
		return helperWounds{}
	}
	return helperWounds{unique.Make(string(lost))}
}

// woundVars lists the variables for the new wounds of the primary and the helpers, if they can have any.
func (tm *team) woundVars() []sim.Var {
	var vars []sim.Var
	if tm.lead.wounds != sim.None {
		vars = append(vars, tm.lead.wounds)
	}
	for _, h := range tm.helpers {
		if h.wounds != sim.None {
			vars = append(vars, h.wounds)
		}
	}
	return vars
}

// woundedTurn returns a turn with everyone's new wounds, which woundVars hold.
func (tm *team) woundedTurn(in sim.Values) turn {
	s := turn{leadModifier: -int8(in.Get(tm.lead.wounds))}
	if !slices.ContainsFunc(tm.helpers, func(h roller) bool { return in.Is(h.wounds) }) {
		return s
	}
	lost := make([]byte, len(tm.helpers))
	for i, h := range tm.helpers {
		lost[i] = byte(in.Get(h.wounds))
	}
	s.wounds = newHelperWounds(lost)
	return s
}

// noRoll is what a helper or an opponent who is out does in place of a roll.
var noRoll = dice.New("no dice", dice.Certain(0), func(dice.Hand) int { return 0 }).
	Saying(func(int) string { return "is out, and takes no part" })

// woundedRoll returns a helper's roll of a pool, less the dice that new wounds cost.
func (r *roller) woundedRoll(pool Pool, lost int) sim.Roll {
	if lost == takenOut {
		return sim.Roll{Dice: noRoll, Who: r.Name, For: r.job}
	}
	return r.roll(pool.plus(-lost))
}

// mayRollChanceDie reports whether a pool of the participant's is a chance die, or new wounds can make it one.
func (r *roller) mayRollChanceDie(pool Pool) bool {
	if r.wounds != sim.None {
		pool.Dice -= r.woundPenalty(r.health()-1) - r.sheetPenalty()
	}
	return pool.Dice <= 0
}
