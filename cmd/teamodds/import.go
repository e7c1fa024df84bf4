package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/teamodds/teamodds/scenarios"
)

func (p program) importCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "import FILE...",
		Short: "Print other programs' character files as a party file",
		Long: `Print characters from GURPS Character Sheet or Foundry VTT as a party file. A
FILE may be a folder of them, or - for standard input. Comments name whatever
was passed over that could change a roll.

A scenario's group can also name such files as they are.`,
		Example: "  teamodds import vic.gcs jo.json > party.yaml\n  teamodds import sheets",
		GroupID: scenariosTopic,
		RunE: func(cmd *cobra.Command, args []string) error {
			party, err := p.imported(cmd, args)
			if err != nil {
				return err
			}
			text, err := party.YAML()
			if err != nil {
				return err
			}
			if games := party.CharacterGames(); len(games) > 1 {
				cmd.PrintErrf("These characters are for different games (%s).\n", strings.Join(games, ", "))
			}
			_, err = io.WriteString(cmd.OutOrStdout(), text)
			return err
		},
	}
}

func (p program) imported(cmd *cobra.Command, args []string) (*scenarios.Scenario, error) {
	if len(args) == 0 {
		return nil, errors.New("import needs a character file, or a folder of them")
	}
	if len(args) > 1 || args[0] != "-" {
		return p.format.Import(args...)
	}
	file := p.open(cmd, "-")
	if file.Err == nil && file.Scenario.CharacterGames() == nil {
		return nil, fmt.Errorf("%s is no character file", file.Scenario.Name)
	}
	return file.Scenario, file.Err
}
