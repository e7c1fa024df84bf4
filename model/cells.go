package model

import (
	"context"
	"math/rand/v2"
)

// A Character is a member with their whole sheet, in a game's own type.
type Character interface{ Who() *Person }

// A Fielder is an action that can be tried by many cells in place of the scenario's group, each with its best line-up.
type Fielder interface {
	// Characters returns the action's group, without the parts that they play in it.
	Characters() []Character
	// Starting returns the group's first member under another name, with the dots of a starting character.
	Starting(name string, random *rand.Rand) Character
	// Limit returns the action's own participant limit.
	Limit() ParticipantLimit
	// Field prepares to choose line-ups. It refuses a character whose sheet the rules forbid.
	Field(f Fielding) (LineUpChooser, error)
}

// Fielding says who tries an action, and what their line-ups are chosen for.
type Fielding struct {
	// Cells are all of one size, and their characters come from a [Fielder] of the same game.
	Cells [][]Character
	// Goal is a result's name, and Lowest is set if less of it is better.
	// With no goal any playable line-up is chosen, and no odds are found.
	Goal   string
	Lowest bool
	// Effort, if set, is every helper's use of their reserve.
	Effort string
	// Modifier is the action's.
	Modifier int
	// Workers is how many line-ups may be solved at once.
	Workers int
}

// A LineUpChooser finds cells' best line-ups. It keeps what it has solved, and is not safe for concurrent use.
type LineUpChooser interface {
	// Best returns how the first 1, 2, 3 and so on of a cell do, under a participant limit.
	Best(ctx context.Context, cell int, limit ParticipantLimit) ([]Fielded, error)
	// Notes says what the characters' sheets keep them from.
	Notes() []string
}

// Fielded is how one cell does at one size.
type Fielded struct {
	// NotPlayable is why the cell cannot field the action, if it cannot. All else is then zero.
	NotPlayable string
	LineUp      LineUp
	CellOdds
}

// CellOdds is the figures of one line-up.
type CellOdds struct {
	// Goal is the goal's chance or mean. HasGoal is false if the action has no such result.
	Goal    float64
	HasGoal bool
	// These are the chances of success, and of the two mishaps that a [Risk] names.
	Success, LeadersRisk, HelpersRisk float64
}

// A LineUp is who does what in an action.
type LineUp interface {
	// String puts it into words.
	String() string
	// Move returns the action with this group, in these roles.
	Move() Move
}
