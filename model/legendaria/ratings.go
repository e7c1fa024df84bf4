package legendaria

import (
	"maps"
	"slices"

	"github.com/teamodds/teamodds/model"
)

// Ratings implements [model.Rated]. What a teammate gains with a level or with gear has no price here.
func (p *Party) Ratings() []model.Rating {
	var all []model.Rating
	for i := range p.Group {
		m := &p.Group[i]
		add := func(value *int, purchase model.Purchase, keys ...string) {
			if value != nil && !m.StepGives(keys[0]) {
				rating := model.MemberRating(*value, m.Name, keys...)
				rating.Purchase = &purchase
				all = append(all, rating)
			}
		}
		lower := func(name string) model.Purchase {
			return model.Purchase{What: "a point off " + m.Name + "'s " + name, Lowers: true}
		}
		add(&m.Level, model.Purchase{What: "a level for " + m.Name}, "level")
		add(m.HP, model.Purchase{What: "a hit point for " + m.Name}, "hp")
		add(m.THAC0, lower("THAC0"), "thac0")
		add(m.AC, lower("Armor Class"), "ac")
		for _, save := range slices.Sorted(maps.Keys(m.Saves)) {
			add(new(m.Saves[save]), lower("save against "+model.Spaced(save)), "saves", save)
		}
	}
	return all
}
