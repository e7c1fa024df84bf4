package hunter

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// huntersTable has what each hunter has left, and their chance to lose Integrity at each level of breaking point.
func (s *cellSheet) huntersTable() model.OverviewTable {
	t := model.OverviewTable{
		Heading: "Hunters, and their chance to lose Integrity at a breaking point (dice)",
		Columns: slices.Concat(model.TextColumns("Hunter"), model.NumberColumns("Health", "WP", "Integrity")),
	}
	for _, level := range breakingLevels {
		t.Columns = append(t.Columns, model.NumberColumns(model.Capital(level))...)
	}
	for i, m := range s.Group {
		cells := slices.Repeat([]string{"–"}, len(breakingLevels))
		for k, f := range s.traumas {
			if isPlayable(f) && !cannotFaceTrauma(m) {
				cells[k] = breakingCell(f, i)
			}
		}
		t.Add(append([]string{m.Name, m.healthLeft(), m.willpowerLeft(), model.Number(*m.Integrity)}, cells...)...)
	}
	return t
}

// breakingCell is one member's chance to lose Integrity, with their dice.
func breakingCell(f model.Finding, member int) string {
	a := f.Move.Action.(*BreakingPoint)
	m := &a.Group[member]
	var roll breakingRoll
	rebuild(f.Move, func(t *model.Table) {
		roll = a.rollFor(t, "action", m, a.Rules, a.causes(t, "action", new(firstTimes)))
	})
	if !roll.applies(*m.Integrity, 0) {
		return "no roll"
	}
	pool := roll.pool.plus(levelModifier(roll.level(0)))
	size := model.Number(pool.Dice)
	if pool.Dice <= 0 {
		size = "chance"
	}
	return f.Figure(m.Name+".loses_integrity").Text + " (" + size + ")"
}

// sheetsTable has the rest of the hunters' sheets, and the opponent's.
func (s *cellSheet) sheetsTable() model.OverviewTable {
	t := model.OverviewTable{Columns: []model.OverviewColumn{{Name: "Who"}, {Name: "Sheet", Clipped: true}}}
	add := func(name string, parts []string) {
		if len(parts) > 0 {
			t.Add(name, strings.Join(parts, "; "))
		}
	}
	for _, m := range s.Group {
		add(s.short[m.Name], m.particulars())
	}
	o := s.Opponent
	if o == nil {
		return t
	}
	var state []string
	if o.Health != nil || o.Damage != nil || len(s.fights) > 0 {
		state = append(state, "Health "+o.healthLeft())
	}
	if o.Willpower != nil || o.Effort != NoEffort {
		state = append(state, "Willpower "+o.willpowerLeft())
	}
	name := model.Capital(o.Name)
	if o.Count > 1 {
		name += " × " + model.Number(o.Count)
	}
	add(name, append(state, o.particulars()...))
	return t
}

func (c *Character) healthLeft() string {
	return fmt.Sprintf("%d/%d", max(c.health()-c.startingDamage(), 0), c.health())
}

func (c *Character) willpowerLeft() string {
	left, most := c.willpower()
	return fmt.Sprintf("%d/%d", left, most)
}

// particulars is the rest of a sheet, with what bears on the rolls first.
func (c *Character) particulars() []string {
	var parts []string
	add := func(has bool, text string) {
		if has {
			parts = append(parts, text)
		}
	}
	add(c.startsDown(), "out")
	add(!c.startsDown() && c.sheetPenalty() > 0, "wounds "+model.Number(-c.sheetPenalty()))
	add(c.Risked, "has risked Willpower")
	if outcome, rolled := c.Rolled.outcome(); rolled {
		add(true, "rolled "+saySuccesses(outcome))
	}
	add(!*c.Hunter, "not a hunter")
	add(c.defense() > 0, "Defense "+model.Number(c.defense()))
	add(c.Armor > 0, "armor "+model.Number(c.Armor))
	if w := c.Weapon; w != nil {
		add(true, fmt.Sprintf("%s +%d", cmp.Or(w.Name, w.Kind), w.Damage))
	}
	add(len(c.Conditions) > 0, strings.Join(c.Conditions, ", "))
	var merits []string
	for _, merit := range slices.Sorted(maps.Keys(c.Merits)) {
		merits = append(merits, model.Title(merit)+" "+model.Number(c.Merits[merit]))
	}
	add(len(merits) > 0, strings.Join(merits, ", "))
	add(c.Virtue != "", "Virtue: "+c.Virtue)
	add(c.Vice != "", "Vice: "+c.Vice)
	for _, note := range c.Notes {
		add(true, strings.Join(strings.Fields(note), " "))
	}
	return parts
}

// hasInertParts reports whether the sheet has something that is shown and changes no roll.
func (c *Character) hasInertParts() bool {
	return len(c.Conditions) > 0 || len(c.Notes) > 0 || c.Virtue != "" || c.Vice != ""
}
