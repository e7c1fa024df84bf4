package draw

import "strings"

// A cast is who plays in a scenario: a template of each member's inputs, and of any other top-level keys.
type cast struct{ sheet, top string }

const (
	usualMembers = 5
	mostMembers  = 50
)

func (c cast) write(d *drawer, members int) string {
	if c.sheet == "" {
		return d.fill(c.top)
	}
	return d.fill(c.top) + d.group(c.sheet, members)
}

// dots is a template for some traits, all from one range.
func dots(traits, between string) string {
	return strings.ReplaceAll(traits, " ", ": $("+between+"), ") + ": $(" + between + ")"
}

const (
	attributes = "intelligence wits resolve strength dexterity stamina presence manipulation composure"
	skills     = "academics investigation medicine occult science athletics brawl firearms larceny stealth " +
		"survival weaponry empathy expression intimidation persuasion streetwise subterfuge"
	squadSkills = "stealth camouflage holdout smuggling shadowing driving observation communications " +
		"soldier tactics gesture lockpicking"
)

var (
	hunterSheet = "traits: {" + dots(attributes, "2..4") + ", " + dots(skills, "0..3") + "}, " +
		"weapon: {kind: $(brawl|melee|firearm), damage: $(0..2)}, touchstones: $(0..2), willpower: $(2..4)"

	nobody       = cast{}
	cell         = cast{sheet: hunterSheet}
	daringCell   = cast{sheet: hunterSheet + ", effort: $(none|risk|risk)"}
	pools        = cast{sheet: "pool: $(3..8), again: $(10|10|9), effort: $(none|none|spend|risk)"}
	bestHelper   = cast{sheet: hunterSheet, top: "rules: {bonus_dice: max(successes) - 2 * dramatic_failures}\n"}
	houseRules   = cast{sheet: pools.sheet, top: variants}
	sweptMonster = cast{sheet: pools.sheet, top: "sweep: {action.opponent.pool: 4..12, action.modifier: -2..2}\n"}

	squad = cast{sheet: "traits: {dx: $(10..14), iq: $(10..14), rank: $(0..2), " + dots(squadSkills, "10..16") +
		"}, luck: $(0|0|1)"}
	office = cast{top: "office: {size: $(2..4), manpower: $(8..13), resources: $(8..13), reputation: $(8..13), " +
		"skills: {library: $(1..3)}, weaknesses: {red_tape: $(6..12)}}\n"}
	team = cast{sheet: "level: $(4..12), thac0: $(12..19), saves: {spells: $(9..16)}, ac: $(2..8), hp: $(12..40)"}

	// monster has every trait that a Tactic may be contested with.
	monster = "traits: {" + dots(attributes, "2..5") + ", " + dots("athletics brawl stealth subterfuge", "1..4") +
		", potency: $(1..3), defense: $(2..4)}, health: $(8..14), speed: 10, weapon: {kind: brawl, damage: $(0..2)}"
)

const variants = `variants:
  Printed: {}
  Best helper: {rules.bonus_dice: max(successes)}
  Capped: {rules.max_bonus_dice: $(3..5)}
`

// An action is a template of an action's inputs, in which FOE stands for a monster's.
type action struct {
	// name is the action's type, and then a hyphen and a word if the type has several templates.
	name string
	cast cast
	// crowd is the number of members at ten times the size, unless it is only an input that grows.
	crowd  int
	inputs string
}

const (
	watchers = "watchers: [{count: $(1..3), hearing: $(10..13), vision: $(10..13), search: $(10..13)}]"
	calling  = "max_rolls: $*(6..24), extra_rolls: 2, base_minutes: $(30..60), deadline_minutes: $*(90..240)"
	task     = "dn: $(2..6), attempts: $*(2..4), base_minutes: $(40..180), unit_minutes: 2"
	events   = "events: [{level: high, chance: 0.$(3..6)}, {event: killing_a_person, chance: 0.$(1..3)}, " +
		"{event: first_monster_kill, chance: 0.$(1..3), together: yes}, {level: low, chance: 0.1, together: yes}]"
)

var actions = []action{
	{"dice", nobody, 0, "roll: '$*(4..8)d$(6|10|12)kh$*(2..3) >= $*(10..16)'"},

	{"hunter.roll", cell, 0, "roll: dexterity + larceny, extended: {target: $*(8..15), rolls: $*(5..8)}"},
	{"hunter.teamwork", cell, mostMembers, "roll: wits + investigation, opponent: {pool: $(6..10)}"},
	{"hunter.teamwork-pools", pools, mostMembers, "opponent: {pool: $(6..10)}"},
	{"hunter.teamwork-extended", daringCell, mostMembers, "roll: wits + occult, extended: {target: $*(12..20)}"},
	{"hunter.teamwork-formula", bestHelper, mostMembers, "roll: wits + stealth, opponent: {pool: $(6..10)}"},
	{"hunter.teamwork-variants", houseRules, mostMembers, "opponent: {pool: $(6..10)}"},
	{"hunter.teamwork-sweep", sweptMonster, mostMembers, "opponent: {pool: 8}"},
	{"hunter.tactic", cell, mostMembers, "tactic: $(capture|called_shot|lure|profiling|sweep), opponent: {FOE}"},
	{"hunter.tactic-formula", bestHelper, mostMembers, "tactic: $(capture|harvest|scatter), opponent: {FOE}"},
	{"hunter.tactic-immolation", daringCell, mostMembers, "tactic: controlled_immolation, opponent: {FOE}"},
	{"hunter.tactic-corral", cell, mostMembers, "tactic: corral, distance: $(20..40), opponent: {FOE}"},
	{"hunter.attack", cell, mostMembers, "opponent: {FOE}"},
	{"hunter.fight", daringCell, 20, "opponent: {count: $*(1..2), FOE}, targets: $(random|weakest)"},
	{"hunter.breaking_point", cell, mostMembers, "level: $(high|middling|low), circumstances: [self_defense]"},
	{"hunter.chronicle", cell, 0, "sessions: $*(12..24), buy_integrity: $(yes|no), beats_per_session: 1, " + events},

	{"gurps.stealth", squad, mostMembers, watchers},
	{"gurps.stealth-everyone", squad, mostMembers, "group_roll: everyone, " + watchers},
	{"gurps.camouflage", squad, mostMembers, "clothing: $(0..3), " + watchers},
	{"gurps.holdout", squad, mostMembers, "items: [{bulk: $(-4..-1)}, {bulk: -2}], " + watchers},
	{"gurps.smuggling", squad, mostMembers, "items: [{bulk: $(-7..-3)}], vehicle_sm: 3, " + watchers},
	{"gurps.crowd", squad, mostMembers, watchers},
	{"gurps.tailing", squad, mostMembers, "in_vehicle: $(yes|no), quarry: {observation: $(10..14)}"},
	{"gurps.observation", squad, mostMembers, "hidden: {stealth: $(11..15)}, darkness: $(-5..0)"},
	{"gurps.flame", squad, 0, "checks: $*(2..4)"},
	{"gurps.message", squad, mostMembers, "jamming: yes, bad: $(-4..-1)"},
	{"gurps.network", squad, 0, "checks: $*(2..5), jamming: yes, bad: $(-3..-1)"},
	{"gurps.patch", squad, mostMembers, "by: $(assistance|gadgeteer)"},
	{"gurps.payphone", squad, 0, "minutes: $*(3..10)"},
	{"gurps.gesture", squad, mostMembers, "bad: $(-3..0)"},
	{"gurps.roll", squad, mostMembers, "skill: lockpicking, bad: $(-5..0)"},
	{"gurps.sop_change", squad, mostMembers, "bad: $(-3..0)"},
	{"gurps.contest", squad, mostMembers, "skill: driving, complementary: tactics, opponent: {level: $(11..15)}"},

	{"mforce.backup", office, 0, calling},
	{"mforce.cavalry", office, 0, calling},
	{"mforce.posse", office, 0, calling},
	{"mforce.mission_support", office, 0, task},
	{"mforce.resource", office, 0, task},
	{"mforce.specialist", office, 0, task},
	{"mforce.research", office, 0, "using: [library], tasks: 3, " + task},
	{"mforce.volunteers", office, 0, task},
	{"mforce.quality", office, 0, "dn: $(1..5), size_modifier: yes"},
	{"mforce.reaction", office, 0, "modifier: $(-3..0)"},
	{"mforce.tipline", office, 0, "days: $*(3..14)"},
	{"mforce.fundraiser", office, 0, "goal: $*(2000..9000), dn: $(4..8)"},
	{"mforce.trait", office, 0, "name: red_tape"},

	{"legendaria.attack", team, mostMembers, "ac: $(0..6), damage: 1d8+1, given: {M2: 1}"},
	{"legendaria.save", team, mostMembers, "fear: $(yes|no), points: 1"},
	{"legendaria.skill", team, mostMembers, "chance: $(25..60), given: {M2: 1, M3: 1}"},
	{"legendaria.spell", team, mostMembers, "target_save: $(7..14), points: 1"},
	{"legendaria.stunt", team, mostMembers, "cost: 2, given: {M2: 1}"},
	{"legendaria.morale", team, mostMembers, "score: $(6..9)"},
	{"legendaria.area_spell", team, mostMembers, "damage: $(4..8)d6"},
	{"legendaria.take_hit", team, 0, "attacks: $*(3..8), thac0: $(12..17), damage: 1d8, target: M1, guard: M2"},
	{"legendaria.episode", team, 0, "intervals: $*(4..8), ac: $(2..6), damage: 1d8, policy: $(keep|give)"},
}

func (a action) kind() string {
	kind, _, _ := strings.Cut(a.name, "-")
	return kind
}

func (a action) write(d *drawer) (string, error) {
	members := usualMembers
	if d.scale > 1 {
		members = max(members, a.crowd)
	}
	inputs := d.fill(strings.ReplaceAll(a.inputs, "FOE", monster))
	return a.cast.write(d, members) + "action: {type: " + a.kind() + ", " + inputs + "}\n", nil
}
