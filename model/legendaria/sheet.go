package legendaria

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// An overview is a team, read for an overview of what its points buy.
type overview struct {
	Party      `scope:"scenario"`
	AC         *int   `range:"-20..20" default:"5" label:"target's AC" help:"The enemy's Armor Class, descending."`
	TargetSave int    `range:"1..30" default:"14" label:"target's save" help:"The enemy's saving throw number."`
	Chance     *int   `range:"0..200" default:"30" unit:"%" label:"skill chance" help:"A skill's chance, in percent."`
	Against    string `label:"save against" help:"Which of the members' saves to show. Left out, it is the one that most have."`
}

// A use is one row of the overview: a roll that points can be put into.
type use struct {
	label, action string
	actor         *Member
	inputs        []model.Param
}

// mostPointColumns is the most points that get a column each. Any more share one, for all that the team has.
const mostPointColumns = 6

// state works out how the team stands.
func (o *overview) state() cohesion {
	return o.cohesion(new(model.Sheet).Table(model.Place{})) // what is said on this table is not wanted
}

// teamPoints is all the points that the team starts an Episode with.
func (c cohesion) teamPoints() int {
	total := 0
	for i := range c.Group {
		total += c.fullPoints(&c.Group[i])
	}
	return total
}

// pointColumns lists the numbers of points to show the odds for.
func (c cohesion) pointColumns() []int {
	total := c.teamPoints()
	var columns []int
	for points := range min(total, mostPointColumns+1) {
		columns = append(columns, points)
	}
	return append(columns, total)
}

// uses lists the rows. Members with the same number share one.
func (o *overview) uses() []use {
	var all []use
	ac := []model.Param{{Name: "ac", Value: strconv.Itoa(*o.AC)}}
	for _, alike := range o.alike(func(m *Member) (int, bool) { return valueOf(m.THAC0) }) {
		label := namesOf(alike) + ": hit AC " + model.Number(*o.AC)
		all = append(all, use{label, "legendaria.attack", alike[0], ac})
	}
	against := o.shownSave()
	saveOf := func(m *Member) (int, bool) {
		number, ok := m.Saves[against]
		return number, ok
	}
	for _, alike := range o.alike(saveOf) {
		label := namesOf(alike) + ": save against " + model.Spaced(against)
		all = append(all, use{label, "legendaria.save", alike[0], []model.Param{{Name: "against", Value: against}}})
	}
	first := &o.Group[0]
	return append(all,
		use{
			fmt.Sprintf("A skill of %d%%", *o.Chance), "legendaria.skill", first,
			[]model.Param{{Name: "chance", Value: strconv.Itoa(*o.Chance)}},
		},
		use{
			fmt.Sprintf("A spell on a Chaotic save of %d", o.TargetSave), "legendaria.spell", first,
			[]model.Param{{Name: "target_save", Value: strconv.Itoa(o.TargetSave)}},
		},
	)
}

func valueOf(number *int) (int, bool) {
	if number == nil {
		return 0, false
	}
	return *number, true
}

// alike groups the members who have some number by its value, the lowest first.
func (o *overview) alike(numberOf func(*Member) (int, bool)) [][]*Member {
	byNumber := map[int][]*Member{}
	for i := range o.Group {
		if number, ok := numberOf(&o.Group[i]); ok {
			byNumber[number] = append(byNumber[number], &o.Group[i])
		}
	}
	var groups [][]*Member
	for _, number := range slices.Sorted(maps.Keys(byNumber)) {
		groups = append(groups, byNumber[number])
	}
	return groups
}

func namesOf(members []*Member) string {
	var names []string
	for _, m := range members {
		names = append(names, m.Name)
	}
	return strings.Join(names, ", ")
}

// shownSave returns the save that is asked for or else the one that most members have, with spells winning a tie.
func (o *overview) shownSave() string {
	if o.Against != "" {
		against, _ := model.Spell(model.Fold(o.Against), saveWords)
		return against
	}
	counts := map[string]int{}
	for _, m := range o.Group {
		for against := range m.Saves {
			counts[against]++
		}
	}
	commonest := "spells"
	for _, against := range slices.Sorted(maps.Keys(counts)) {
		if counts[against] > counts[commonest] {
			commonest = against
		}
	}
	return commonest
}

// Attempts implements [model.Party].
func (o *overview) Attempts(model.Given) []model.Attempt {
	c := o.state()
	var all []model.Attempt
	for _, u := range o.uses() {
		for _, points := range c.pointColumns() {
			a := model.Attempt{Type: u.action, Label: u.label, Column: model.Plural(points, "point", "points")}
			a.Set("actor", u.actor.Name)
			for _, input := range u.inputs {
				a.Set(input.Name, input.Value)
			}
			c.fund(&a, u.actor, points)
			all = append(all, a)
		}
	}
	return all
}

// fund puts points into an attempt: the actor's own, and then the teammates' in order.
func (c cohesion) fund(a *model.Attempt, actor *Member, points int) {
	own := min(points, c.fullPoints(actor))
	a.Set("points", strconv.Itoa(own))
	points -= own
	for i := range c.Group {
		giver := &c.Group[i]
		if given := min(points, c.fullPoints(giver)); giver != actor && given > 0 {
			a.SetAt([]string{"given", giver.Name}, strconv.Itoa(given))
			points -= given
		}
	}
}

// Overview implements [model.Party].
func (o *overview) Overview(_ model.Given, found model.Findings) model.Overview {
	c := o.state()
	return model.Overview{
		Headline: o.headline(c, found),
		Tables:   []model.OverviewTable{c.benefitTable(), c.memberTable(), o.oddsTable(c, found)},
		Key:      o.key(),
		Shown:    []string{"action.ac", "action.target_save", "action.chance", "action.against"},
	}
}

func (o *overview) headline(c cohesion, found model.Findings) string {
	standing := "The team is " + c.standing()
	if len(c.losses) == 0 {
		standing = "The team has Cohesion"
	}
	inForce := 0
	for _, b := range benefits {
		if c.allows(b) && !c.isNew() {
			inForce++
		}
	}
	points := c.teamPoints()
	if points == 0 {
		return fmt.Sprintf("%s, with %d of its %d benefits and no Teamwork Points.", standing, inForce, len(benefits))
	}
	standing += fmt.Sprintf(", with %d of its %d benefits and %s.", inForce, len(benefits),
		model.Plural(points, "Teamwork Point", "Teamwork Points"))
	first := o.uses()[0]
	row := found.Labelled(first.label)
	var roll string
	switch first.action {
	case "legendaria.attack":
		roll = first.actor.Name + "'s chance to hit AC " + model.Number(*o.AC)
	case "legendaria.save":
		roll = first.actor.Name + "'s save against " + model.Spaced(o.shownSave())
	default:
		roll = "a skill's chance"
	}
	return fmt.Sprintf("%s With every point behind it, %s is %s, against %s with none.",
		standing, roll, row[len(row)-1].Main.RoughOrDash(), row[0].Main.RoughOrDash())
}

func (c cohesion) benefitTable() model.OverviewTable {
	t := model.OverviewTable{Heading: "Standing: " + c.standing(), Columns: model.TextColumns("Benefit", "In force")}
	for _, b := range benefits {
		status := "yes"
		switch {
		case slices.Contains(c.losses, b.lostWhen):
			status = "no: the team is " + string(b.lostWhen)
		case !c.allows(b):
			status = "no: the team has three losses or more"
		case c.isNew():
			left := intervalsForBenefits - *c.Team.IntervalsTogether
			status = "after " + model.Plural(left, "more Interval", "more Intervals") + " together"
		}
		t.Add(model.Capital(b.name), status)
	}
	return t
}

func (c cohesion) memberTable() model.OverviewTable {
	t := model.OverviewTable{Heading: "Teamwork Points", Columns: slices.Concat(
		model.TextColumns("Member"),
		model.NumberColumns("Points", "Level", "THAC0", "AC", "HP"),
		model.TextColumns("Alignment", "Saves"),
	)}
	written := func(number *int) string {
		if number == nil {
			return ""
		}
		return model.Number(*number)
	}
	for _, m := range c.Group {
		alignment := model.Title(m.Alignment)
		if !*m.Believes {
			alignment += ", doubts the cause"
		}
		var saves []string
		for _, against := range slices.Sorted(maps.Keys(m.Saves)) {
			saves = append(saves, model.Spaced(against)+" "+model.Number(m.Saves[against]))
		}
		t.Add(m.Name, model.Number(c.fullPoints(&m)), model.Number(m.Level),
			written(m.THAC0), written(m.AC), written(m.HP), alignment, strings.Join(saves, ", "))
	}
	return t
}

func (o *overview) oddsTable(c cohesion, found model.Findings) model.OverviewTable {
	t := model.OverviewTable{Heading: "The odds, by the points put in", Columns: model.TextColumns("Roll")}
	for _, points := range c.pointColumns() {
		t.Columns = append(t.Columns, model.NumberColumns(strconv.Itoa(points))...)
	}
	for _, u := range o.uses() {
		cells := []string{u.label}
		for _, f := range found.Labelled(u.label) {
			cells = append(cells, f.Main.RoughOrDash())
		}
		t.Add(cells...)
	}
	return t
}

func (o *overview) key() []string {
	key := []string{
		"A point is +1 to hit and to damage, +2 to a save, +10 to a skill's chance, or −2 to a Chaotic target's save.",
		"A member's own points are lost once spent. Those given to a teammate come back after the Interval.",
		"The rolls follow B/X, which stands in for the game's own rules.",
	}
	against := o.shownSave()
	var noTHAC0, noSave []*Member
	for i := range o.Group {
		m := &o.Group[i]
		if m.THAC0 == nil {
			noTHAC0 = append(noTHAC0, m)
		}
		if _, ok := m.Saves[against]; !ok {
			noSave = append(noSave, m)
		}
	}
	if len(noTHAC0) > 0 {
		key = append(key, "No attack is shown for "+namesOf(noTHAC0)+": give a thac0.")
	}
	if len(noSave) > 0 {
		key = append(key, "No save is shown for "+namesOf(noSave)+": give one against "+model.Spaced(against)+".")
	}
	return key
}
