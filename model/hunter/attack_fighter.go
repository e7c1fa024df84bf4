package hunter

import (
	"cmp"
	"fmt"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
)

// attackFormulas gives the traits that each kind of weapon rolls.
var attackFormulas = map[string]Formula{
	Brawl:   {"strength + brawl"},
	Melee:   {"strength + weaponry"},
	Firearm: {"dexterity + firearms"},
}

// weapon returns what the character attacks with.
func (c *Character) weapon() Weapon {
	if c.Weapon == nil {
		return Weapon{Kind: Brawl}
	}
	return *c.Weapon
}

func (c *Character) attackFormula() Formula { return attackFormulas[c.weapon().Kind] }

func (c *Character) attackRoll() rollSpec { return rollSpec{recipes: c.attackFormula().recipes()} }

// meetsDefense reports whether Defense counts against the character's attacks.
func (c *Character) meetsDefense() bool { return c.weapon().Kind != Firearm }

// CanAttack reports whether the character has a pool, or the Attribute that their weapon takes.
// A fight needs that of the opponent and of every hunter in it.
func (c *Character) CanAttack() bool {
	_, ok := c.bestPool(c.attackRoll())
	return ok && !c.hasOnlyRoll()
}

// defense returns the character's Defense, which is 0 if it is neither given nor derived.
func (c *Character) defense() int {
	if dots, known := c.Traits.rating("defense"); known {
		return dots
	}
	return 0
}

// An attacker is a hunter or an opponent with their attack's dice made, before Defense and wounds.
type attacker struct {
	*Character
	name, path string
	base       model.Sum
	pools      effortPools
	effort     effort
	// onTable is their roll if it is made already, and otherwise nil.
	onTable *dice.Dice
	// again is set in the later rounds of a repeated step, when that roll no longer holds.
	again sim.Var
}

func (r Rules) hunterAttacker(t *model.Table, m *Member) attacker {
	m = m.inStep(t)
	base := m.requirePool(t, m.attackRoll()).Plus("modifier", t.Modifier())
	a := r.newAttacker(t, &m.Character, m.Name, m.Entry(), base)
	a.effort = newEffort(t, m, m.Effort)
	m.reopenRisk(t, a.effort.risked)
	return a
}

func (r Rules) opposingAttacker(t *model.Table, o *Opponent) attacker {
	t.Idle("an attack rolls its weapon's traits", opponentPath+".roll")
	if o.Pool != nil && o.traitsMake(o.attackRoll().recipes) {
		t.Displace("the opponent rolls a pool", opponentPath+".traits")
	}
	base := o.requirePool(t, "the opponent", opponentPath, o.attackRoll())
	a := r.newAttacker(t, &o.Character, o.Name, opponentPath, base.Sum)
	a.effort = o.newEffort(t)
	o.reopenRisk(t, a.effort.risked)
	return a
}

func (r Rules) newAttacker(t *model.Table, c *Character, name, path string, base model.Sum) attacker {
	c.checkEffort(t, name, path)
	c.overruleBenefits(t, path, "in an attack", "exceptional_on_three", "no_opponent_again")
	t.UseUnder(path, "modifier", "again", "rote", "weapon", "rolled", "risked")
	c.useHealth(t, path)
	if c.Merits[ironStamina] > 0 {
		t.Use(path + ".merits")
	}
	a := attacker{Character: c, name: name, path: path, base: base, pools: r.poolsFrom(c, base.Total)}
	if c.Rolled != "" {
		a.onTable = c.Rolled.dice()
		a.again = t.Again()
	}
	if a.again != sim.None {
		c.checkCanRollAgain(t, name, path)
	}
	return a
}

// useHealth records that the inputs which give the character's Health and wounds are used.
func (c *Character) useHealth(t *model.Table, path string) {
	t.UseUnder(path, "health", "damage")
	if _, known := c.Traits["stamina"]; known && c.Health == nil {
		t.Use(path + ".traits")
	}
}

// useDefenses records which inputs count when the character is attacked. atHand is set unless it is only shot at.
func (c *Character) useDefenses(t *model.Table, path string, atHand bool) {
	t.Use(path + ".armor")
	if _, known := c.Traits.rating("defense"); known && atHand {
		t.Use(path + ".traits")
	}
}

// pool returns the dice of an attack by one who has so much damage, on a target with so much Defense left.
func (a *attacker) pool(withEffort bool, damage, defense int) Pool {
	if !a.meetsDefense() {
		defense = 0
	}
	p := a.pools.pool(withEffort).plus(-defense - a.woundPenalty(damage))
	p.Dice = max(p.Dice, 0)
	return p
}

// dealt returns the damage of a roll with this outcome.
func (a *attacker) dealt(outcome int, target *Character) int {
	if outcome <= 0 {
		return 0
	}
	return max(outcome+a.weapon().Damage-target.Armor, 1)
}

// firstAttack describes the dice of an attack as the scenario starts, on a target with so much Defense.
func (a *attacker) firstAttack(defense int) string {
	withEffort := a.hasWillpower() && (a.Effort != Risk || a.canRisk())
	sum := a.base.Plus("own modifier", a.Modifier).
		Plus("Willpower", a.pools.pool(withEffort).Dice-a.pools.plain.Dice).
		Plus("wounds", -a.woundPenalty(a.startingDamage()))
	if a.meetsDefense() {
		sum = sum.Plus("Defense", -defense)
	}
	text := a.pool(withEffort, a.startingDamage(), defense).madeFrom(sum)
	switch {
	case a.hasOnlyRoll():
		text = "already rolled " + a.Rolled.inWords()
	case a.Rolled != "":
		text += " (already rolled " + a.Rolled.inWords() + ")"
	}
	if w := a.weapon(); w.Damage > 0 || w.Kind == Firearm {
		text += fmt.Sprintf("; %s, +%d damage", cmp.Or(w.Name, w.Kind), w.Damage)
	}
	return text
}

// defenses describes what stands between the character and falling.
func (c *Character) defenses() string {
	text := fmt.Sprintf("Health %d", c.health())
	if filled := c.startingDamage(); filled > 0 {
		text += fmt.Sprintf(" with %d filled", min(filled, c.health()))
	}
	text += fmt.Sprintf(", Defense %d", c.defense())
	if c.Armor > 0 {
		text += fmt.Sprintf(", armor %d", c.Armor)
	}
	return text
}

// roll returns the roll of an attack with some dice, or else the one that is on the table.
func (a *attacker) roll(pool Pool, alreadyRolled bool, who, target string) sim.Roll {
	roll := sim.Roll{Dice: a.onTable, Who: who, For: "attacking " + target}
	if !alreadyRolled {
		roll.Dice = pool.Roll()
	}
	return roll
}

// noteAttacks names the house rules that bear on attacks, and those that do not.
func (r Rules) noteAttacks(t *model.Table) {
	r.noteDice(t)
	t.Idle("an attack is no contest", "rules.ties", opponentDicePath)
}
