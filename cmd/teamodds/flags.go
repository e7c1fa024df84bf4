package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
	"github.com/teamodds/teamodds/sim/montecarlo"
)

// A flagValue is a flag that reads its text with a function, so that numbers and
// words mean on the command line what they mean in a file.
type flagValue struct {
	kind, text string
	read       func(string) error
}

func (f *flagValue) String() string        { return f.text }
func (f *flagValue) Type() string          { return f.kind }
func (f *flagValue) Set(text string) error { f.text = text; return f.read(text) }

func readWhole(text string, low, high int) (int, error) {
	n, err := scenarios.ParseWhole(text)
	if err != nil {
		return 0, fmt.Errorf("it %w", err)
	} else if n < low || n > high {
		return 0, fmt.Errorf("it must be from %d to %d", low, high)
	}
	return n, nil
}

func wholeFlag(cmd *cobra.Command, name string, low, high int, set func(int), help string) {
	cmd.Flags().Var(&flagValue{kind: "N", read: func(text string) error {
		n, err := readWhole(text, low, high)
		set(n)
		return err
	}}, name, help)
}

func numberFlag(cmd *cobra.Command, name string, set func(scenarios.Number) error, help string) {
	cmd.Flags().Var(&flagValue{kind: "X", read: func(text string) error {
		n, err := scenarios.ParseNumber(text)
		if err != nil {
			return fmt.Errorf("it %w", err)
		}
		return set(n)
	}}, name, help)
}

func wordFlag(cmd *cobra.Command, name string, into *string, words []string, help string) {
	cmd.Flags().Var(&flagValue{kind: "WORD", text: *into, read: func(text string) error {
		if *into = model.Fold(text); !slices.Contains(words, *into) {
			return errors.New("there is no such " + name + model.Suggest(text, words))
		}
		return nil
	}}, name, help+": "+model.JoinWords(words, "or"))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)))
}

// A request holds the flags that every command with a report has.
type request struct {
	study.Options
	method, format string
	sets           []string
	all            bool
	files          outputFiles
}

const maxWorkers = 256

func newRequest(cmd *cobra.Command) *request {
	r := &request{format: "table"}
	cmd.ValidArgsFunction = completeScenarios
	flags := cmd.Flags()
	flags.StringArrayVar(&r.sets, "set", nil, "change an input, as `PATH=VALUE`; repeatable")
	wordFlag(cmd, "format", &r.format, report.Formats, "what to print")
	flags.StringVar(&r.files.plot, "plot", "", "draw a plot in this .svg, .png or .pdf `FILE`")
	flags.StringVar(&r.files.html, "html", "", "write a report that stands alone to this `FILE`")
	wholeFlag(cmd, "seed", 0, 1<<53, func(n int) { r.Seed = new(uint64(n)) }, "the same seed gives the same figures (default 1)")
	return r
}

// withMethod adds the flags that say how odds are found.
func (r *request) withMethod(cmd *cobra.Command, usual string) *request {
	r.method = usual
	wordFlag(cmd, "method", &r.method, []string{"simulate", "exact", "auto"}, "how to find the odds")
	wholeFlag(cmd, "trials", 1, montecarlo.MaxTrials, func(n int) { r.Trials = int64(n) }, "trials to simulate (default 2,000,000)")
	numberFlag(cmd, "precision", func(n scenarios.Number) error {
		if r.Precision = n.Value; !n.Percent || n.Value < 1e-6 || n.Value > 0.5 {
			return errors.New("give it in points, with a percent sign, from 0.0001% to 50%")
		}
		return nil
	}, "in place of --trials: simulate until within, say, 0.05%")
	wholeFlag(cmd, "workers", 1, maxWorkers, func(n int) { r.Workers = n }, "workers to use (default one a processor)")
	cmd.MarkFlagsMutuallyExclusive("trials", "precision")
	return r
}

// withGoal adds the flags that say what a decision is about.
func (r *request) withGoal(cmd *cobra.Command) *request {
	cmd.Flags().StringVar(&r.Goal, "goal", "", "the `RESULT` to judge by (default the headline chance)")
	cmd.Flags().BoolVar(&r.Lowest, "lowest", false, "less of the goal is better, as it is of a failure anyway")
	cmd.Flags().BoolVar(&r.Highest, "highest", false, "more of the goal is better, even of a failure")
	cmd.MarkFlagsMutuallyExclusive("lowest", "highest")
	return r.withMethod(cmd, "auto")
}

func completeScenarios(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return slices.DeleteFunc(scenarios.Examples(), func(name string) bool { return !strings.HasPrefix(name, typed) }), cobra.ShellCompDirectiveDefault
}

// takes checks the number of scenarios given. A most under 0 is any number.
func takes(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least {
			return fmt.Errorf("%s needs a scenario: a file, or an example from teamodds list", cmd.Name())
		} else if most >= 0 && len(args) > most {
			return fmt.Errorf("%s takes %s, not %d", cmd.Name(), model.Plural(most, "scenario", "scenarios"), len(args))
		}
		return nil
	}
}
