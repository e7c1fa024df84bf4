package hunter

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// What a hunter pays, in Experience.
const (
	attributeCost = 4
	skillCost     = 2
	specialtyCost = 1
	integrityCost = 2
)

// maxHumanDots is the most that a hunter can buy of an Attribute, a Skill or a Merit.
const maxHumanDots = 5

// beyondPools lists the traits that count outside any pool: for Willpower and Initiative.
var beyondPools = []string{"resolve", "composure", "dexterity"}

// Ratings implements [model.Rated], for an action that rolls no Skills.
func (c *Cell) Ratings() []model.Rating { return c.ratings(nil) }

// Ratings implements [model.Rated].
func (a *Task) Ratings() []model.Rating {
	return append(a.ratings(traitsIn(a.Roll.recipes())), opponentRatings(a.challenges())...)
}

// Ratings implements [model.Rated].
func (a *Tactic) Ratings() []model.Rating {
	d := &a.Tactic
	wanted := slices.Concat(traitsIn(d.recipes()), d.required())
	return append(a.ratings(wanted), opponentRatings(a.challenges())...)
}

// required lists the traits and Merits that the Tactic asks of anyone.
func (d *Definition) required() []string {
	required := slices.Concat(d.Requires.traits(), d.SomeoneRequires.traits())
	for _, role := range d.Roles {
		required = append(required, role.Requires.traits()...)
	}
	return required
}

// traitsIn lists the traits that some recipes roll, and the Skill that a Defense comes from.
func traitsIn(recipes []recipe) []string {
	var traits []string
	for _, r := range recipes {
		traits = append(traits, r.traits...)
	}
	if slices.Contains(traits, "defense") {
		traits = append(traits, "athletics")
	}
	return traits
}

// traits lists what the requirements name, with a Specialty as its Skill.
func (r Requirements) traits() []string {
	var traits []string
	for key := range r {
		if key != "skill" && key != "specialty" {
			traits = append(traits, strings.TrimSuffix(key, "_specialty"))
		}
	}
	return traits
}

// ratings lists the members' numbers. wanted names the traits and Merits that the action looks at.
func (c *Cell) ratings(wanted []string) []model.Rating {
	var all []model.Rating
	for i := range c.Group {
		m := &c.Group[i]
		if m.Pool != nil && !m.StepGives("pool") {
			pool := model.MemberRating(*m.Pool, m.Name, "pool")
			pool.Purchase = &model.Purchase{What: "a die in " + m.Name + "'s pool"}
			all = append(all, pool)
		}
		if !m.StepGives("integrity") {
			integrity := model.MemberRating(*m.Integrity, m.Name, "integrity")
			integrity.Purchase = &model.Purchase{What: "a dot in " + m.Name + "'s Integrity", Cost: integrityCost}
			all = append(all, integrity)
		}
		if !m.StepGives("armor") {
			armor := model.MemberRating(m.Armor, m.Name, "armor")
			armor.OnlyInRolls = true
			all = append(all, armor)
		}
		all = append(all, m.woundRatings()...)
		if len(m.Traits) > 0 {
			all = slices.Concat(all, m.traitRatings(wanted), m.meritRatings(wanted))
		}
	}
	return all
}

// onLastBox reports whether one box less would put the member out. That is no small step, since others take their part.
func (m *Member) onLastBox() bool { return m.Damage != nil && m.downAt(*m.Damage+1) }

// woundRatings lists the damage and any Health that a wounded member's sheet gives.
func (m *Member) woundRatings() []model.Rating {
	if m.Damage == nil || m.StepGives("damage") {
		return nil
	}
	damage := model.MemberRating(*m.Damage, m.Name, "damage")
	damage.NoMore = m.onLastBox()
	if m.Health == nil || m.StepGives("health") {
		return []model.Rating{damage}
	}
	health := model.MemberRating(*m.Health, m.Name, "health")
	health.NoLess = m.onLastBox()
	return []model.Rating{damage, health}
}

func (m *Member) traitRatings(wanted []string) []model.Rating {
	var all []model.Rating
	for _, trait := range m.Traits.listedOr(wanted) {
		if m.StepGives("traits." + trait) {
			continue
		}
		dots, _ := m.Traits.rating(trait)
		rating := model.MemberRating(dots, m.Name, "traits", trait)
		rating.NoLess = dots == 0 || trait == "stamina" && m.Health == nil && m.onLastBox()
		rating.OnlyInRolls = !slices.Contains(beyondPools, trait)
		switch {
		case isSkill(trait):
			m.offerDot(&rating, trait, dots, skillCost)
		case slices.Contains(attributes, trait):
			m.offerDot(&rating, trait, dots, attributeCost)
		}
		all = append(all, rating)
		// A Specialty takes a dot in its Skill, and a second one adds no die.
		mayAdd := isSkill(trait) && dots > 0 && m.specialtiesIn(trait) == 0 && !m.StepGives("specialties")
		if mayAdd && slices.Contains(wanted, trait) {
			all = append(all, m.newSpecialty(trait))
		}
	}
	return all
}

// listedOr returns the traits that are written, and those of some others that have a value all the same.
func (t Traits) listedOr(wanted []string) []string {
	return slices.DeleteFunc(model.FirstSpellings(traitWords), func(trait string) bool {
		_, written := t[trait]
		_, known := t.rating(trait)
		return !written && (!known || !slices.Contains(wanted, trait))
	})
}

func (m *Member) meritRatings(wanted []string) []model.Rating {
	merits := slices.Concat(wanted, slices.Collect(maps.Keys(m.Merits)))
	slices.Sort(merits)
	var all []model.Rating
	for _, merit := range slices.Compact(merits) {
		if _, isTrait := model.Spell(merit, traitWords); isTrait || m.StepGives("merits."+merit) {
			continue
		}
		dots := m.Merits[merit]
		rating := model.MemberRating(dots, m.Name, "merits", merit)
		rating.NoLess = dots == 0
		rating.OnlyInRolls = !isModelled(merit)
		m.offerDot(&rating, merit, dots, 0)
		all = append(all, rating)
	}
	return all
}

// offerDot puts the next dot up for sale, if a hunter can have it.
func (m *Member) offerDot(rating *model.Rating, name string, dots, cost int) {
	if dots >= maxHumanDots {
		rating.NoMore = true
		return
	}
	rating.Purchase = &model.Purchase{What: "a dot in " + m.Name + "'s " + model.Title(name), Cost: cost}
}

func (m *Member) newSpecialty(skill string) model.Rating {
	specialty := "Specialty in " + model.Title(skill)
	return model.Rating{
		Input:       model.MemberInput("", m.Name, "specialties", model.NewItem),
		Member:      m.Name,
		NewItem:     skill,
		Label:       m.Name + "'s " + specialty,
		OnlyInRolls: true,
		Purchase:    &model.Purchase{What: "a " + specialty + " for " + m.Name, Cost: specialtyCost},
	}
}

// opponentRatings lists an opponent's traits, with a Defense at what it comes to.
func opponentRatings(challenges []challenge) []model.Rating {
	var all []model.Rating
	for _, c := range challenges {
		if len(c.Traits) == 0 {
			continue
		}
		for _, trait := range c.Traits.listedOr(traitsIn(c.formula.recipes())) {
			dots, _ := c.Traits.rating(trait)
			all = append(all, model.Rating{
				Input:       model.Input{Key: opponentTrait(trait), Value: strconv.Itoa(dots)},
				NoLess:      dots == 0,
				OnlyInRolls: !slices.Contains(beyondPools, trait),
			})
		}
	}
	return all
}
