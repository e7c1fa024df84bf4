package hunter

import "github.com/teamodds/teamodds/sim"

// An action is keyed by all of its inputs, so a change to one member would leave nothing shared with the scenario
// before it. So every rule here has a key of its own, through model.KeyedBy, which holds only what it depends on.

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
	return []any{o.effortPools, o.Rolled, o.hasBenefit("no_opponent_again"), o.woundsKey()}
}

// woundsKey is all that the dice which damage costs an opponent depend on. It is nil for no opponent.
func (o *opposingRoller) woundsKey() []any {
	if o == nil {
		return nil
	}
	return []any{o.Health, o.Merits[ironStamina], o.startPenalty}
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

// A laterKey is all that a helper's rolls after the first depend on.
type laterKey struct {
	pool                   Pool
	addsDice, mayBeWounded bool
}

func (r *roller) laterKey() laterKey {
	return laterKey{pool: r.plain, addsDice: r.succeeds == sim.None, mayBeWounded: r.wounds != sim.None}
}

// laterRuleKey is all that the team's rolls after the first depend on, but for helpers who roll apart.
func (tm *team) laterRuleKey(helpersApart bool) []any {
	var helpers []laterKey
	if !helpersApart {
		for i := range tm.helpers {
			helpers = append(helpers, tm.helpers[i].laterKey())
		}
	}
	return []any{tm.helpKey(), tm.lead.laterKey(), helpersApart, helpers, tm.opponent.key(), tm.ties}
}

// progressKey is all that counting a sustained Tactic's turns, and reporting its effect, depend on.
func (l laterTurns) progressKey() []any {
	return []any{l.effect.kind, l.effect.turns, l.effect.damage, l.first.opponent.woundsKey()}
}

// standingKey is all that [team.enoughStanding] depends on. It is nil if nobody can have been put out.
func (tm *team) standingKey(roles roleList) []any {
	if len(tm.woundVars()) == 0 {
		return nil
	}
	key := []any{tm.lead.wounds != sim.None}
	for _, r := range roles {
		key = append(key, r.Name, r.Min, r.oneOf)
	}
	for _, h := range tm.helpers {
		key = append(key, h.wounds != sim.None, h.roleName)
	}
	return key
}

// key is all that a roll at a breaking point depends on.
func (b *breakingRoll) key() []any { return []any{b.pool, b.causes, b.rules.ExceptionalAt} }

// key is all that a member's part in a stretch of a game depends on.
func (g *session) key() []any {
	key := []any{g.from == 0, g.freeBeats}
	for i, e := range g.events {
		key = append(key, *e.Chance, e.Together, g.breaks[i].key())
	}
	return key
}

// A bodyKey is all that the wounds of a character, or of a pack of them, depend on.
type bodyKey struct{ count, health, startingDamage, ironStamina int }

func (c *Character) bodyKey() bodyKey {
	return bodyKey{1, c.health(), c.startingDamage(), c.Merits[ironStamina]}
}

func (c *fighter) bodyKey() bodyKey {
	key := c.Character.bodyKey()
	key.count = c.count
	return key
}

// key is all that an attacker's dice and damage depend on, besides their wounds.
func (a *attacker) key() []any { return []any{a.pools, a.weapon(), a.Rolled, a.effort.key()} }

// attackKey is all that an attack in a fight depends on.
func attackKey(by, target *fighter) []any {
	return []any{by.bodyKey(), by.key(), target.bodyKey(), target.defense(), target.Armor, target.bit}
}
