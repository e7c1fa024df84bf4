package hunter

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/teamodds/teamodds/model"
)

// maxDots is the most that any trait can be given.
const maxDots = 30

// A challenge is an opponent with the traits that it rolls, or that it resists with.
type challenge struct {
	*Opponent
	formula Formula
	resists bool
}

// challenges returns what the opponent rolls, and then what it resists with, as far as it does either.
func (a *Task) challenges() []challenge {
	return a.Opponent.challenges(a.contested(), nil, a.ResistedBy)
}

func (a *Tactic) challenges() []challenge {
	d := &a.Tactic
	return a.Opponent.challenges(*d.Contested && !d.onlyResisted(), d.OpposedBy, d.ResistedBy)
}

// challenges may be called on nil. roll is what it rolls if it has no roll of its own.
func (o *Opponent) challenges(contested bool, roll, resisted Formula) []challenge {
	if o == nil {
		return nil
	}
	if len(o.Roll) > 0 {
		roll = o.Roll
	}
	var all []challenge
	if contested {
		all = append(all, challenge{Opponent: o, formula: roll})
	}
	if resisted.usesTraits() {
		all = append(all, challenge{Opponent: o, formula: resisted, resists: true})
	}
	return all
}

// Opposition implements [model.Opposed].
func (a *Task) Opposition() (model.Opposition, bool) { return opposition(a.challenges()) }

// Opposition implements [model.Opposed].
func (a *Tactic) Opposition() (model.Opposition, bool) { return opposition(a.challenges()) }

func opposition(challenges []challenge) (model.Opposition, bool) {
	if len(challenges) == 0 {
		return model.Opposition{}, false
	}
	c := challenges[0]
	dice, known := c.dice()
	o := model.Opposition{Input: opponentPool(dice)}
	if !known {
		o.Value = ""
	} else if c.sheet().Pool == nil {
		o.Shift = c.shift
	}
	return o, true
}

// sheet returns the character that the dice come from.
func (c challenge) sheet() *Character {
	if c.resists {
		return c.resister(c.formula)
	}
	return &c.Character
}

// dice returns the opponent's pool, or what it takes off the hunters'.
func (c challenge) dice() (int, bool) {
	b, ok := c.sheet().bestPool(rollSpec{recipes: c.formula.recipes()})
	return c.count(b), ok
}

func (c challenge) count(b basePool) int {
	if c.resists {
		return b.asResistance()
	}
	return b.Total
}

// with returns the challenge with some traits a dot higher or lower.
func (c challenge) with(traits []string, step int) challenge {
	changed := *c.Opponent
	changed.Traits = Traits{}
	maps.Copy(changed.Traits, c.Traits)
	for _, trait := range traits {
		changed.Traits[trait] += step
	}
	c.Opponent = &changed
	return c
}

// shift moves the opponent's traits a dot at a time, until it has so many more dice.
func (c challenge) shift(by int) model.Strength {
	now, _ := c.dice()
	wanted := now + by
	nearest := c
	reached := now
	// Where several rolls are as good, a die less takes a dot from each.
	mostDots := (max(by, -by) + 1) * len(traitWords)
	at, moved := c, true
	for i := 0; i < mostDots && moved && reached != wanted; i++ {
		at, moved = at.towards(wanted)
		if dice, _ := at.dice(); min(now, wanted) <= dice && dice <= max(now, wanted) {
			nearest = at
			reached = dice
		}
	}
	strength := model.Strength{By: reached - now, Total: c.total(reached)}
	for _, trait := range model.FirstSpellings(traitWords) {
		if before, after := c.Traits[trait], nearest.Traits[trait]; before != after {
			input := model.Input{Key: opponentTrait(trait), Value: strconv.Itoa(after)}
			strength.Changes = append(strength.Changes, model.Change{Input: input, Before: strconv.Itoa(before)})
		}
	}
	return strength
}

func opponentTrait(trait string) []string { return []string{"opponent", "traits", trait} }

// total says what the traits come to.
func (c challenge) total(dice int) string {
	if !c.resists {
		return diceText(dice)
	}
	if traits := c.bestRecipe().traits; slices.Equal(traits, []string{"defense"}) {
		return "Defense " + model.Number(dice)
	}
	return "resisting with " + model.Number(dice)
}

// towards moves the opponent one dot nearer to some dice, if it can. A Skill's first dot is worth
// several dice, so it may go past them where no other dot will do.
func (c challenge) towards(wanted int) (challenge, bool) {
	now, _ := c.dice()
	step := cmp.Compare(wanted, now)
	moves := c.moves(step)
	for _, traits := range moves {
		next := c.with(traits, step)
		if dice, _ := next.dice(); (wanted-dice)*step >= 0 {
			return next, true
		}
	}
	if len(moves) == 0 {
		return c, false
	}
	return c.with(moves[0], step), true
}

// moves lists the ways to gain a dot, or to lose one, each as the traits that change. The first
// keeps the sheet most even: the lowest trait rises and the highest falls. Potency stands for
// much more than dice, so it comes last.
func (c challenge) moves(step int) [][]string {
	var moves [][]string
	for _, trait := range c.bestRecipe().traits {
		if _, written := c.Traits[trait]; trait == "defense" && !written {
			moves = append(moves, []string{"athletics"}, c.Traits.behindDefense(step))
		} else {
			moves = append(moves, []string{trait})
		}
	}
	moves = slices.DeleteFunc(moves, func(traits []string) bool {
		dots := c.Traits[traits[0]] + step
		return dots < fewestDots(traits[0]) || dots > maxDots
	})
	rank := func(traits []string) int {
		trait := traits[0]
		switch {
		case trait == "potency":
			return 3 * maxDots
		case isSkill(trait):
			return 2*step*c.Traits[trait] - 1 // before an Attribute with as many dots
		}
		return 2 * step * c.Traits[trait]
	}
	slices.SortStableFunc(moves, func(a, b []string) int { return rank(a) - rank(b) })
	return moves
}

// fewestDots is the least that a character has of a trait.
func fewestDots(trait string) int {
	if slices.Contains(attributes, trait) {
		return 1
	}
	return 0
}

// behindDefense returns the Attributes that must change for the lower of Wits and Dexterity to take a step.
func (t Traits) behindDefense(step int) []string {
	switch {
	case t["wits"] > t["dexterity"]:
		return []string{"dexterity"}
	case t["wits"] == t["dexterity"] && step > 0:
		return []string{"wits", "dexterity"}
	}
	return []string{"wits"}
}

// bestRecipe returns the traits that give the opponent the most dice.
func (c challenge) bestRecipe() recipe {
	var best recipe
	most, found := 0, false
	for _, r := range c.formula.recipes() {
		if b := c.poolBy(r, nil); b.missing == "" && (!found || b.Total > most) {
			best = r
			most = b.Total
			found = true
		}
	}
	return best
}
