package model

import (
	"context"
	"errors"
)

// This file is what a game offers the questions. Each interface is optional: every
// question works on a plain [Action], as far as there is anything to ask.

// An Input is one input of an action with a value, as a file would write it.
// An empty value leaves the input out.
type Input struct {
	// Key is its path: from the action or, if Top is set, from the scenario or the step.
	Key   []string
	Top   bool
	Value string
	// Already is set, in a [Choice], if the scenario comes to the same without this input being written.
	Already bool
}

// Unless returns the input, which need not be written if already is set.
func (i Input) Unless(already bool) Input {
	i.Already = already
	return i
}

// NewItem is the part of a Key that adds an item to the end of a list.
const NewItem = "#+"

// NewInput returns the Input for one key of an action.
func NewInput(key, value string) Input { return Input{Key: []string{key}, Value: value} }

// MemberInput returns the Input for a member. With no keys it is their whole entry.
func MemberInput(value, member string, keys ...string) Input {
	return Input{Key: append([]string{"group", member}, keys...), Top: true, Value: value}
}

// A Choice is one way to go about an action.
type Choice struct {
	Label string
	// Inputs holds the inputs that make it so.
	Inputs []Input
	// Rank, if it has a Class, says which other choices need not be tried once this one has lost.
	Rank Rank
	// Kind, if set, is the same for choices that bear on a mission's other steps only through how their own
	// comes out. Strength says roughly how well that is.
	Kind     string
	Strength int
	// Points is how much of the group's reserve it places, in a [Search] that has Points.
	Points int
	// Near lists the choices that are one small change away. A [Searcher] sets it.
	Near func() []Choice
}

// AsWritten is the label of the choice that changes nothing.
const AsWritten = "as the scenario has it"

// A Rank orders some choices without solving them.
type Rank struct {
	// Class is the same for choices that can be compared.
	Class string
	// Strengths is as long for all of a class. More of any is never worse for the goal.
	Strengths []byte
}

// Covers reports whether a choice of this rank does at least as well as one of the other.
func (r Rank) Covers(other Rank) bool {
	if r.Class == "" || r.Class != other.Class {
		return false
	}
	for i, strength := range r.Strengths {
		if strength < other.Strengths[i] {
			return false
		}
	}
	return true
}

// A Chooser is an action that leaves the group a few choices of who does what.
// The scenario as it is written is tried too, whether or not it is among them.
type Chooser interface{ Choices() []Choice }

// A Searcher is an action that leaves too many choices to try them all.
type Searcher interface {
	// Sample returns the choices that a search starts from. It must be quick.
	Sample(ctx context.Context, s Search) (Sample, error)
	// Shortlist returns the choices that could be among the best, the cheapest first, or [ErrTooManyChoices].
	Shortlist(ctx context.Context, s Search) (Shortlist, error)
}

// ErrTooManyChoices says that a shortlist would be longer than [Search.Most], or take too long to make.
var ErrTooManyChoices = errors.New("there are too many line-ups to try")

// A Search says what is looked for among an action's choices.
type Search struct {
	// Goal is a result's name, and Lowest is set if less of it is better.
	Goal   string
	Lowest bool
	// Top is how many choices are wanted at once, and Most how many can be tried.
	Top, Most int
	// Rows, if not 0, is how many different odds are wanted. A choice that is worse than so many may go unmentioned.
	Rows int
	// Modifier is the action's.
	Modifier int
	// Points, if set, is how much of the group's reserve, such as Willpower, may be placed.
	Points *int
	// InMission is set if other steps bear on the goal too.
	InMission bool
	// Earlier holds the actions of the steps before this one.
	Earlier []Action
	// Terms names the options that a note may point to.
	Terms Terms
}

// A Sample is where a [Search] starts.
type Sample struct {
	// Starts holds a few playable choices that place no points, the most promising first.
	Starts []Choice
	// Written is the scenario's own choice, if it has one that is playable.
	Written *Choice
	// Beyond names the limits that Written passes and no other choice does, like "the participant limit of 5".
	Beyond []string
	Notes  []string
}

// A Shortlist is what is left of an action's choices after a [Search].
type Shortlist struct {
	Choices []Choice
	// Considered counts all the choices that there are.
	Considered int
	// More is set if some are left out because Top others cover them. It returns a shortlist
	// of those alone, without any that are known by now to have lost. It is called once at most.
	More func(lost func(Rank) bool) Shortlist
}

// A Recruiter is an action in which one member leads, and any number of others help.
type Recruiter interface {
	// Recruit returns the kinds of group to try at each size.
	Recruit(r Recruiting) (Recruits, error)
}

// Recruiting says which helpers and opponents to try besides the scenario's own. What is left out lies around those.
type Recruiting struct {
	// Helpers and Opponents are strengths, in dice.
	Helpers, Opponents []int
	// Effort is every helper's use of their reserve.
	Effort string
	// WholeLibrary is set if the action is one of its library, tried by a group that was written for
	// another. It asks for one kind of group: the scenario's own, but for what the other fields give.
	WholeLibrary bool
	// Drawn is set if drawn cells are to take the group's place. It asks for
	// a kind for each of Opponents, or else for the scenario's own, that leaves the group alone.
	Drawn bool
	// OwnOnly asks for the scenario's own kind of group alone.
	OwnOnly bool
}

// Recruits is some kinds of group, each of which can have any size.
type Recruits struct {
	// Action is the action's name.
	Action string
	// Participants names those who take part in the scenario, the leader first.
	Participants []string
	// Kinds starts with the scenario's own.
	Kinds []RecruitKind
	Limit ParticipantLimit
	Notes []string
}

// A ParticipantLimit is the rule on how many may take part. It is zero for a game that has none.
type ParticipantLimit struct {
	// Most is the limit, and Penalty the cost of passing it.
	Most, Penalty int
	// MostInput and PenaltyInput are the inputs that give them.
	MostInput, PenaltyInput Input
}

// A RecruitKind is one kind of helper against one opponent.
type RecruitKind struct {
	// Helpers and Opponent say which it is, in words. Opponent may be empty.
	Helpers, Opponent string
	// Inputs makes it so, and Params names it in JSON and CSV.
	Inputs, Params []Input
	// StandIns, if the helpers are not the scenario's own, is the input for how many there are.
	StandIns *Input
}

// A Lengthy is an action that can be too much work for the usual trials, or for trying the exact solver first.
type Lengthy interface{ Size() Size }

// A Size is a rough measure of an action's work.
type Size struct {
	// Rolls is how many a trial makes, and Cases how many the exact solver would have to keep.
	Rolls int
	Cases float64
}
