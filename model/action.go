// Package model is the contract between the games' rules and everything else.
//
// An action is a struct whose fields are its inputs, and whose Build method
// puts its rules on a [Table]. The fields' tags are the one declaration of those
// inputs, from which come decoding, errors, sweeps, the JSON Schema, the manual's
// tables and the web form. docs/add-an-action.md lists the tags.
package model

// An Action is one thing that a group tries. To ask about one that is built as a
// Go struct, pass it to scenarios.ForAction, which treats it just as a file.
//
// A field with its zero value is an input that is left out. So an input for which
// 0 or no is a value, and not the default, is a pointer.
type Action interface {
	// Build declares the action's results and adds its rules. It may be called
	// more than once, and must not change the action. Its rules may depend only on
	// the action's fields and on what the table tells it, because equal actions
	// share the engines' work.
	Build(t *Table)
}

// A Move is an action as a scenario asks for it.
type Move struct {
	Type     string `required:"yes" help:"Which action this is."`
	Modifier int    `range:"-100..100" default:"0" help:"A bonus or penalty to the main roll."`
	Action   Action
	// Checked is set by the scenarios package once the action has its defaults and
	// has passed its declarations' checks. No other move can be played.
	Checked bool
}

// A Vocabulary is a map of inputs, such as traits, that knows its own keys. A
// word may be followed by other spellings: "dexterity|dex".
type Vocabulary interface{ Words() []string }

// A Suggester is an action that knows good values for some of its text inputs,
// or its members', by key.
type Suggester interface{ Suggest(key string) []string }
