package gurps

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// A party is a squad, read for an overview.
type party struct {
	Squad   `scope:"scenario"`
	BAD     int   `range:"-10..0" default:"0" help:"Tonight's Basic Abstract Difficulty, for the headline. It is always a penalty: write a BAD of 3 as -3."`
	UseLuck *bool `default:"yes" label:"using Luck" help:"Whoever has Luck uses it on a roll that goes wrong."`
	Patched bool  `default:"no" help:"Unlike communicators are patched together already."`
}

// worstBAD is the last column of the overview.
const worstBAD = -10

// A drill is one row of the overview: something that the squad tries at each BAD.
type drill struct {
	// label is an order, so that it can follow "to".
	label, action string
	// against, if set, gives an attempt at some BAD whatever opposes it.
	against func(a *model.Attempt, bad int)
	// alone is the skill rolled, if one member does it and the best is chosen.
	alone string
}

func oneWatcher(a *model.Attempt, _ int) { a.SetAt([]string{"watchers", "1", "count"}, "1") }

func jamming(a *model.Attempt, _ int) { a.Set("jamming", "true") }

// lurker gives the level that BAD would, since an attempt cannot set an empty section.
func lurker(a *model.Attempt, bad int) {
	a.SetAt([]string{"hidden", "stealth"}, strconv.Itoa(averageLevel-bad))
}

var (
	sneakTogether = drill{label: "sneak past a guard", action: "gurps.stealth", against: oneWatcher}
	sneakAlone    = drill{label: "scout past a guard", action: "gurps.stealth", against: oneWatcher, alone: "stealth"}

	drills = []drill{
		{label: "sneak, with no guard", action: "gurps.stealth"},
		sneakTogether,
		sneakAlone,
		{label: "hide from a guard", action: "gurps.camouflage", against: oneWatcher, alone: "camouflage"},
		{label: "tail someone", action: "gurps.tailing", alone: "shadowing"},
		{label: "notice a detail", action: "gurps.observation"},
		{label: "spot a lurker", action: "gurps.observation", against: lurker},
		{label: "radio a message", action: "gurps.message", against: jamming, alone: "communications"},
		{label: "keep the net up", action: "gurps.network", against: jamming},
	}

	// drilledSkills are the skills that the drills roll.
	drilledSkills = []string{"stealth", "camouflage", "shadowing", "observation", "communications"}
)

// leastUsualLevel is a level that any GURPS character has in something, and that dots do not reach.
const leastUsualLevel = 9

// Recognize implements [model.Recognizer]. Traits may have any names, so their size is what tells.
func (p *party) Recognize() (own, known bool) {
	for _, m := range p.Group {
		for _, rating := range m.Traits {
			own = own || rating >= leastUsualLevel
			known = true
		}
	}
	return own, known
}

// Attempts implements [model.Party].
func (p *party) Attempts(model.Given) []model.Attempt {
	var all []model.Attempt
	for _, d := range drills {
		actor := p.clearBest(d.alone)
		for bad := 0; bad >= worstBAD; bad-- {
			a := model.Attempt{Type: d.action, Label: model.Capital(d.label), Column: "BAD " + model.Number(bad)}
			a.Set("bad", strconv.Itoa(bad))
			if d.against != nil {
				d.against(&a, bad)
			}
			if d.alone != "" {
				a.Set("group_roll", byActor)
				a.Best = actor == ""
			}
			if actor != "" {
				a.Set("actor", actor)
			}
			all = append(all, a)
		}
	}
	return all
}

// clearBest names the member who is best at a skill at every BAD, which spares a search at each.
// It returns "" if someone's Luck, light or lack of a communicator could make that another.
func (p *party) clearBest(skill string) string {
	if skill == "" {
		return ""
	}
	discarded := new(model.Sheet).Table(model.Place{}) // the attempts report any fault
	best := slices.MaxFunc(p.Group, func(a, b Member) int {
		return cmp.Compare(a.level(discarded, skill).Total, b.level(discarded, skill).Total)
	})
	luckier := *p.UseLuck && best.Luck == 0 && slices.ContainsFunc(p.Group, hasLuck)
	if luckier || best.Light != "none" || best.Communicator == "none" {
		return ""
	}
	return best.Name
}

func hasLuck(m Member) bool { return m.Luck > 0 }

// row returns a drill's findings, from BAD 0 down.
func (d drill) row(found model.Findings) model.Findings {
	return found.Labelled(model.Capital(d.label))
}

// Overview implements [model.Party].
func (p *party) Overview(given model.Given, found model.Findings) model.Overview {
	return model.Overview{
		Headline: p.headline(found),
		Tables:   []model.OverviewTable{oddsTable(found), pointTable(found), p.levelTable()},
		Key:      p.key(given.Terms),
		Shown:    []string{badPath},
	}
}

func (p *party) headline(found model.Findings) string {
	tonight := func(d drill) model.Finding { return d.row(found)[-p.BAD] }
	cannot := func(d drill) bool { return tonight(d).NotPlayable != "" }
	others := slices.DeleteFunc(slices.Clone(drills), func(d drill) bool {
		return cannot(d) || d.action == sneakTogether.action
	})
	if len(others) == 0 {
		return "The squad cannot hide, tail, look or call as it is written."
	}
	byOdds := func(a, b drill) int { return cmp.Compare(tonight(a).Main.Value, tonight(b).Main.Value) }
	worst := slices.MinFunc(others, byOdds)
	weakness := fmt.Sprintf("lowest odds are to %s: %s.", worst.label, tonight(worst).Main.Rough)
	if cannot(sneakTogether) || cannot(sneakAlone) {
		return fmt.Sprintf("At BAD %s the squad's %s", model.Number(p.BAD), weakness)
	}
	together := tonight(sneakTogether).Main
	scout := tonight(sneakAlone)
	const format = "At BAD %s the squad sneaks past a guard %s of the time"
	sneaking := fmt.Sprintf(format, model.Number(p.BAD), together.Rough)
	if scout.Main.Value > together.Value && scout.Main.Rough != together.Rough {
		sneaking += fmt.Sprintf(", and %s alone on point %s", scout.Workings[0].Who, scout.Main.Rough)
	}
	return sneaking + ". Sneaking aside, its " + weakness
}

func oddsTable(found model.Findings) model.OverviewTable {
	t := model.OverviewTable{Heading: "The chance in percent, at each BAD", Columns: model.TextColumns("To")}
	for bad := 0; bad >= worstBAD; bad-- {
		t.Columns = append(t.Columns, model.NumberColumns(model.Number(bad))...)
	}
	for _, d := range drills {
		cells := []string{d.label}
		for _, f := range d.row(found) {
			cells = append(cells, strings.TrimSuffix(f.Main.RoughOrDash(), "%"))
		}
		t.Add(cells...)
	}
	return t
}

// pointTable has a further row wherever the best roller changes, which Luck can make depend on BAD.
func pointTable(found model.Findings) model.OverviewTable {
	t := model.OverviewTable{Heading: "Who takes point", Columns: model.TextColumns("To", "Who rolls", "At")}
	for _, d := range drills {
		row := d.row(found)
		if row[0].NotPlayable != "" {
			t.Add(d.label, "nobody", row[0].NotPlayable)
			continue
		}
		roll := row[0].Workings[0]
		t.Add(d.label, roll.Who, roll.Text)
		for i, f := range row {
			// Where nobody has a chance, the choice means nothing.
			if f.Main.Value > 0 && f.Workings[0].Who != roll.Who {
				roll = f.Workings[0]
				t.Add("… from BAD "+model.Number(-i), roll.Who, roll.Text)
			}
		}
	}
	return t
}

func (p *party) levelTable() model.OverviewTable {
	t := model.OverviewTable{Heading: "Levels (* is a default)", Columns: model.TextColumns("Member")}
	levels := model.NumberColumns("Stealth", "Camouflage", "Shadowing", "Observation", "Comms", "Luck")
	t.Columns = append(t.Columns, levels...)
	discarded := new(model.Sheet).Table(model.Place{}) // the attempts report any fault
	for _, m := range p.Group {
		cells := []string{m.Name}
		for _, skill := range drilledSkills {
			own := m.level(discarded, skill)
			if own.trained {
				cells = append(cells, model.Number(own.Total))
			} else {
				cells = append(cells, "*"+model.Number(own.Total))
			}
		}
		luck := ""
		if m.Luck > 0 {
			luck = model.Number(m.Luck)
		}
		t.Add(append(cells, luck)...)
	}
	return t
}

func (p *party) key(terms model.Terms) []string {
	key := []string{
		"A guard, a quarry or a lurker is one opponent at 10 + |BAD|, and the squad then takes no penalty.",
		"The radio and the net are under jamming. With none, read them at BAD 0.",
	}
	if *p.UseLuck && slices.ContainsFunc(p.Group, hasLuck) {
		key = append(key, "Each figure counts on the roller's Luck, if they have any. "+
			terms.Either("--set use_luck=no", "Turning off the action's Luck")+" leaves it out.")
	}
	for _, m := range p.Group {
		if m.Light != "none" {
			key = append(key, fmt.Sprintf("%s cannot sneak while their %s is lit.", m.Name, model.Spaced(m.Light)))
		}
	}
	return key
}
