package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/games"
	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/scenarios"
)

var topics = []string{"examples", "actions", "tactics"}

func listCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "list [examples|actions|tactics|ACTION]",
		Short:     "List the examples, actions and Tactics, or one action's inputs",
		Example:   "  teamodds list\n  teamodds list hunter.tactic",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: slices.Concat(topics, games.All().Types()),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				args = topics
			}
			var lists []report.Listing
			for _, topic := range args {
				list, err := listing(topic)
				if err != nil {
					return err
				}
				lists = append(lists, list)
			}
			return report.List(cmd.OutOrStdout(), lists)
		},
	}
}

func listing(topic string) (report.Listing, error) {
	list := report.Listing{Heading: model.Title(model.Fold(topic))}
	switch game, kind, isAction := games.All().Find(topic); {
	case model.Fold(topic) == "examples":
		for _, e := range scenarios.Catalog() {
			list.Rows = append(list.Rows, []string{e.Name, e.Title})
		}
	case model.Fold(topic) == "actions":
		for _, game := range games.All() {
			for _, kind := range game.Kinds {
				list.Rows = append(list.Rows, []string{kind.Type, kind.Help})
			}
		}
	case model.Fold(topic) == "tactics":
		library := scenarios.BuiltIn().Libraries()[0]
		for _, name := range scenarios.LibraryNames(library) {
			list.Rows = append(list.Rows, []string{name, scenarios.LibraryParts(library, name)})
		}
	case isAction:
		list.Heading = kind.Type + ": " + kind.Help
		for _, row := range scenarios.Describe(game.Inputs(kind)) {
			list.Rows = append(list.Rows, []string{row.Path, row.Help + " (" + row.Summary() + ")"})
		}
	default:
		return list, fmt.Errorf("there is no list or action %q%s", topic, model.Suggest(topic, slices.Concat(topics, games.All().Types())))
	}
	return list, nil
}

func newCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "new EXAMPLE [FILE]",
		Short:             "Start a scenario file from an example",
		Long:              "Write a commented copy of an example to FILE, or else to EXAMPLE.yaml. A FILE of\n- is standard output. No file is ever overwritten.",
		Example:           "  teamodds new controlled-immolation tonight.yaml",
		Args:              cobra.MatchAll(takes(1, -1), cobra.MaximumNArgs(2)),
		ValidArgsFunction: completeScenarios,
		RunE: func(cmd *cobra.Command, args []string) error {
			text, ok := scenarios.Starter(args[0])
			if !ok {
				return fmt.Errorf("there is no example %q%s", args[0], model.Suggest(args[0], scenarios.Examples()))
			}
			path := append(args, args[0]+".yaml")[1]
			if path != "-" {
				if err := create(path, text); err != nil {
					return err
				}
				text = fmt.Appendf(nil, "Wrote %s. Edit it, and then: teamodds run %[1]s\n", report.Clean(path))
			}
			_, err := cmd.OutOrStdout().Write(text)
			return err
		},
	}
}

// create writes a new file, or leaves none.
func create(path string, data []byte) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already and is left as it is; give another name", path)
	} else if err != nil {
		return err
	}
	_, err = f.Write(data)
	if err = errors.Join(err, f.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

func schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "schema",
		Short:   "Print a JSON Schema, for completion in an editor",
		Example: "  teamodds schema > teamodds.schema.json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			schema, err := scenarios.BuiltIn().Schema()
			if err == nil {
				_, err = cmd.OutOrStdout().Write(append(schema, '\n'))
			}
			return err
		},
	}
}
