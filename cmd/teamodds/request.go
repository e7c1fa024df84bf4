package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

// load reads the named scenarios and applies --set. It reports all their errors at once.
func (r *request) load(cmd *cobra.Command, names []string) ([]*scenarios.Scenario, error) {
	var all []*scenarios.Scenario
	var errs []error
	for _, name := range names {
		s, err := open(cmd, name)
		if err == nil {
			s, err = study.Assign(s, r.sets...)
		}
		all, errs = append(all, s), append(errs, err)
	}
	return all, errors.Join(errs...)
}

// open reads a scenario. Standard input or a named pipe may keep it waiting, and
// neither read can be cancelled, so on an interrupt it leaves the read behind.
func open(cmd *cobra.Command, name string) (*scenarios.Scenario, error) {
	if err := cmd.Context().Err(); err != nil {
		return nil, err
	}
	var s *scenarios.Scenario
	done := make(chan error, 1)
	go func() {
		var err error
		s, err = read(cmd.InOrStdin(), name)
		done <- err
	}()
	select {
	case err := <-done:
		return s, err
	case <-cmd.Context().Done():
		return nil, cmd.Context().Err()
	}
}

func read(stdin io.Reader, name string) (*scenarios.Scenario, error) {
	if name != "-" {
		return scenarios.Load(name)
	}
	data, err := scenarios.ReadLimited(stdin)
	if err != nil {
		return nil, err
	}
	return scenarios.Parse("stdin", data, ".")
}

// A question is one of the study's, about one scenario.
type question func(context.Context, *scenarios.Scenario, study.Options) (*study.Report, error)

// ask loads scenarios, asks each the question and writes the reports.
func (r *request) ask(cmd *cobra.Command, names []string, q question) error {
	all, err := r.load(cmd, names)
	if err != nil {
		return err
	}
	_, err = r.answer(cmd, all, all, q)
	return err
}

// answer is ask for loaded scenarios. No output may replace one of the inputs.
func (r *request) answer(cmd *cobra.Command, asked, inputs []*scenarios.Scenario, q question) ([]*study.Report, error) {
	if err := r.files.check(inputs, len(asked)); err != nil {
		return nil, err
	}
	if r.method != "auto" {
		r.Method = study.Method(r.method)
	}
	var reports []*study.Report
	var stopped error
	for i := 0; i < len(asked) && stopped == nil; i++ {
		r.Meter = &study.Meter{}
		stop := showProgress(cmd.ErrOrStderr(), r.Meter)
		answered, err := q(cmd.Context(), asked[i], r.Options)
		stop()
		if stopped = err; err != nil && !errors.Is(err, context.Canceled) {
			return nil, err
		} else if answered != nil {
			reports = append(reports, answered)
		}
	}
	if len(reports) == 0 {
		return nil, stopped
	}
	opts := report.Options{All: r.all, Version: currentVersion(), Command: commandLine(cmd)}
	var filesErr error
	// Files first: a closed pipe ends the program. A partial run replaces no file.
	if stopped == nil {
		filesErr = r.files.write(reports, opts)
	}
	if err := report.Write(cmd.OutOrStdout(), r.format, reports, opts); err != nil {
		return nil, fmt.Errorf("cannot write the report: %w", err)
	}
	return reports, errors.Join(stopped, filesErr)
}

// commandLine gives the flags that bear on the figures. A report's own copy of
// the scenario has --set applied already.
func commandLine(cmd *cobra.Command) string {
	words := []string{cmd.CommandPath()}
	cmd.Flags().Visit(func(f *pflag.Flag) {
		switch value := f.Value.String(); f.Name {
		case "set", "variant", "plot", "html", "junit", "format", "workers":
		default:
			if strings.ContainsAny(value, " '\"") {
				value = strconv.Quote(value)
			}
			words = append(words, "--"+f.Name+"="+value)
		}
	})
	return strings.Join(words, " ")
}
