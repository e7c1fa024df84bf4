package model

import (
	"reflect"
	"slices"
	"strings"
)

// A Kind is a type of action.
type Kind struct {
	// Type is the name that a scenario uses, such as "hunter.tactic".
	Type string
	// Help says in one line what the action is.
	Help string
	// New returns a pointer to an empty action.
	New func() Action
	// Inputs, unless it is nil, declares the action's inputs in place of its struct's tags.
	Inputs []*Field
}

// Declare returns the Kind whose inputs are the struct A.
func Declare[A any, P interface {
	*A
	Action
}](name, help string) Kind {
	return Kind{Type: name, Help: help, New: func() Action { return P(new(A)) }}
}

// Fields lists the action's inputs, those at the scenario's top included.
func (k Kind) Fields() []*Field {
	if k.Inputs != nil {
		return k.Inputs
	}
	return FieldsOf(reflect.TypeOf(k.New()).Elem())
}

// A Game is a rule set and its actions.
type Game struct {
	// Name starts each of its actions' types.
	Name  string
	Title string
	// Modifier says what an action's modifier does in this game.
	Modifier string
	// Acronyms lists the words of its inputs that are written in capitals.
	Acronyms []string
	// Opposition lists the paths in an action that describe the other side. Unless the action is
	// [Opposed], the numbers that are given there, but for a count, are its strength.
	Opposition []string
	// Recurring is the key of an opponent who is the same one in every step that gives it the same name.
	Recurring string
	// Descending is set if the other side is stronger for a lower number.
	Descending bool
	// Unit is what that strength is counted in, if not points.
	Unit Unit
	// Difficulty is the path of the number to turn to where there is no other side.
	Difficulty string
	// Dial is the path of the number to turn where there is no difficulty either. More of it may
	// help or hinder, so it is turned in one step only.
	Dial string
	// Penalty is the key of a number, 0 or less, by which the GM sets the difficulty of any action.
	Penalty string
	// NoReserve is set if its [Searcher] actions have nothing like Willpower to place.
	NoReserve bool
	// Sheets heads the players' own numbers in a table, like "the cell's dots".
	Sheets string
	// Files lists the other programs' character files that can be read as members of its group.
	Files []FileKind
	Kinds []Kind
	// Party returns an empty [Party], if the game has an overview of what one can do.
	Party func() Party
}

// Inputs lists all that can be set for one of the game's actions: its fields, and the modifier.
func (g Game) Inputs(kind Kind) []*Field {
	modifier := *FindField(FieldsOf(reflect.TypeFor[Move]()), "modifier")
	modifier.Help = g.Modifier
	return append(slices.Clone(kind.Fields()), &modifier)
}

// TopInputs lists the inputs that the game's actions read from the top of a scenario.
func (g Game) TopInputs() []*Field {
	var top []*Field
	for _, kind := range g.Kinds {
		for _, f := range kind.Fields() {
			if f.Top && FindField(top, f.Key) == nil {
				top = append(top, f)
			}
		}
	}
	return top
}

// Games is the games that a scenario may use, in the order that lists show them.
type Games []Game

// Find returns the kind of action with the given type, and its game.
func (games Games) Find(name string) (Game, Kind, bool) {
	name = strings.ReplaceAll(Fold(name), ".", "_")
	for _, game := range games {
		for _, kind := range game.Kinds {
			if len(kind.Type) == len(name) && strings.ReplaceAll(kind.Type, ".", "_") == name {
				return game, kind, true
			}
		}
	}
	return Game{}, Kind{}, false
}

// Types lists the type of every action.
func (games Games) Types() []string {
	var types []string
	for _, game := range games {
		for _, kind := range game.Kinds {
			types = append(types, kind.Type)
		}
	}
	return types
}
