package hunter

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// breakingTable has each hunter's state, and their chance to lose Integrity at a breaking point of each level.
func (s *cellSheet) breakingTable() model.OverviewTable {
	t := model.OverviewTable{
		Heading: "Breaking points: the chance to lose Integrity (dice)",
		Columns: slices.Concat(model.TextColumns("Hunter"), model.NumberColumns("Integrity")),
	}
	for _, level := range breakingLevels {
		t.Columns = append(t.Columns, model.NumberColumns(model.Capital(level))...)
	}
	t.Columns = append(t.Columns, model.TextColumns("")...)
	for i := range s.Group {
		m := &s.Group[i]
		cells := make([]string, len(breakingLevels))
		var why string
		if _, able := m.bestPool(resolveAndComposure); able {
			for k, f := range s.traumas {
				cells[k] = breakingCell(f, i)
			}
		} else {
			why = "needs Resolve and Composure"
		}
		t.Add(slices.Concat([]string{m.Name, model.Number(*m.Integrity)}, cells, []string{why})...)
	}
	return t
}

// breakingCell is one member's chance to lose Integrity, with their dice.
func breakingCell(f model.Finding, member int) string {
	if !isPlayable(f) {
		return "–"
	}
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

// sheetsTable has what each hunter and the opponent have left, and the rest of their sheets.
func (s *cellSheet) sheetsTable() model.OverviewTable {
	t := model.OverviewTable{
		Heading: "As they stand",
		Columns: slices.Concat(model.TextColumns("Who"), model.NumberColumns("Health", "Willpower"),
			model.TextColumns("")),
	}
	for _, m := range s.Group {
		left, most := m.willpower()
		t.Add(s.short[m.Name], m.healthLeft(), fmt.Sprintf("%d of %d", left, most), m.particulars())
	}
	o := s.Opponent
	if o == nil {
		return t
	}
	var health, willpower string
	if o.Health != nil || len(s.fights) > 0 {
		health = o.healthLeft()
	}
	if o.Willpower != nil || o.Effort != NoEffort {
		left, most := o.willpower()
		willpower = fmt.Sprintf("%d of %d", left, most)
	}
	name := model.Capital(o.Name)
	if o.Count > 1 {
		name += " × " + model.Number(o.Count)
	}
	if particulars := o.particulars(); health+willpower+particulars != "" {
		t.Add(name, health, willpower, particulars)
	}
	return t
}

func (c *Character) healthLeft() string {
	return fmt.Sprintf("%d of %d", max(c.health()-c.startingDamage(), 0), c.health())
}

// particulars is the rest of a sheet on one line, with what bears on the rolls first.
func (c *Character) particulars() string {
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
	var merits []string
	for _, merit := range slices.Sorted(maps.Keys(c.Merits)) {
		merits = append(merits, model.Title(merit)+" "+model.Number(c.Merits[merit]))
	}
	add(len(merits) > 0, strings.Join(merits, ", "))
	add(len(c.Conditions) > 0, strings.Join(c.Conditions, ", "))
	add(c.Virtue != "", "Virtue: "+c.Virtue)
	add(c.Vice != "", "Vice: "+c.Vice)
	for _, note := range c.Notes {
		add(true, shortened(strings.Join(strings.Fields(note), " ")))
	}
	return strings.Join(parts, "; ")
}

// shortened cuts a note that would crowd the page.
func shortened(note string) string {
	const longest = 60
	if letters := []rune(note); len(letters) > longest {
		return strings.TrimSpace(string(letters[:longest-1])) + "…"
	}
	return note
}

// hasInertParts reports whether the sheet has something that is shown and changes no roll.
func (c *Character) hasInertParts() bool {
	return len(c.Conditions) > 0 || len(c.Notes) > 0 || c.Virtue != "" || c.Vice != ""
}
