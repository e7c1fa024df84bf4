package mforce

import (
	"maps"
	"slices"
	"strconv"

	"github.com/teamodds/teamodds/model"
)

// Ratings implements [model.Rated]. The office is the character that the players improve.
func (b *Base) Ratings() []model.Rating {
	var all []model.Rating
	add := func(value *int, lowers bool, keys ...string) {
		if value == nil {
			return
		}
		what := "a point in the office's "
		if lowers {
			what = "a point off the office's "
		}
		all = append(all, model.Rating{
			Input:    model.Input{Key: append([]string{"office"}, keys...), Top: true, Value: strconv.Itoa(*value)},
			Purchase: &model.Purchase{What: what + model.Title(keys[len(keys)-1]), Lowers: lowers},
		})
	}
	addEach := func(numbers map[string]int, lowers bool, key string) {
		for _, name := range slices.Sorted(maps.Keys(numbers)) {
			add(new(numbers[name]), lowers, key, name)
		}
	}
	o := &b.Office
	add(o.Manpower, false, "manpower")
	add(o.Resources, false, "resources")
	add(o.Reputation, false, "reputation")
	addEach(o.Skills, false, "skills")
	addEach(o.Gimmicks, false, "gimmicks")
	addEach(o.Flaws, true, "flaws")
	addEach(o.Weaknesses, true, "weaknesses")
	return all
}
