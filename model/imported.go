package model

import "slices"

// A FileKind is a kind of character file, written by another program, that a game can read.
type FileKind struct {
	// Title is what players call it, like "GURPS Character Sheet".
	Title string
	// Extension, with its dot, is one that only such files have. It may be empty.
	Extension string
	// Marks lists keys at the top of such a file that no scenario has. They give away even a damaged one.
	Marks []string
	// Read takes valid JSON. It returns nil and no error for a file of another kind.
	Read func(data []byte) (*Imported, error)
}

// Imported is a character as another program's file has them.
type Imported struct {
	// Name may be empty.
	Name string
	// Inputs holds the member's other inputs, as a party file would give them.
	Inputs []Datum
	// PassedOver lists what the file has besides that could change a roll.
	PassedOver []Omission
	// Readings says in whole sentences how anything doubtful was taken. They name nobody, so that a party shares them.
	Readings []string
}

// A Datum is one input of an imported character. It has a Text, a List or inputs Inside it.
type Datum struct {
	Key    string
	Text   string
	List   []string
	Inside []Datum
}

// An Omission is something on a character's sheet that no roll here counts.
type Omission struct {
	// Text names it in a few words, like "Night Vision 5".
	Text string
	// Actions lists the types of action that it could bear on. Nil means all.
	Actions []string
}

// BearsOn reports whether it could change a roll in a type of action.
func (o Omission) BearsOn(action string) bool {
	return o.Actions == nil || slices.Contains(o.Actions, action)
}
