package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

func bestCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "best SCENARIO",
		Short: "Rank the line-ups: who leads, who helps how, who stays out",
		Long: `Rank the ways in which the group can go about the action: who leads, who takes
which role and who stays out, who takes point, or who gets the Teamwork Points.`,
		Example: `  teamodds best eight-hunters
  teamodds best eight-hunters --willpower 3 --goal downed`,
		Args: takes(1, 1),
	}
	var best study.BestOptions
	wholeFlag(cmd, "willpower", 0, scenarios.MaxMembers, func(n int) { best.Willpower = &n }, "also choose who spends or risks up to N points")
	wholeFlag(cmd, "top", 1, 100, func(n int) { best.Top = n }, "how many to rank (default 10)")
	cmd.Flags().StringVar(&best.Step, "step", "", "in a mission, the `STEP` to choose for")
	r := newRequest(cmd).withGoal(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return r.ask(cmd, args, func(ctx context.Context, s *scenarios.Scenario, opts study.Options) (*study.Report, error) {
			return study.Best(ctx, s, opts, best)
		})
	}
	return cmd
}

func solveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve SCENARIO --target CHANCE",
		Short: "Find the value of an input that gives the odds you want",
		Example: `  teamodds solve hold-the-door --for action.opponent.pool --target 65%
  teamodds solve call-for-backup --for office.manpower --target 75%`,
		Args: takes(1, 1),
	}
	var solve study.SolveOptions
	cmd.Flags().StringVar(&solve.Path, "for", "", "the `PATH` to vary (default the opponent's strength)")
	numberFlag(cmd, "target", func(n scenarios.Number) error { solve.Target = n; return nil }, "the chance or mean to come nearest to")
	cobra.CheckErr(cmd.MarkFlagRequired("target"))
	cmd.Flags().StringVar(&solve.Range, "range", "", "try only the values `A..B`")
	r := newRequest(cmd).withGoal(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return r.ask(cmd, args, func(ctx context.Context, s *scenarios.Scenario, opts study.Options) (*study.Report, error) {
			return study.Solve(ctx, s, opts, solve)
		})
	}
	return cmd
}

func worthCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "worth SCENARIO",
		Short:   "Rank the inputs by what one more or one less is worth",
		Example: "  teamodds worth controlled-immolation --plot tornado.png",
		Args:    takes(1, 1),
	}
	r := newRequest(cmd).withGoal(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return r.ask(cmd, args, study.Worth) }
	return cmd
}

func compareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare SCENARIO...",
		Short: "Set scenarios or rule variants side by side",
		Example: `  teamodds compare controlled-immolation corral-the-alligator
  teamodds compare controlled-immolation --variant rules.ties=opponent`,
		Args: takes(1, -1),
	}
	variants := cmd.Flags().StringArray("variant", nil, "add the first scenario with `PATH=VALUE;...`; repeatable")
	r := newRequest(cmd).withGoal(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		inputs, err := r.load(cmd, args)
		if err != nil {
			return err
		}
		all := inputs
		for _, variant := range *variants {
			s, err := study.Assign(inputs[0], strings.Split(variant, ";")...)
			if err != nil {
				return err
			}
			s.Name, all = variant, append(all, s)
		}
		_, err = r.answer(cmd, inputs[:1], all, func(ctx context.Context, _ *scenarios.Scenario, opts study.Options) (*study.Report, error) {
			return study.Compare(ctx, all, opts)
		})
		return err
	}
	return cmd
}
