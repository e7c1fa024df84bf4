package gurps

import (
	"strconv"

	"github.com/teamodds/teamodds/model"
)

// An Item is something to hide. It has one of Bulk, DR and Holdout.
type Item struct {
	Name     string `help:"A name for the report."`
	Bulk     *int   `range:"-20..0" label:"Bulk" help:"A weapon's Bulk, which is never positive."`
	Holster  int    `range:"-5..5" default:"0" help:"The modifier for its holster's type and quality."`
	DR       *int   `range:"0..200" help:"Armor's Damage Resistance."`
	Flexible bool   `default:"no" help:"Flexible armor counts a third of its DR, rounded up."`
	Holdout  *int   `range:"-20..10" label:"Holdout modifier" help:"Other gear's listed Holdout modifier."`
}

// modifier returns the item's modifier to a roll to hide it. The item stands at path in the scenario.
func (item Item) modifier(t *model.Table, path string) int {
	t.UseUnder(path, "name", "bulk", "holster", "dr", "holdout")
	t.UseIf(item.DR != nil, "the item is not armor", path+".flexible")
	ratings := 0
	for _, rating := range []*int{item.Bulk, item.DR, item.Holdout} {
		if rating != nil {
			ratings++
		}
	}
	modifier := item.Holster
	switch {
	case ratings != 1:
		t.Invalid(path, "an item needs exactly one of bulk, dr and holdout")
	case item.Bulk != nil:
		modifier += *item.Bulk
	case item.Holdout != nil:
		modifier += *item.Holdout
	case item.Flexible:
		modifier -= (*item.DR + 2) / 3 // a third, rounded up
	default:
		modifier -= *item.DR
	}
	return modifier
}

// bulkiest returns the worst of the items' modifiers, and how many of them are penalties.
func bulkiest(t *model.Table, items []Item) (worst, penalised int) {
	for i, item := range items {
		modifier := item.modifier(t, "action.items."+strconv.Itoa(i+1))
		if item.Name != "" {
			t.Show(item.Name, "%s to hide", model.Number(modifier))
		}
		if modifier < 0 {
			penalised++
		}
		if i == 0 || modifier < worst {
			worst = modifier
		}
	}
	return worst, penalised
}

// Holdout is carrying gear concealed.
type Holdout struct {
	Watched
	Items              []Item `most:"50" whose:"item %s's" help:"All that is hidden at once."`
	UndercoverClothing int    `range:"0..2" default:"0" help:"The bonus for undercover clothing."`
	LongCoat           bool   `default:"no" help:"+4."`
}

// Build implements [model.Action].
func (a *Holdout) Build(t *model.Table) {
	worst, penalised := bulkiest(t, a.Items)
	t.UseUnder("action", "undercover_clothing", "long_coat")
	hiding := skill(t, "holdout").plus("bulkiest item", worst)
	if penalised > 1 {
		t.Note("The extra −1 is for each penalised item after the bulkiest.")
		hiding = hiding.plus("other items", -(penalised - 1))
	}
	hiding = hiding.plus("undercover clothing", a.UndercoverClothing)
	if a.LongCoat {
		hiding = hiding.plus("long coat", 4)
	}
	a.hide(t, a.hidingRoll(t, byActor, hiding), "the gear stays hidden", "the gear is found", "search")
}

// Smuggling is hiding gear in a vehicle.
type Smuggling struct {
	Watched
	Items     []Item `most:"50" whose:"item %s's" help:"All that is hidden. Only the bulkiest counts."`
	VehicleSM int    `range:"-5..20" default:"0" help:"The vehicle's Size Modifier: +3 for a car."`
}

// Build implements [model.Action].
func (a *Smuggling) Build(t *model.Table) {
	t.Use("action.vehicle_sm")
	worst, _ := bulkiest(t, a.Items)
	hiding := skill(t, "smuggling").plus("half the bulkiest item", worst/2).plus("vehicle SM", a.VehicleSM)
	a.hide(t, a.hidingRoll(t, byActor, hiding), "the cargo stays hidden", "the cargo is found", "search")
}
