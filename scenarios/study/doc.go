// Package study runs scenarios and sweeps, and answers the questions built on
// them: participant limits, the best line-up, a fair opponent, what a dot is
// worth, comparisons, balance checks, and one trial told die by die.
//
// Each is declared once, as a [Question] with a struct of options and a typed
// answer, in the file of its name. A program asks one with a function such as
// [Run] or [Best]. The command line and the page fill in a [Request] instead, and
// know nothing of any one question.
//
// Underneath, a question makes a job for each variant of the scenario that it
// needs, and a runner finds their odds with one of the engines.
package study
