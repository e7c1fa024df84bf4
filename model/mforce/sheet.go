package mforce

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// A party is an office, read for an overview.
type party struct {
	Base        `scope:"scenario"`
	BaseMinutes *int `range:"1..1000000" help:"The base time for a team to arrive."`
	UnitMinutes *int `range:"1..10000" help:"The minutes that each point of the roll is worth."`
}

// A service is one row of the overview.
type service struct{ label, action string }

var (
	calls = []service{{"Backup", "mforce.backup"}, {"Cavalry", "mforce.cavalry"}, {"Posse", "mforce.posse"}}
	tasks = []service{
		{"Mission support", "mforce.mission_support"},
		{"An item", "mforce.resource"},
		{"A specialist", "mforce.specialist"},
		{"Research", "mforce.research"},
		{"Volunteers", "mforce.volunteers"},
	}
	difficulties = []int{0, 2, 4, 6, 8, 10, 12, 14}
	// timeKeys are the party's inputs that only a call for people takes.
	timeKeys = []string{"base_minutes", "unit_minutes"}
)

// shownDeadline is the wait, in minutes, for which the overview gives the chance that people have come.
const shownDeadline = 120

// timesCalls reports whether the scenario's times are a team's, and not those of some task.
func timesCalls(given model.Given) bool {
	return given.Type == "" || slices.ContainsFunc(calls, func(s service) bool { return s.action == given.Type })
}

// Attempts implements [model.Party].
func (p *party) Attempts(given model.Given) []model.Attempt {
	var all []model.Attempt
	size, _ := strconv.Atoi(p.Office.Size) // Size ½ has one extra roll, as Size 1 has
	for _, call := range calls {
		plain := model.Attempt{Type: call.action}
		if !timesCalls(given) {
			plain.Without = timeKeys
		}
		soon := plain
		soon.Set("deadline_minutes", strconv.Itoa(shownDeadline))
		most := plain
		most.Set("extra_rolls", strconv.Itoa(max(size, 1)))
		plain.Label = call.label + ", at the first call"
		all = append(all, plain, soon, most)
	}
	for _, task := range tasks {
		for _, dn := range difficulties {
			a := model.Attempt{Type: task.action, Label: task.label, Column: dnName(dn), Without: timeKeys}
			a.Set("dn", strconv.Itoa(dn))
			all = append(all, a)
		}
	}
	// The chance of a flop depends on neither of these, but the action needs them.
	fundraiser := model.Attempt{Type: "mforce.fundraiser", Goal: "flop"}
	fundraiser.Set("goal", "1000")
	fundraiser.Set("dn", "10")
	all = append(all,
		model.Attempt{Type: "mforce.quality"},
		model.Attempt{Type: "mforce.reaction", Label: "A good reaction"},
		model.Attempt{Type: "mforce.tipline", Label: "A useful tip in a day"},
		fundraiser,
	)
	for _, name := range namesIn(p.Office.Gimmicks, p.Office.Weaknesses) {
		a := model.Attempt{Type: "mforce.trait"}
		a.Set("name", name)
		all = append(all, a)
	}
	return all
}

func dnName(dn int) string {
	if dn == 0 {
		return "No DN"
	}
	return "DN " + strconv.Itoa(dn)
}

// Overview implements [model.Party].
func (p *party) Overview(given model.Given, found model.Findings) model.Overview {
	return model.Overview{
		Headline: headline(found),
		Tables:   []model.OverviewTable{callTable(found), taskTable(found), p.otherTable(found)},
		Key:      p.key(given, found),
		Shown:    []string{"office.skills", "office.flaws"},
	}
}

func headline(found model.Findings) string {
	var sentences []string
	for _, call := range calls {
		if f := found.OfType(call.action)[0]; f.Figure("minutes").Text != "" {
			const format = "%s is found at the first call %s of the time, " +
				"and on average %s people come after %s minutes."
			people := mean(f, "agents", 1)
			minutes := mean(f, "minutes", 0)
			sentences = append(sentences, fmt.Sprintf(format, subjectOf(call), f.Main.Rough, people, minutes))
			break
		}
	}
	if f := found.OfType("mforce.resource")[0]; f.NotPlayable == "" {
		sentences = append(sentences, "The office can supply an item with no DN "+f.Main.Rough+" of the time.")
	}
	const tooLittle = "Give the office's Size, Manpower and Resources to see what it can send."
	return cmp.Or(strings.Join(sentences, " "), tooLittle)
}

// subjectOf names a call at the start of a sentence.
func subjectOf(call service) string {
	if call.action == "mforce.posse" {
		return "A posse"
	}
	return call.label
}

// mean writes the mean of a measure to so many decimals, or a dash if there is none.
func mean(f model.Finding, measure string, decimals int) string {
	figure := f.Figure(measure)
	if figure.Text == "" {
		return "–"
	}
	return strconv.FormatFloat(figure.Value, 'f', decimals, 64)
}

// numberOf returns the sum that an attempt rolls against.
func numberOf(f model.Finding) string {
	if len(f.Workings) == 0 {
		return "–"
	}
	return strings.TrimSuffix(f.Workings[0].Text, ", on a d20")
}

func callTable(found model.Findings) model.OverviewTable {
	t := model.OverviewTable{Heading: "Calling for people", Columns: slices.Concat(
		model.TextColumns("Call", "Number"),
		model.NumberColumns("First call", "In 2 hours", "Minutes", "People", "With extras"),
	)}
	for _, call := range calls {
		row := found.OfType(call.action)
		plain, soon, most := row[0], row[1], row[2]
		t.Add(call.label, numberOf(plain), plain.Main.RoughOrDash(), soon.Main.RoughOrDash(),
			mean(plain, "minutes", 0), mean(plain, "agents", 1), mean(most, "agents", 1))
	}
	return t
}

func taskTable(found model.Findings) model.OverviewTable {
	t := model.OverviewTable{Heading: "Asking the office, at each DN", Columns: model.TextColumns("For", "Number")}
	for _, dn := range difficulties {
		t.Columns = append(t.Columns, model.NumberColumns(strconv.Itoa(dn))...)
	}
	for _, task := range tasks {
		row := found.OfType(task.action)
		cells := []string{task.label, numberOf(row[0])}
		for _, f := range row {
			cells = append(cells, f.Main.RoughOrDash())
		}
		t.Add(cells...)
	}
	return t
}

func (p *party) otherTable(found model.Findings) model.OverviewTable {
	t := model.OverviewTable{Heading: "Other rolls", Columns: model.TextColumns("Roll", "Number", "Odds")}
	add := func(label string, f model.Finding, format string, results ...string) {
		if f.NotPlayable != "" {
			t.Add(label, "–", "–")
			return
		}
		var figures []any
		for _, name := range results {
			figure := f.Figure(name)
			if figure.Measure {
				figures = append(figures, mean(f, name, 1))
			} else {
				figures = append(figures, figure.RoughOrDash())
			}
		}
		t.Add(label, numberOf(f), fmt.Sprintf(format, figures...))
	}
	add("Equipment", found.OfType("mforce.quality")[0], "%s to have it, of quality %s on average", "success", "quality")
	add("Reaction", found.OfType("mforce.reaction")[0], "%s positive, %s neutral, %s a grudge",
		"positive", "neutral", "grudge")
	add("Tipline", found.OfType("mforce.tipline")[0], "%s a day for a useful tip, among %s on average",
		"useful_tip", "tips")
	add("Fundraiser", found.OfType("mforce.fundraiser")[0], "%s to flop", "flop")
	for _, f := range found.OfType("mforce.trait") {
		if f.NotPlayable != "" {
			t.Add("Gimmick or Weakness", "–", f.NotPlayable)
			continue
		}
		kind := "Weakness"
		if _, ok := p.Office.Gimmicks[f.Param("name")]; ok {
			kind = "Gimmick"
		}
		add(kind, f, "%s to take effect", "takes_effect")
	}
	return t
}

func (p *party) key(given model.Given, found model.Findings) []string {
	key := []string{"Roll a d20 at or under the Number, and over any DN. A 20 fails."}
	if p.Rules.DNTiesSucceed {
		key[0] = "Roll a d20 at or under the Number, and at or over any DN (a house rule). A 20 fails."
	}
	for _, call := range calls {
		most := found.OfType(call.action)[2]
		if summons, ok := most.Move.Action.(interface{ summons() *Summons }); ok && most.NotPlayable == "" {
			key = append(key, summons.summons().key())
			break
		}
	}
	if !timesCalls(given) && (p.BaseMinutes != nil || p.UnitMinutes != nil) {
		key = append(key, "The scenario's own times are for its task, and are not used here.")
	}
	if adjustments := p.Office.adjustments(); adjustments != "" {
		key = append(key, "Not counted, so add where they apply: "+adjustments+". A point is 5 in 100 on one roll.")
	}
	if missing := p.Office.missing(); missing != "" {
		key = append(key, "The office has no "+missing+" given, so some rolls have a dash.")
	}
	return key
}

func (a *Summons) summons() *Summons { return a }

// key says what the overview's figures for a call take for granted.
func (a *Summons) key() string {
	const format = "A team takes a base time of %s, and a failed call costs an hour. " +
		"Minutes and people are averages. With extras counts the people who come if the office makes its %s too."
	return fmt.Sprintf(format, model.Plural(a.BaseMinutes, "minute", "minutes"),
		model.Plural(a.ExtraRolls, "extra roll", "extra rolls"))
}

// missing lists the stats that are left out: "Size or Reputation".
func (o *Office) missing() string {
	var names []string
	for name, isMissing := range map[string]bool{
		"Size": o.Size == "", "Manpower": o.Manpower == nil,
		"Resources": o.Resources == nil, "Reputation": o.Reputation == nil,
	} {
		if isMissing {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return model.JoinWords(names, "or")
}

// adjustments lists the office's Skills and Flaws: "Occult Library +2 and Old Vans −1".
func (o *Office) adjustments() string {
	var all []string
	for _, name := range slices.Sorted(maps.Keys(o.Skills)) {
		all = append(all, model.Title(name)+" +"+model.Number(o.Skills[name]))
	}
	for _, name := range slices.Sorted(maps.Keys(o.Flaws)) {
		all = append(all, model.Title(name)+" "+model.Number(-o.Flaws[name]))
	}
	return model.JoinWords(all, "and")
}
