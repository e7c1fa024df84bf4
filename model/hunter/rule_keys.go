package hunter

import (
	"github.com/teamodds/teamodds/model/internal/fingerprint"
	"github.com/teamodds/teamodds/sim"
)

// An action's rules are keyed by all of its inputs, so a line-up that differs in one helper would share nothing with
// the last. The rules of a first roll and of a fight's attacks have keys of their own, which hold only what each
// depends on. Names and variables are left out: the engines that share rules tell no story, and match
// variables by position.

// keyedBy returns a rule that is equal to any other of its kind with these inputs.
func keyedBy(rule sim.Part, kind string, inputs ...any) sim.Part {
	key := fingerprint.Of(inputs)
	if key == "" {
		return rule
	}
	return sim.Keyed{Key: kind + key, Parts: []sim.Part{rule}}
}

// A rollKey is all that a participant's first roll, and the Willpower that it costs, depend on.
type rollKey struct {
	pools    effortPools
	rolled   Rolled
	effort   string
	benefits []string
	paying   effortKey
}

func (r *roller) key(e effort) rollKey {
	return rollKey{pools: r.effortPools, rolled: r.Rolled, effort: r.Effort, benefits: r.Benefits, paying: e.key()}
}

// An effortKey is an [effort] without its variables.
type effortKey struct {
	kind string
	most int
}

func (e effort) key() effortKey {
	if e.kind != Risk {
		return effortKey{kind: e.kind} // only a risk can regain a point
	}
	return effortKey{kind: e.kind, most: e.most}
}

// key is nil for no opponent.
func (o *opposingRoller) key() []any {
	if o == nil {
		return nil
	}
	return []any{o.Opponent, o.effortPools, o.startPenalty}
}

// rulesKey returns the house rules, without those that have done their work once the pools are made.
func (tm *team) rulesKey() Rules {
	rules := tm.rules
	rules.MaxParticipants = 0
	rules.CrowdPenalty = 0
	return rules
}

// helpKey is all that the way in which helpers' rolls add up depends on.
func (tm *team) helpKey() []any {
	if tm.formula == nil {
		return []any{tm.rulesKey()}
	}
	return []any{tm.rulesKey(), tm.formula.known}
}

// A bodyKey is all that a fighter's wounds depend on.
type bodyKey struct{ count, health, startingDamage, ironStamina int }

func (c *fighter) bodyKey() bodyKey {
	return bodyKey{c.count, c.health(), c.startingDamage(), c.Merits[ironStamina]}
}

// attackKey is all that an attack in a fight depends on.
func attackKey(by, target *fighter) []any {
	return []any{
		by.bodyKey(), by.pools, by.weapon(), by.Rolled, by.effort.key(),
		target.bodyKey(), target.defense(), target.Armor, target.bit,
	}
}
