package model

import (
	"reflect"
	"slices"
)

// A Field is the declaration of one input, as plain data. Decoding, errors, the
// JSON Schema, the manual's tables and the page's form all come from it.
type Field struct {
	Key, Help string
	// Also is another spelling of Key, if it has one.
	Also string
	// Label is what players call it, if not its Key with spaces. [Games.Label] gives either.
	Label string
	// Whose goes before the labels of a Section's inputs, like "the opponent's". For a List or
	// Keyed, %s in it stands for the entry. Each is the label of a Map's entry, with %s for its key.
	Whose, Each string

	Type     FieldType
	Required bool
	// Default is as a file would write it. With none, the input may be left out.
	Default  string
	Min, Max int
	// Most is the longest that a List or Keyed may be.
	Most int
	// Unit is a sign that a Whole may be written with, such as "%".
	Unit string
	// YesIsOne lets a Whole be written yes or no.
	YesIsOne bool
	// Formula lets a Whole be written as an expression. Its struct holds it as text.
	Formula bool
	// Words holds a Word's choices or a Map's known keys, each with its other spellings.
	Words []string
	// Replaces holds the keys of the inputs beside it that may not be given with it.
	Replaces []string
	// Fields holds a Section's inputs.
	Fields []*Field
	// Item declares each entry of a List, Keyed, Group or Map.
	Item *Field
	// Short is the input of a Section that may be written in place of the whole.
	Short string
	// Library is what players call a Section that may also be given by name, or as
	// the path of a file: "Tactic", for example.
	Library string
	// File is set for a Section that may also be given as the path of a file, as any in a Library may.
	File bool
	// Open is set for a Map that takes keys besides its Words.
	Open bool
	// Top is set for an input that stands at the top of the scenario, not in the action.
	Top bool
	// Only, if set, is what to call a Top input that no other game's scenario may have.
	// Any other may be kept in a file for another day.
	Only string
	// Trait marks part of a character sheet, which needs no mention when a roll does not call for it.
	Trait bool
	// Unlisted is what a Map's key counts as when it is left out, if anything.
	Unlisted string
	// Personal marks a member's input that a new member who is like them does not share. Passing marks
	// one that holds for a single scene, and so does not go with a party into another scenario either.
	Personal, Passing bool
	// Refers is the key of the Keyed input, such as "roles", whose entries its value may name.
	Refers string
	// For a form: Rare inputs are tucked away, Usual is what a Map's new key
	// starts at, and NamesMember is set if the value or the keys are members' names.
	Rare, NamesMember bool
	Usual             string
	// Offers holds some values to suggest for a Text, and Lines is set if it is code of several lines.
	Offers []string
	Lines  bool

	// Index is where the input's struct holds it, for [reflect.Value.FieldByIndex].
	Index []int
	// InMap is set if what is there is a map[string]int, in which the input is under its Key.
	InMap bool
	// GoType is the type that it has there.
	GoType reflect.Type
}

// A FieldType says how an input is written.
type FieldType int

// The types of input.
const (
	Whole       FieldType = iota // a whole number
	Probability                  // 0.3, 30% or 3/10
	Flag                         // yes or no
	Word                         // one of Words
	Text                         // a name, or text with a syntax of its own
	List                         // several Items, or one
	Map                          // names, each with a whole number
	Section                      // a set of Fields
	Keyed                        // names, each with an Item
	Group                        // a List of members, or a party file
	Typed                        // a [Move]: a Section whose Fields depend on its type
	Custom                       // a [FileOnly]
)

// FileOnly stands in a struct for an input that only a file can give, and that
// the file's reader deals with.
type FileOnly struct{}

// Choices lists a Word's choices or a Map's known keys, each in its usual spelling.
func (f *Field) Choices() []string { return FirstSpellings(f.Words) }

// FindField returns the field with a key, or nil.
func FindField(fields []*Field, key string) *Field {
	i := slices.IndexFunc(fields, func(f *Field) bool { return f.Key == key })
	if i < 0 {
		return nil
	}
	return fields[i]
}

// MergeFields joins two games' declarations of one input, since a mission may
// mix the games. a may be nil.
func MergeFields(a, b *Field) *Field {
	if a == nil {
		return b
	}
	both := *a
	both.Min = min(a.Min, b.Min)
	both.Max = max(a.Max, b.Max)
	both.Open = a.Open || b.Open
	both.Words = slices.Compact(slices.Sorted(slices.Values(slices.Concat(a.Words, b.Words))))
	if a.Item != nil && b.Item != nil {
		both.Item = MergeFields(a.Item, b.Item)
	}
	both.Fields = slices.Clone(a.Fields)
	for _, f := range b.Fields {
		known := FindField(a.Fields, f.Key)
		if known == nil {
			both.Fields = append(both.Fields, f)
		} else {
			both.Fields[slices.Index(a.Fields, known)] = MergeFields(known, f)
		}
	}
	return &both
}
