package model

import (
	"cmp"
	"slices"
	"strings"
)

// A Party is a group, an office or a team, read for an overview of all that it can do: teamodds sheet.
//
// It is a pointer to a struct that declares its inputs as an action does. Those with scope:"scenario" come from
// the top of the file. The others come from the scenario's action, whose remaining inputs are named as unused.
// A file that names no action is taken for the game whose Party can read it.
type Party interface {
	// Attempts lists the actions to find the odds of.
	Attempts(given Given) []Attempt
	// Overview puts what was found into words and tables. There is a finding for
	// each attempt: the ranked ones first, best first, and then the others in order.
	Overview(given Given, found Findings) Overview
}

// A Recognizer is a [Party] whose files look like another game's.
type Recognizer interface {
	// Recognize reports whether the file that was read is of the party's own game, if there is any telling.
	Recognize() (own, known bool)
}

// Given is what a scenario says besides a [Party]'s own inputs.
type Given struct {
	// Type is that of the scenario's action. It is empty for a party file.
	Type     string
	Modifier int
	// Libraries holds, by an input's key, the names of its built-in definitions.
	Libraries map[string][]string
	// Named holds, by the same keys, the built-in definition that the scenario names, if it does.
	Named map[string]string
	// Terms names the options that a note may point to.
	Terms Terms
}

// An Attempt is one action that a party might try.
type Attempt struct {
	// Type is the action's. It gets the modifier, and those of the party's inputs that it takes too.
	Type string
	// Without lists the keys of any that it is not to get.
	Without []string
	// Inputs are set on top of those.
	Inputs []Input
	// Params names it in JSON and CSV, after the action's type.
	Params []Param
	// Label names it in a plot. If it is one cell of a grid, Label names the row and Column the column.
	// An attempt with no label is not plotted.
	Label, Column string
	// Goal is the result that it is chosen, ranked and plotted by. The default is the action's headline.
	Goal string
	// Best asks for the best of the action's choices, as teamodds best finds it.
	Best bool
	// Ranked puts it in order among the other ranked attempts.
	Ranked bool
	// Slow is set if it is seldom quick to solve. Unless told otherwise, it then gets a short simulation.
	Slow bool
}

// Set gives the action an input, and names the attempt by it.
func (a *Attempt) Set(key, value string) { a.SetAt([]string{key}, value) }

// SetAt is [Attempt.Set] for an input that lies under others.
func (a *Attempt) SetAt(keys []string, value string) {
	a.Inputs = append(a.Inputs, Input{Key: keys, Value: value})
	a.Params = append(a.Params, Param{Name: strings.Join(keys, "."), Value: value})
}

// A Param is a name, with a value as a file would write it.
type Param struct{ Name, Value string }

// A Finding is how an attempt turned out.
type Finding struct {
	Attempt
	// NotPlayable is why it cannot be tried, if it cannot. It then has no figures.
	NotPlayable string
	// Move is the action as it was played, with its best choice made. Its Action is nil if it could not be read.
	Move Move
	// Choice is the label of the best choice, if one was asked for.
	Choice   string
	Workings []Working
	Notes    []string
	// Figures holds every result, and Main the attempt's goal.
	Figures []Figure
	Main    Figure
}

// A Figure is a chance, or the mean of a measure.
type Figure struct {
	Result
	Value float64
	// Text is the value to one decimal, like "72.4%", and Rough has a chance as a whole percentage.
	// Both are empty if there is no such figure.
	Text, Rough string
}

// RoughOrDash is Rough, or a dash if there is no such figure.
func (f Figure) RoughOrDash() string { return cmp.Or(f.Rough, "–") }

// Figure returns the result with this name, or the zero Figure.
func (f Finding) Figure(name string) Figure {
	if i := slices.IndexFunc(f.Figures, func(figure Figure) bool { return figure.Name == name }); i >= 0 {
		return f.Figures[i]
	}
	return Figure{}
}

// Param returns the value of one of the attempt's params, or "".
func (a Attempt) Param(name string) string {
	if i := slices.IndexFunc(a.Params, func(p Param) bool { return p.Name == name }); i >= 0 {
		return a.Params[i].Value
	}
	return ""
}

// Findings is how some attempts turned out.
type Findings []Finding

// OfType returns the findings for one type of action.
func (found Findings) OfType(name string) Findings {
	return slices.DeleteFunc(slices.Clone(found), func(f Finding) bool { return f.Type != name })
}

// Labelled returns the findings with one label: a row of a grid.
func (found Findings) Labelled(label string) Findings {
	return slices.DeleteFunc(slices.Clone(found), func(f Finding) bool { return f.Label != label })
}

// An Overview is one page on what a party can do.
type Overview struct {
	// Headline answers "what can they do tonight?".
	Headline string
	Tables   []OverviewTable
	// Key holds the few notes without which the tables would mislead, such as what was assumed. They are printed.
	Key []string
	// Notes are for the screen only. The actions' own notes are not repeated, but for JSON.
	Notes []string
	// Shown lists the paths of inputs that the tables show, and that are therefore not named as unused.
	Shown []string
}

// An OverviewTable is rows of text, each with a cell for every column. A column that is empty throughout is dropped.
type OverviewTable struct {
	Heading string
	Columns []OverviewColumn
	Rows    [][]string
}

// An OverviewColumn is a column's heading. One of numbers is set to the right.
type OverviewColumn struct {
	Name   string
	Number bool
	// Clipped is set for text of any length, of which two lines are printed.
	Clipped bool
}

// Add appends a row.
func (t *OverviewTable) Add(cells ...string) { t.Rows = append(t.Rows, cells) }

// TextColumns returns columns of words.
func TextColumns(names ...string) []OverviewColumn { return columns(names, false) }

// NumberColumns returns columns of figures.
func NumberColumns(names ...string) []OverviewColumn { return columns(names, true) }

func columns(names []string, number bool) []OverviewColumn {
	all := make([]OverviewColumn, len(names))
	for i, name := range names {
		all[i] = OverviewColumn{Name: name, Number: number}
	}
	return all
}
