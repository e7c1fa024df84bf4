package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

func runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run SCENARIO...",
		Short: "Show a scenario's odds",
		Long:  "Show the odds of each scenario: a file, - for standard input, or an example.",
		Example: `  teamodds run controlled-immolation
  teamodds run participant-limits --plot limits.png
  teamodds run controlled-immolation --set Lee.effort=spend --show damage
  teamodds run nights-hunt call-for-backup --html tonight.html`,
		Args: takes(1, -1),
	}
	r := newRequest(cmd).withMethod(cmd, "simulate")
	cmd.Flags().StringVar(&r.Goal, "show", "", "the `RESULT` to lead with, sweep and plot")
	cmd.Flags().BoolVar(&r.all, "all", false, "in a mission, show every step's results")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		all, err := r.load(cmd, args)
		// A slip in the last of several should not wait for the others to run.
		for i := 0; i < len(all) && len(all) > 1; i++ {
			if all[i] != nil {
				err = errors.Join(err, study.Validate(all[i], r.Goal))
			}
		}
		if err == nil {
			_, err = r.answer(cmd, all, all, study.Run)
		}
		return err
	}
	return cmd
}

func explainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain SCENARIO",
		Short: "Tell one trial, die by die",
		Example: `  teamodds explain controlled-immolation --seed 7
  teamodds explain controlled-immolation --until dramatic_failure`,
		Args: takes(1, 1),
	}
	r := newRequest(cmd)
	cmd.Flags().StringVar(&r.Goal, "goal", "", "the `RESULT` to lead with (default the headline chance)")
	until := cmd.Flags().String("until", "", "try seeds until this `CHANCE` comes about")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return r.ask(cmd, args, func(ctx context.Context, s *scenarios.Scenario, opts study.Options) (*study.Report, error) {
			return study.Explain(ctx, s, opts, *until)
		})
	}
	return cmd
}
