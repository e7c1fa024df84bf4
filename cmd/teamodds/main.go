// Teamodds gives the odds of tabletop group actions, and the decisions that follow from them.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/sim/exact"
)

// version is set by the release build.
var version string

// Exit statuses.
const (
	statusMissed      = 1
	statusBadInput    = 2
	statusInterrupted = 130
)

var errMissed = errors.New("an expectation was not met")

// A program is what the commands and the page are made from.
type program struct {
	// format reads scenarios, and knows the games.
	format    *scenarios.Format
	questions []report.Question
	// display says where progress is shown, and now is its clock.
	display func(stderr io.Writer) display
	now     func() time.Time
}

func builtIn() program {
	return program{format: scenarios.BuiltIn(), questions: report.Questions(), display: displayFor, now: time.Now}
}

func main() {
	// Sweeps and searches make much garbage and keep little, so this saves a fifth of their time.
	debug.SetGCPercent(200)
	limitMemory()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second Ctrl-C ends the program at once.
	context.AfterFunc(ctx, stop)
	os.Exit(builtIn().execute(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func (p program) execute(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := p.root(stdout)
	root.SetArgs(p.shieldRolls(args))
	root.SetIn(stdin)
	root.SetErr(stderr)
	err := root.ExecuteContext(ctx)
	status := statusBadInput
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errMissed):
		return statusMissed
	case errors.Is(err, context.Canceled):
		status = statusInterrupted
		err = errors.New("interrupted")
	case errors.Is(err, exact.ErrTooLarge):
		err = fmt.Errorf("%w; use --method simulate", err)
	}
	_, _ = fmt.Fprintln(stderr, report.Clean(err.Error())) // there is nowhere left to report a failure
	return status
}

func (p program) root(stdout io.Writer) *cobra.Command {
	root := &cobra.Command{
		Use:   "teamodds",
		Short: "Odds and decisions for tabletop group actions",
		Long: `teamodds gives the odds of group actions in Hunter: The Vigil, M-Force, GURPS
Action and Legendaria, from a short YAML file that describes the group and what
it tries. Wherever it takes a file, it also takes a built-in example's name.`,
		Example: `  teamodds run controlled-immolation     odds for a built-in example
  teamodds new controlled-immolation     a copy of it to edit
  teamodds roll '4d6dl1'                 odds for plain dice
  teamodds serve --open                  the same in a browser`,
		Version:       currentVersion(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetOut(stdout)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	for _, cmd := range p.commands() {
		if cmd.GroupID != "" && !root.ContainsGroup(cmd.GroupID) {
			root.AddGroup(&cobra.Group{ID: cmd.GroupID, Title: cmd.GroupID + ":"})
		}
		cmd.Flags().SortFlags = false
		root.AddCommand(cmd)
	}
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), ".FlagUsages ", ".FlagUsagesWrapped 80 "))
	refuseUnknownWords(root)
	return root
}

func (p program) commands() []*cobra.Command {
	var commands []*cobra.Command
	for _, q := range p.questions {
		if !q.Describe().PageOnly {
			commands = append(commands, p.questionCommand(q))
		}
	}
	return append(commands, p.serveCommand(), p.listCommand(), newCommand(), p.importCommand(), p.schemaCommand())
}

// refuseUnknownWords mends help and completion, which would answer a wrong word with help and status 0.
func refuseUnknownWords(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Args = func(_ *cobra.Command, args []string) error {
				_, _, err := root.Find(args)
				return err
			}
		case "completion":
			cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
		}
	}
}

func currentVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" && info.Main.Version != "" {
		return info.Main.Version
	}
	return "dev"
}
