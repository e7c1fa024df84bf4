package hunter

import (
	"maps"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// noteKept shows the parts of everyone's sheet that change no roll. o may be nil,
// and required names the Merits that the action asks for.
func noteKept(t *model.Table, group []Member, o *Opponent, required []string) {
	for i := range group {
		group[i].noteKept(t, group[i].Name, required)
	}
	if o != nil {
		o.noteKept(t, "the opponent", nil)
	}
}

func (c *Character) noteKept(t *model.Table, name string, required []string) {
	var parts []string
	add := func(label string, texts ...string) {
		// Text may run over several lines.
		if words := strings.Fields(strings.Join(texts, ", ")); len(words) > 0 {
			parts = append(parts, label+": "+strings.TrimSuffix(strings.Join(words, " "), "."))
		}
	}
	add("Merits", c.idleMerits(required)...)
	add("Conditions", c.Conditions...)
	add("Virtue", c.Virtue)
	add("Vice", c.Vice)
	add("Notes", c.Notes...)
	if len(parts) > 0 {
		t.Note("On %s's sheet, and changing no roll: %s.", name, strings.Join(parts, "; "))
	}
}

// idleMerits lists, with their dots, the Merits that no rule here reads.
func (c *Character) idleMerits(required []string) []string {
	if len(c.Merits) == 0 {
		return nil
	}
	var idle []string
	for _, merit := range slices.Sorted(maps.Keys(c.Merits)) {
		if !isModelled(merit) && !slices.Contains(required, merit) {
			idle = append(idle, model.Title(merit)+" "+model.Number(c.Merits[merit]))
		}
	}
	return idle
}

// isModelled reports whether a Merit has a rule of its own here.
func isModelled(merit string) bool { return merit == fastReflexes || merit == ironStamina }

// ignoreRolled records that an action has no use for the group's rolls on the table.
func ignoreRolled(t *model.Table, group []Member, why string) {
	for i := range group {
		if group[i].Rolled != "" {
			t.Idle(why, group[i].Path("rolled"))
		}
	}
}
