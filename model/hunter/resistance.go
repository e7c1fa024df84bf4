package hunter

import (
	"github.com/teamodds/teamodds/model"
)

// resistance returns the dice that a resisted roll loses. path is where the scenario gives the formula.
func resistance(t *model.Table, by Formula, path string, o *Opponent) int {
	if len(by) == 0 {
		return 0
	}
	if by.usesTraits() && o == nil {
		t.Invalid(opponentPath, "this roll is resisted by the target's traits, so it needs an opponent")
		return 0
	}
	if by.usesTraits() {
		o.checkStanding(t)
		if o.sheetPenalty() > 0 {
			t.Note("Wounds do not lower what the opponent resists with.")
		}
	}
	roll := rollSpec{recipes: by.recipes(), rollPath: path}
	made := o.resister(by).requirePool(t, "the opponent", opponentPath, roll)
	t.Use(path)
	return made.asResistance()
}

// asResistance is the traits as they stand: there is no roll to be untrained in.
func (b basePool) asResistance() int { return b.dots + b.bonus }

// resister returns the opponent as it resists: with the traits named if it has
// them, and only otherwise with its pool.
func (o *Opponent) resister(by Formula) *Character {
	if !by.usesTraits() {
		return &Character{}
	}
	if o.traitsMake(by.recipes()) {
		return &Character{Traits: o.Traits}
	}
	unrolled := o.Character
	unrolled.Rolled = "" // which stands in for no trait
	return &unrolled
}

// resistWithWillpower lets an opponent who only resists spend a point on that.
// It returns what the point adds to the Resistance trait, as the scenario starts.
func (tm *team) resistWithWillpower(t *model.Table, o *Opponent) int {
	t.Idle("the opponent resists, and does not roll", opponentPath+".rolled")
	t.UseIf(o.Effort != Risk, "Willpower is spent to resist, not risked", opponentPath+".effort")
	if o.Effort == Risk {
		return 0
	}
	if t.InMission() {
		t.Use(opponentPath + ".name")
	}
	tm.opponentEffort = o.newEffort(t)
	tm.opponentResists = true
	if o.Effort == NoEffort {
		return 0
	}
	if !o.hasWillpower() {
		t.Note("The opponent starts with no Willpower to resist with.")
		return 0
	}
	return willpowerToResist
}
