// Package sim turns rules into odds. It knows no game.
//
// A [Rule] is a pure step function over a small state. A [Plan] chains rules
// that talk to each other through variables, so that members and steps which
// do not interact never multiply each other's states. Three consumers read the
// same plan: [Simulate] runs trials on a worker pool, [Solve] pushes
// probability through it, and a [Narrator] plays one trial with real die faces.
package sim
