package hunter

import (
	"fmt"
	"slices"

	"github.com/teamodds/teamodds/model"
)

// A base is a character's dice before Willpower and help.
type base struct {
	model.Sum
	// dots is Attribute + Skill alone, and bonus any number in the formula.
	dots, bonus int
	// specialty is 1 if a Specialty applies.
	specialty int
	skill     string
}

// best makes the largest pool that the recipes allow. If none can be made, it
// names an Attribute that is missing, or nothing if there are no recipes.
func (c *Character) best(recipes []recipe, needs Requirements) (b base, missing string, ok bool) {
	if c.Pool != nil {
		return base{Sum: model.Sum{}.With("pool", *c.Pool), dots: *c.Pool}, "", true
	}
	for _, r := range recipes {
		made, lacks := c.follow(r)
		made.Sum = made.Plus("requirements not met", -needs.shortfall(c, made.skill))
		if lacks != "" {
			missing = lacks
		} else if !ok || made.Total > b.Total {
			b = made
			ok = true
		}
	}
	return b, missing, ok
}

func (c *Character) follow(r recipe) (b base, missing string) {
	b = base{skill: r.skill(), bonus: r.bonus}
	for _, trait := range r.traits {
		dots, known := c.Traits.rating(trait)
		b.dots += dots
		switch {
		case !known:
			return b, trait
		case dots == 0 && isSkill(trait):
			b.Sum = b.Plus("untrained "+model.Title(trait), untrained(trait))
		case dots > 0 || trait != "potency":
			b.Sum = b.With(model.Title(trait), dots)
		}
		if isSkill(trait) && slices.Contains(c.Specialties, Specialty(trait)) {
			b.Sum = b.Plus("Specialty", 1)
			b.specialty = 1
		}
	}
	b.Sum = b.Plus("", r.bonus)
	return b, ""
}

// traitsMake reports whether the character's traits alone would make one of the recipes.
func (c *Character) traitsMake(recipes []recipe) bool {
	b, _, ok := (&Character{Traits: c.Traits}).best(recipes, nil)
	return ok && b.dots > 0
}

// rolling returns the member as they make a roll. Traits that a step gives for
// that roll take the place of the scenario's pool.
func (m *Member) rolling(recipes []recipe) *Character {
	if m.Pool == nil || len(m.FromStep) == 0 || m.StepGives("pool") {
		return &m.Character
	}
	fromStep := func(trait string) bool { return m.StepGives("traits." + trait) }
	for _, r := range recipes {
		if _, missing := m.follow(r); missing == "" && slices.ContainsFunc(r.traits, fromStep) {
			byTraits := m.Character
			byTraits.Pool = nil
			return &byTraits
		}
	}
	return &m.Character
}

// best is [Character.best] for the member as they make this roll.
func (m *Member) best(recipes []recipe, needs Requirements) (b base, missing string, ok bool) {
	return m.rolling(recipes).best(recipes, needs)
}

// A demand is a roll that an action cannot do without.
type demand struct {
	recipes []recipe
	needs   Requirements
	// rollPath and needsPath are where the scenario gives those two.
	rollPath, needsPath string
}

// mustMake makes the pool for a demand, or reports why it cannot. path is the character's.
func (c *Character) mustMake(t *model.Table, name, path string, d demand) base {
	b, missing, ok := c.best(d.recipes, d.needs)
	switch {
	case ok:
	case len(c.Traits) == 0:
		t.Invalid(path+".pool", "%s needs a pool, or traits to make one from", name)
	case missing != "":
		t.Invalid(path+".traits", "%s needs %s for this roll: an Attribute that is left out is not taken as 0",
			name, model.Title(missing))
	default:
		t.Invalid(d.rollPath, "say which of %s's traits are rolled, like \"wits + investigation\", or give a pool", name)
	}
	if c.Pool == nil {
		d.heedTraits(t, path)
	} else {
		d.heedPool(t, name, path)
	}
	return b
}

func (d demand) heedTraits(t *model.Table, path string) {
	t.UseUnder(path, "traits", "specialties")
	t.Use(d.rollPath, d.needsPath)
	d.needs.useMerits(t, path)
}

func (d demand) heedPool(t *model.Table, name, path string) {
	why := name + " rolls a pool"
	t.Use(path + ".pool")
	t.Idle(why, path+".traits", path+".specialties")
	t.Idle("a pool is rolled in its place", d.rollPath, d.needsPath)
	if i := slices.IndexFunc(d.recipes, func(r recipe) bool { return r.bonus != 0 }); i >= 0 {
		number := model.Sum{}.Plus("", d.recipes[i].bonus)
		t.Overrule(fmt.Sprintf("its %s does not count where %s", number, why), d.rollPath)
	}
}

func (m *Member) mustMake(t *model.Table, d demand) base {
	c := m.rolling(d.recipes)
	if c.Pool == nil && m.Pool != nil {
		t.Idle("the step gives traits to roll", m.Path("pool"))
	}
	// A step's own pool is meant to stand in for the scenario's traits.
	if c.Pool != nil && !m.StepGives("pool") && c.traitsMake(d.recipes) {
		t.Overrule(m.Name+" rolls a pool", m.Path("traits"))
	}
	return c.mustMake(t, m.Name, m.Entry(), d)
}
