package model

import "github.com/teamodds/teamodds/sim"

// A Result is a chance or a measure that a scenario reports.
type Result struct {
	// Name is the full name, such as "sneak.Mara.loses_integrity".
	Name string
	// Label is a clause for a chance ("the Tactic succeeds") and a noun phrase
	// for a measure ("turns that the monster burns").
	Label string
	// Short and Not are as declared, and may be empty. [Result.Title] and [Result.DoesNotHappen] give them in full.
	Short, Not string
	// UsersOwn is set for a result of one of the scenario's own mechanics.
	UsersOwn bool

	Measure bool
	Var     sim.Var

	// Step and Member are the parts of Name before Key, if any.
	Step, Member, Key string
	// PartOf is the Key of a chance that includes this one.
	PartOf string
	// Bad is set where less is better.
	Bad bool
	// Decides marks the chance that says whether a step went well, if that is not the first.
	Decides bool
	// Headline marks the result that the action is most about, if that is not the first chance.
	Headline bool
	// Series names a measure that is taken over time, and At the time of this one.
	Series string
	At     int
	// Period is what At counts, such as "game", and Run is all of them together, such as "chronicle".
	Period, Run string
	// Risk marks a mishap that is worth watching as a group grows.
	Risk Risk
	// Role says what a result of a mission is about.
	Role Role
	// Sure marks a chance that no rule can make false.
	Sure bool
	// Start is what carried state began as.
	Start int
}

// A Role sorts the results of a mission.
type Role int

// The roles of results.
const (
	OfAction Role = iota // declared by an action
	Outcome              // written in the scenario as an expression
	Progress             // how often a step is reached, fails and is repeated
	Total                // a running total over a step's repeats
	Left                 // carried state at the end
)

// A Risk says whose mishap a chance is. The zero Risk is none.
type Risk int

// The risks.
const (
	LeadersRisk Risk = iota + 1 // the main roll's worst kind of failure
	HelpersRisk                 // the same on any helper's roll
)

// An Option says more about a result.
type Option func(*Result)

// PartOf says that another chance includes this one.
func PartOf(key string) Option { return func(r *Result) { r.PartOf = key } }

// Of makes it one member's own result.
func Of(member string) Option { return func(r *Result) { r.Member = member } }

// Bad says that less is better.
func Bad(r *Result) { r.Bad = true }

// Decides says that a step fails when this chance does.
func Decides(r *Result) { r.Decides = true }

// Headline says that the action is most about this result.
func Headline(r *Result) { r.Headline = true }

// Over makes the measure one point of a series.
func Over(series string, at int) Option {
	return func(r *Result) {
		r.Series = series
		r.At = at
	}
}

// Counted names, in the singular, the periods of a series and the run that they make up.
func Counted(period, run string) Option {
	return func(r *Result) {
		r.Period = period
		r.Run = run
	}
}

// Mishap marks the chance as a risk, of which less is better.
func Mishap(risk Risk) Option {
	return func(r *Result) {
		r.Risk = risk
		r.Bad = true
	}
}

// As gives a result its role in a mission.
func As(role Role) Option { return func(r *Result) { r.Role = role } }
