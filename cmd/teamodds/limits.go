package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

func limitsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "limits [SCENARIO]",
		Short: "Find what each participant adds, and where to cap the group",
		Long: `Show the goal for 1 to N participants, across weak, average and strong helpers
and a range of opponents: what each one adds, where returns flatten, and the cap
or crowd penalty that keeps the odds inside a band.`,
		Example: `  teamodds limits controlled-immolation --band 50%..80%
  teamodds limits participant-limits --helpers 0,2,4 --effort risk
  teamodds limits --all-tactics --plot tactics.png`,
		Args: takes(0, 1),
	}
	var limits study.LimitsOptions
	cmd.Flags().Var(&flagValue{kind: "A..B", read: func(text string) (err error) {
		limits.Band, err = study.ParseBand(text)
		return err
	}}, "band", "where the goal should stay (default 50%..80%)")
	wholeFlag(cmd, "max", 2, scenarios.MaxMembers, func(n int) { limits.Most = n }, "the most participants to try (default 8)")
	poolsFlag(cmd, "helpers", &limits.Helpers, "the helpers' pools to try, like 2,4,6")
	poolsFlag(cmd, "opponents", &limits.Opponents, "the opponent's pools to try, like 5,8,11")
	wordFlag(cmd, "effort", &limits.Effort, []string{"none", "spend", "risk"}, "every helper's Willpower")
	numberFlag(cmd, "flat", func(n scenarios.Number) error {
		if limits.Flat = n.Value; n.Value <= 0 {
			return errors.New("it must be above 0")
		}
		return nil
	}, "the gain under which returns are flat (default 5%)")
	cmd.Flags().BoolVar(&limits.AllTactics, "all-tactics", false, "set all fourteen Tactics side by side")
	r := newRequest(cmd).withGoal(cmd)
	find := func(ctx context.Context, s *scenarios.Scenario, opts study.Options) (*study.Report, error) {
		return study.FindLimits(ctx, s, opts, limits)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 || !limits.AllTactics {
			if err := takes(1, 1)(cmd, args); err != nil {
				return err
			}
			return r.ask(cmd, args, find)
		}
		s, err := study.TypicalTactic()
		if err == nil {
			s, err = study.Assign(s, r.sets...)
		}
		if err == nil {
			_, err = r.answer(cmd, []*scenarios.Scenario{s}, nil, find)
		}
		return err
	}
	return cmd
}

func poolsFlag(cmd *cobra.Command, name string, into *[]int, help string) {
	const mostPools, largest = 7, 100
	cmd.Flags().Var(&flagValue{kind: "LIST", read: func(text string) error {
		for item := range strings.SplitSeq(text, ",") {
			pool, err := readWhole(strings.TrimSpace(item), 0, largest)
			if *into = append(*into, pool); err != nil {
				return err
			}
		}
		if len(*into) > mostPools {
			return fmt.Errorf("give at most %d", mostPools)
		}
		return nil
	}}, name, help)
}
