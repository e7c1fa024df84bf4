package hunter

import (
	"fmt"
	"slices"

	"github.com/teamodds/teamodds/model"
)

// A rollSpec says how a roll's pool is made.
type rollSpec struct {
	recipes  []recipe
	requires Requirements
	// rollPath and requiresPath are where the scenario gives those two.
	rollPath, requiresPath string
}

// A basePool is a character's dice before modifiers, Willpower and help.
type basePool struct {
	model.Sum
	// dots is Attribute + Skill alone, and bonus any number in the formula.
	dots, bonus int
	// skillDots is the Skill's share of dots.
	skillDots    int
	hasSpecialty bool
	// missing names an Attribute for want of which the pool cannot be made.
	missing string
}

// bestPool makes the largest pool that a roll allows, and reports whether there is one.
func (c *Character) bestPool(roll rollSpec) (basePool, bool) {
	if c.Pool != nil {
		return basePool{Sum: model.Sum{}.With("pool", *c.Pool), dots: *c.Pool}, true
	}
	if c.hasOnlyRoll() {
		return basePool{}, true
	}
	var best basePool
	found := false
	for _, r := range roll.recipes {
		made := c.poolBy(r, roll.requires)
		switch {
		case made.missing == "" && (!found || made.Total > best.Total):
			best = made
			found = true
		case !found:
			best.missing = made.missing
		}
	}
	return best, found
}

// poolBy adds up one recipe's traits.
func (c *Character) poolBy(r recipe, requires Requirements) basePool {
	b := basePool{bonus: r.bonus}
	for _, trait := range r.traits {
		dots, known := c.Traits.rating(trait)
		if !known {
			return basePool{missing: trait}
		}
		b.dots += dots
		if trait == r.skill() {
			b.skillDots = dots
		}
		switch {
		case dots == 0 && isSkill(trait):
			b.Sum = b.Plus("untrained "+model.Title(trait), untrained(trait))
		case dots > 0 || trait != "potency":
			b.Sum = b.With(model.Title(trait), dots)
		}
		if isSkill(trait) && slices.Contains(c.Specialties, Specialty(trait)) {
			b.Sum = b.Plus("Specialty", 1)
			b.hasSpecialty = true
		}
	}
	b.Sum = b.Plus("", r.bonus).Plus("requirements not met", -requires.shortfall(c, r.skill()))
	return b
}

// traitsMake reports whether the character's traits alone would make one of the recipes.
func (c *Character) traitsMake(recipes []recipe) bool {
	traitsOnly := Character{Traits: c.Traits}
	b, ok := traitsOnly.bestPool(rollSpec{recipes: recipes})
	return ok && b.dots > 0
}

// sheetFor returns the member as they make a roll. Traits that a step gives for
// that roll take the place of the scenario's pool.
func (m *Member) sheetFor(recipes []recipe) *Character {
	if m.Pool == nil || len(m.FromStep) == 0 || m.StepGives("pool") {
		return &m.Character
	}
	fromStep := func(trait string) bool { return m.StepGives("traits." + trait) }
	for _, r := range recipes {
		if m.poolBy(r, nil).missing == "" && slices.ContainsFunc(r.traits, fromStep) {
			byTraits := m.Character
			byTraits.Pool = nil
			return &byTraits
		}
	}
	return &m.Character
}

// bestPool is [Character.bestPool] for the member as they make this roll.
func (m *Member) bestPool(roll rollSpec) (basePool, bool) {
	return m.sheetFor(roll.recipes).bestPool(roll)
}

// requirePool makes the pool for a roll that must be made, or reports why it cannot.
// path is the character's.
func (c *Character) requirePool(t *model.Table, name, path string, roll rollSpec) basePool {
	b, ok := c.bestPool(roll)
	switch {
	case ok:
	case len(c.Traits) == 0:
		t.Need(path+".pool", "%s needs a pool, or traits to make one from", name)
	case b.missing != "":
		c.needAttributes(t, name, path, roll.recipes[len(roll.recipes)-1])
	default:
		t.Need(roll.rollPath,
			`say which of %s's traits are rolled, like "wits + investigation", or give a pool`, name)
	}
	if c.Pool == nil {
		roll.useTraits(t, path)
	} else {
		roll.usePool(t, c, name, path)
	}
	if ok && len(c.Traits) > 0 {
		c.derivePool(t, path, roll, b)
	}
	return b
}

// derivePool records the pool that the character's traits make, even if rolled is a finished pool in its place.
func (c *Character) derivePool(t *model.Table, path string, roll rollSpec, rolled basePool) {
	if c.Pool == nil {
		t.Derive(path, "pool", max(rolled.Total, 0))
		return
	}
	byTraits := *c
	byTraits.Pool = nil
	if made, ok := byTraits.bestPool(roll); ok {
		t.Derive(path, "pool", max(made.Total, 0))
	}
}

// needAttributes asks for all that the character lacks for a recipe.
func (c *Character) needAttributes(t *model.Table, name, path string, r recipe) {
	const format = "%s needs %s for this roll: an Attribute that is left out is not taken as 0"
	for _, trait := range r.traits {
		if _, known := c.Traits.rating(trait); !known {
			t.Need(path+".traits."+trait, format, name, model.Title(trait))
		}
	}
}

// requirePool is [Character.requirePool] for the member as they make this roll.
func (m *Member) requirePool(t *model.Table, roll rollSpec) basePool {
	c := m.sheetFor(roll.recipes)
	if c.Pool == nil && m.Pool != nil {
		t.Idle("the step gives traits to roll", m.Path("pool"))
	}
	// A step's own pool is meant to stand in for the scenario's traits.
	if c.Pool != nil && !m.StepGives("pool") && c.traitsMake(roll.recipes) {
		t.Displace(m.Name+" rolls a pool", m.Path("traits"))
	}
	return c.requirePool(t, m.Name, m.Entry(), roll)
}

// useTraits records the inputs that count when the character at path rolls traits.
func (r rollSpec) useTraits(t *model.Table, path string) {
	t.UseUnder(path, "traits", "specialties")
	t.Use(r.rollPath, r.requiresPath)
}

// usePool records the inputs that count, and those that do not, when the character at path rolls a finished pool.
func (r rollSpec) usePool(t *model.Table, c *Character, name, path string) {
	why := name + " rolls a pool"
	t.Use(path + ".pool")
	t.Idle(why, path+".specialties")
	if r.mayCallFor(c.Traits) {
		t.Idle(why, path+".traits")
	}
	t.Idle("a pool is rolled in its place", r.rollPath, r.requiresPath)
	if i := slices.IndexFunc(r.recipes, func(way recipe) bool { return way.bonus != 0 }); i >= 0 {
		number := model.Sum{}.Plus("", r.recipes[i].bonus)
		t.Displace(fmt.Sprintf("its %s does not count where %s", number, why), r.rollPath)
	}
}

// mayCallFor reports whether the roll, were it made from traits, might take any of these.
// One that names no traits might take any but Defense.
func (r rollSpec) mayCallFor(traits Traits) bool {
	rolled := traitsIn(r.recipes)
	for trait := range traits {
		if slices.Contains(rolled, trait) || len(rolled) == 0 && trait != "defense" {
			return true
		}
	}
	return false
}
