package model

import "strconv"

// A Rated is an action that knows its character sheets: which numbers on them are
// derived from others, and which a player can improve.
type Rated interface{ Ratings() []Rating }

// A Rating is one number on a character sheet, whether it is written or derived.
type Rating struct {
	// Input is where it is or would be written, with its present value.
	Input
	// Member is the name of whoever has it, if that is one of the group.
	Member string
	// NoLess and NoMore are set where the game allows no step that way.
	NoLess, NoMore bool
	// OnlyInRolls is set if a change that does not show in how the rolls are made does nothing.
	OnlyInRolls bool
	// Purchase is set if a player can improve it.
	Purchase *Purchase

	// NewItem is for something that is had or not, such as a Specialty: it is the item to add to
	// the list at Input. Label names it, since its path does not.
	NewItem, Label string
}

// A Purchase is one step of a rating that a player can buy.
type Purchase struct {
	// What is like "a dot in Mara's Stamina".
	What string
	// Lowers is set if the step is down, as for a number that must be rolled or beaten.
	Lowers bool
	// Cost is in Experience, and 0 where there is no price.
	Cost int
}

// MemberRating returns the Rating for a number of a member's.
func MemberRating(value int, member string, keys ...string) Rating {
	return Rating{Input: MemberInput(strconv.Itoa(value), member, keys...), Member: member}
}
