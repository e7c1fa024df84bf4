package sim

import "github.com/teamodds/teamodds/sim/dice"

// A Part is a *[Rule], a *[Single], a *[Fold], a [Set], an [Add], a [Compute], a
// [Pool], a [Block], a [While], a [Keyed] or a [Playable]. A rule may stand in a plan several times.
type Part interface {
	// appendNodes appends what the part comes to in a [Program].
	appendNodes(nodes []*Node, b *builder) []*Node
}

// A Block runs its parts Times times (once if 0), in the trials where the
// variable If equals Is (in all, if None). The test is made before each round,
// and only the last thing that a round does may change If.
type Block struct {
	If    Var
	Is    int
	Times int
	Parts []Part
	// Else says that no trial runs both this block and the ones before it, back to
	// the first without Else. They must test one variable for different values,
	// and only the last of them may change it.
	Else bool
	// Rest, with Else, promises that every trial runs either this block or one of those. That spares a test.
	Rest bool
	// Title heads each round in a story.
	Title string
	// From, if not 0, numbers the headings from there: "day 1", "day 2".
	From int
}

// While runs its parts again and again for as long as the variable If equals Is.
// The test is made before each round, and any of the parts may change If.
// A loop that would play more than [MaxRounds] rounds gives [ErrEndless].
type While struct {
	If    Var
	Is    int
	Parts []Part
	// Title heads each round in a story.
	Title string
	// Err, if set, is given in place of ErrEndless. It should wrap that.
	Err error
}

// Set gives Var the value To. At the top of a loop, it also tells the exact
// solver that the last round's value need not be remembered.
type Set struct {
	Var Var
	To  int
}

// Add adds Times × From to To. It needs no table, so it suits values of any
// range. An Absent From adds nothing or, if Strict, makes To Absent.
type Add struct {
	From, To Var
	Times    int
	Strict   bool
}

// Apply returns the new value of To, given the values of From and To.
func (a Add) Apply(from, to int) int {
	switch {
	case from != Absent && to != Absent:
		return to + a.Times*from
	case a.Strict:
		return Absent
	}
	return to
}

// Compute gives To the value of an expression. Like [Add], it needs no table.
type Compute struct {
	To    Var
	Value Expr
}

// A Pool rolls Die as many times as Size says, and gives To the total. A size
// under 1 gives 0, and an Absent size gives Absent. A size that [dice.Dice.Times]
// refuses is an error.
type Pool struct {
	To   Var
	Size Expr
	Die  *dice.Dice
	// Who rolls, and For what, are only for the narrator.
	Who, For string
}

// Keyed stands for its parts, and says which rules are equal so that the engines
// can share one table and one solution among them, in one plan or in many.
//
// Whoever gives two lists of parts the same Key promises that the nth [Rule] or
// [Single] of each is the same function up to a renaming of variables, position
// by position in Reads and Writes. The analysis itself tells rules apart that
// differ in which positions hold None, or the same variable twice. An empty Key
// promises nothing.
type Keyed struct {
	Key   string
	Parts []Part
}

// Size is the most parts that one trial can run, with each [While] counted for one round.
func Size(parts []Part) int {
	size := 0
	for _, part := range parts {
		switch part := part.(type) {
		case Block:
			size += max(part.Times, 1) * Size(part.Parts)
		case While:
			size += Size(part.Parts)
		case Keyed:
			size += Size(part.Parts)
		default:
			size++
		}
	}
	return size
}
