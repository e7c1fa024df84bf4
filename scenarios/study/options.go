package study

import (
	"errors"
	"fmt"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// A Method is how odds are found.
type Method string

// The methods. Auto solves exactly where it can, and otherwise simulates.
const (
	Auto     Method = "auto"
	Simulate Method = "simulate"
	Exact    Method = "exact"
)

// Options holds the options that questions share. The zero value is ready to use:
// it has each question's usual method, and the scenario's own trials and seed.
type Options struct {
	Seed      *uint64   `range:"0..9007199254740992" help:"the same seed gives the same figures (default 1)"`
	Goal      string    `arg:"RESULT" page:"Result" offers:"results" hint:"the headline chance" help:"the RESULT to judge by (default the headline chance)"`
	Lowest    bool      `excludes:"highest" help:"less of the goal is better, as it is of a failure anyway"`
	Highest   bool      `help:"more of the goal is better, even of a failure"`
	Method    Method    `words:"simulate,exact,auto" default:"auto" help:"how to find the odds"`
	Trials    int64     `range:"1..1000000000000" excludes:"precision" help:"trials to simulate (default 2,000,000)"`
	Precision Precision `arg:"X" help:"in place of --trials: simulate until within, say, 0.05%"`
	Workers   int       `range:"1..256" unrecorded:"yes" help:"workers to use (default one a processor)"`

	// Beside names further results for [RunQuestion] to show with the goal.
	Beside []string
	// Hurry makes Auto give up sooner on an exact answer.
	Hurry bool
	// OnPage makes answers and errors speak of the page's controls, and not of flags, commands and paths.
	OnPage bool
	// NeedsAdvice makes it a [NoAdviceError] if, before the work, it is plain that there will be no [Report.Advised].
	NeedsAdvice bool
	// Meter, if set, tells of the progress of slow work.
	Meter *Meter

	// runs is the question's [About.Runs].
	runs int
	// doing is its [About.Doing].
	doing string
	// terms names its options.
	terms model.Terms
}

// givesTrials reports whether the user has said how long to simulate.
func (o Options) givesTrials(s *scenarios.Scenario) bool {
	return o.Trials > 0 && !o.Hurry || o.Precision > 0 || s.Has("trials")
}

// Precision is how close to its estimate every chance's interval must come.
type Precision float64

// UnmarshalText reads a precision in percentage points.
func (p *Precision) UnmarshalText(text []byte) error {
	n, err := scenarios.ParseNumber(string(text))
	if err != nil || !n.Percent || n.Value < 1e-6 || n.Value > 0.5 {
		return errors.New("give the precision in points, with a percent sign, from 0.0001% to 50%")
	}
	*p = Precision(n.Value)
	return nil
}

// MarshalText is the reverse of [Precision.UnmarshalText].
func (p Precision) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%.12g%%", 100*p), nil }

// NoOptions is the options of a question that has none of its own.
type NoOptions struct{}

// Deciding lists all the shared options, as a question that judges by a goal takes them.
func Deciding() []Option { return optionsOf[Options]() }

// Computing lists the shared options that say how odds are found.
func Computing(usual Method) []Option {
	method := sharedOption("method")
	method.Default = string(usual)
	return []Option{
		sharedOption("seed"), method, sharedOption("trials"), sharedOption("precision"), sharedOption("workers"),
	}
}

// leadingWith returns the option for [Options.Goal], for a question that only leads with it.
func leadingWith(name, help string) Option {
	goal := sharedOption("goal")
	goal.Name = name
	goal.Help = help
	return goal
}

// showing returns the option whose first value is [Options.Goal], and whose later ones are [Options.Beside].
func showing() Option {
	show := leadingWith("show", "the RESULT to lead with, sweep and plot; several, like a,b, make columns")
	show.repeats = true
	return show
}

func sharedOption(name string) Option {
	option, _ := FindOption(optionsOf[Options](), name)
	return option
}
