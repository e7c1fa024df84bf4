// Package sim is the plan that rules are written in. It knows no game and no engine.
//
// A [Plan] is a list of parts that talk to each other through variables, so that
// members and steps which do not interact never multiply each other's states.
//
//   - [Rule] and [Single] are Go functions that roll dice.
//   - [Set], [Add] and [Compute] are arithmetic, and [Pool] is a roll whose size is a variable.
//   - [Fold] asks about sorted pools of dice or cards, face by face.
//   - [Block] and [While] run other parts on a condition, or again.
//   - [Keyed] tells the engines which rules are equal.
//
// [Plan.Analyze] validates a plan and returns it as a [Program]: a tree that says
// what each part reads, writes and keeps alive. Each engine starts from that.
// Package montecarlo runs trials, package exact pushes probability through the
// plan, and package narrate plays one trial with real die faces.
//
// # Absent values
//
// A variable may hold [Absent], which means the same in every engine. Arithmetic
// on it gives Absent, so adding to an Absent variable leaves it so, and only
// setting the variable brings it back. It is not a yes, and every comparison with
// it is false. A guard matches it only if Is is Absent.
package sim
