package gurps

import (
	"maps"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// Ratings implements [model.Rated].
func (a *Stealth) Ratings() []model.Rating { return a.ratings("stealth") }

// Ratings implements [model.Rated].
func (a *Camouflage) Ratings() []model.Rating { return a.ratings("camouflage") }

// Ratings implements [model.Rated].
func (a *Holdout) Ratings() []model.Rating { return a.ratings("holdout") }

// Ratings implements [model.Rated].
func (a *Smuggling) Ratings() []model.Rating { return a.ratings("smuggling") }

// Ratings implements [model.Rated].
func (a *Crowd) Ratings() []model.Rating { return a.ratings("shadowing") }

// Ratings implements [model.Rated].
func (a *Tailing) Ratings() []model.Rating {
	if a.InVehicle {
		return a.ratingsWithout([]skillDefault{stealthOnFoot}, "shadowing", "driving")
	}
	return a.ratings("shadowing")
}

// Ratings implements [model.Rated].
func (a *Observation) Ratings() []model.Rating { return a.ratings("observation") }

// Ratings implements [model.Rated].
func (a *Signal) Ratings() []model.Rating { return a.ratings("communications") }

// Ratings implements [model.Rated].
func (a *Patch) Ratings() []model.Rating { return a.ratings("communications", "rank") }

// Ratings implements [model.Rated].
func (a *Payphone) Ratings() []model.Rating { return a.ratings("urban_survival") }

// Ratings implements [model.Rated].
func (a *Gesture) Ratings() []model.Rating { return a.ratings("gesture") }

// Ratings implements [model.Rated].
func (a *Flame) Ratings() []model.Rating { return a.ratings("dx") }

// Ratings implements [model.Rated].
func (a *SOPChange) Ratings() []model.Rating { return a.ratings("soldier", "tactics") }

// Ratings implements [model.Rated].
func (a *Roll) Ratings() []model.Rating { return a.ratings(string(a.Skill)) }

// Ratings implements [model.Rated].
func (a *Contest) Ratings() []model.Rating { return a.ratings(string(a.Skill)) }

// ratings lists the members' traits: those that are written, and those that the rolled skills come from.
func (e *Effort) ratings(rolled ...string) []model.Rating { return e.ratingsWithout(nil, rolled...) }

// ratingsWithout is ratings where some defaults do not count.
func (e *Effort) ratingsWithout(barred []skillDefault, rolled ...string) []model.Rating {
	if e.Complementary != nil && e.Complementary.Skill != "" {
		rolled = append(rolled, string(e.Complementary.Skill))
	}
	var all []model.Rating
	for i := range e.Group {
		m := &e.Group[i]
		// With a step's own traits, what is derived is not what the member has elsewhere.
		derives := !slices.ContainsFunc(m.FromStep, func(key string) bool { return strings.HasPrefix(key, "traits") })
		traits := slices.Collect(maps.Keys(m.Traits))
		if derives {
			for _, skill := range rolled {
				traits = append(traits, m.behind(skill)...)
			}
		}
		slices.Sort(traits)
		for _, trait := range slices.Compact(traits) {
			if rating, ok := m.rating(trait, barred); ok && !m.StepGives("traits."+trait) {
				all = append(all, rating)
			}
		}
		all = slices.Concat(all, m.advantage("luck", m.Luck), m.advantage("serendipity", m.Serendipity))
	}
	return all
}

// advantage returns the rating for the uses of an advantage, unless the step gives its own.
func (m *Member) advantage(key string, uses int) []model.Rating {
	if m.StepGives(key) {
		return nil
	}
	rating := model.MemberRating(uses, m.Name, key)
	rating.Purchase = &model.Purchase{What: "a use of " + model.Title(key) + " for " + m.Name}
	return []model.Rating{rating}
}

// behind lists a trait and, unless it is written, the attributes that it comes from.
func (m *Member) behind(trait string) []string {
	traits := []string{trait}
	if _, written := m.Traits[trait]; written {
		return traits
	}
	if trait == "per" || trait == "will" {
		return append(traits, "iq")
	}
	for _, d := range defaults[trait] {
		if slices.Contains(defaultAttributes, d.from) {
			traits = append(traits, m.behind(d.from)...)
		}
	}
	return traits
}

// rating returns a trait at the level that the member rolls, if they can.
func (m *Member) rating(trait string, barred []skillDefault) (model.Rating, bool) {
	now, has := m.trait(trait)
	if !has && trait != "rank" {
		byDefault := m.bestDefault(trait, barred)
		if !byDefault.known {
			return model.Rating{}, false
		}
		now = byDefault.Total
	}
	rating := model.MemberRating(now, m.Name, "traits", trait)
	rating.NoLess = !has // nobody is worse than their default
	rating.Purchase = &model.Purchase{What: "a level in " + m.Name + "'s " + title(trait)}
	return rating, true
}
