package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/scenarios"
)

// scenariosTopic is the heading in help for the commands in this file.
const scenariosTopic = "Scenarios"

func (p program) listCommand() *cobra.Command {
	topics := []string{"examples", "actions"}
	titles := slices.Clone(topics)
	for _, library := range p.format.Libraries() {
		topics = append(topics, library.Key+"s")
		titles = append(titles, library.Library+"s")
	}
	known := slices.Concat(topics, p.format.Games().Types())
	return &cobra.Command{
		Use:       "list [" + strings.Join(topics, "|") + "|ACTION|FILE]",
		Short:     "List the " + model.JoinWords(titles, "and") + ", or what inputs there are",
		Example:   "  teamodds list\n  teamodds list hunter.tactic",
		GroupID:   scenariosTopic,
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: known,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				args = topics
			}
			var lists []report.Listing
			for _, topic := range args {
				list := p.listing(topic)
				if list.Rows != nil {
					lists = append(lists, list)
					continue
				}
				mechanics := p.mechanicsIn(topic)
				if mechanics == nil {
					return fmt.Errorf("there is no list or action %q%s", topic, model.Suggest(topic, known))
				}
				lists = append(lists, mechanics...)
			}
			return report.List(cmd.OutOrStdout(), lists)
		},
	}
}

// listing has no rows for a topic that it does not know.
func (p program) listing(topic string) report.Listing {
	folded := model.Fold(topic)
	list := report.Listing{Heading: model.Title(folded)}
	add := func(name, line string) { list.Rows = append(list.Rows, []string{name, line}) }
	switch folded {
	case "examples":
		for _, e := range scenarios.Catalog() {
			add(e.Name, e.Title)
		}
	case "actions":
		for _, game := range p.format.Games() {
			for _, kind := range game.Kinds {
				add(kind.Type, kind.Help)
			}
		}
	}
	for _, library := range p.format.Libraries() {
		if folded == library.Key+"s" {
			for _, name := range scenarios.LibraryNames(library) {
				add(name, scenarios.LibraryParts(library, name))
			}
		}
	}
	if game, kind, ok := p.format.Games().Find(topic); ok {
		return inputsOf(game, kind)
	}
	return list
}

func inputsOf(game model.Game, kind model.Kind) report.Listing {
	list := report.Listing{Heading: kind.Type + ": " + kind.Help}
	for _, row := range scenarios.Describe(game.Inputs(kind)) {
		list.Rows = append(list.Rows, []string{row.Path, row.Help + " (" + row.Summary() + ")"})
	}
	return list
}

// mechanicsIn lists the inputs of each mechanic of a file or an example, if there is one of that name.
func (p program) mechanicsIn(name string) []report.Listing {
	s, err := p.format.Load(name)
	if err != nil {
		return nil
	}
	var lists []report.Listing
	for _, game := range s.Games()[len(p.format.Games()):] {
		lists = append(lists, inputsOf(game, game.Kinds[0]))
	}
	return lists
}

func newCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "new EXAMPLE [FILE]",
		Short: "Start a scenario file from an example",
		Long: `Write a commented copy of an example to FILE, or else to EXAMPLE.yaml. A FILE of
- is standard output. No file is ever overwritten.`,
		Example:           "  teamodds new controlled-immolation tonight.yaml",
		GroupID:           scenariosTopic,
		Args:              cobra.MaximumNArgs(2),
		ValidArgsFunction: completeScenarios,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("new needs an example from teamodds list")
			}
			text, ok := scenarios.Starter(args[0])
			if !ok {
				return fmt.Errorf("there is no example %q%s", args[0], model.Suggest(args[0], scenarios.Examples()))
			}
			path := args[0] + ".yaml"
			if len(args) > 1 {
				path = args[1]
			}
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
	}
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	if err := errors.Join(err, f.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

func (p program) schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "schema",
		Short:   "Print a JSON Schema, for completion in an editor",
		Example: "  teamodds schema > teamodds.schema.json",
		GroupID: scenariosTopic,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			schema, err := p.format.Schema()
			if err == nil {
				_, err = cmd.OutOrStdout().Write(append(schema, '\n'))
			}
			return err
		},
	}
}
