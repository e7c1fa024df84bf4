// Package lang is the rule language: dice notation, the expressions of missions, and
// the mechanics that users write. One parser and one compiler serve them all.
//
//	text → internal/syntax → tree → this package → internal/ir → parts of a plan
//
// There is a way in for each kind of text:
//
//   - [Roll] is the dice action, and [Notation] is a roll that a game takes as an input.
//   - An [Expression] is a condition or a number that reads the results in a [Scope].
//   - A [Definition] is a mechanic, and a [Mechanic] is the action that plays it.
//   - A [Formula] is arithmetic that a game takes as an input, and works out in its own rules.
//
// The compiler gives each node of the tree a value (value.go): a number, a pool, a
// list or a member. Inputs, members and lists are known before any trial, so it works
// out all that depends on those alone, and writes out the loops over them. expression.go,
// functions.go and dice.go compile expressions, statement.go compiles statements,
// and flow.go carries names through the branches and loops that depend on dice.
package lang
