package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

// An asking is one question's command, with what its flags have said.
type asking struct {
	program
	question report.Question
	request  study.Request
	output   string
	files    outputFiles
	advice   adviceFile
	records  recordFiles
	// meter tells of the progress until stopMeter is called.
	meter     *study.Meter
	stopMeter func()
}

// questionCommand makes a question's command from its declaration.
func (p program) questionCommand(q report.Question) *cobra.Command {
	about := q.Describe()
	a := &asking{program: p, question: q, output: "table"}
	cmd := &cobra.Command{
		Use:               about.Name + " " + about.Arguments,
		Short:             about.Summary,
		Long:              about.Details,
		Example:           about.Examples,
		GroupID:           about.Topic,
		ValidArgsFunction: completeScenarios,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 && about.Takes != study.Folders {
				return nil // the question may have a scenario to stand in
			}
			return about.CheckCount(len(args))
		},
		RunE: a.run,
	}
	if about.Takes == study.Rolls {
		cmd.ValidArgsFunction = cobra.NoFileCompletions
	}
	a.addFlags(cmd)
	return cmd
}

func (a *asking) run(cmd *cobra.Command, args []string) error {
	a.request.Files = a.load(cmd, args)
	// Only now, since someone may have been typing the scenario.
	a.meter, a.stopMeter = a.startMeter(cmd.ErrOrStderr())
	defer a.stopMeter()
	var inputs []*scenarios.Scenario
	for _, file := range a.request.Files {
		if file.Scenario != nil {
			inputs = append(inputs, file.Scenario)
		}
	}
	a.request.Open = func(name string) study.File {
		file := a.open(cmd, name)
		if file.Scenario != nil {
			inputs = append(inputs, file.Scenario)
			a.advice.spared = append(a.advice.spared, name)
		}
		return file
	}
	a.request.Options.NeedsAdvice = a.advice.path != ""
	tasks, err := a.prepare(args)
	for _, task := range tasks {
		inputs = append(inputs, task.Reads...)
	}
	if err == nil {
		err = cmp.Or(a.files.check(inputs, len(tasks)), a.advice.check(inputs, a.files), a.records.check(a.files))
	}
	// A record's plot has a title of its own, and so may that of several scenarios.
	if err == nil && !a.records.wanted() && len(tasks[0].Reads) == 1 {
		err = a.files.checkLetters(tasks[0].Reads[0])
	}
	var docs []*report.Document
	if err == nil {
		docs, err = a.answer(cmd.Context(), tasks)
	}
	if why, ok := errors.AsType[study.NoAdviceError](err); ok {
		return a.advice.notWritten(string(why))
	}
	if len(docs) == 0 {
		return errors.Join(err, a.files.writeError(inputs, err))
	}
	return a.write(cmd, docs, err)
}

func (a *asking) prepare(args []string) ([]report.Task, error) {
	if len(args) > 0 && len(a.request.Files) == 0 && a.records.against == "" {
		const format = "there is no scenario in %s, so there is nothing to %s"
		return nil, fmt.Errorf(format, strings.Join(args, ", "), a.question.Describe().Name)
	}
	if a.records.wanted() {
		return a.records.prepare(a.request)
	}
	if a.records.tolerance != nil {
		return nil, errors.New("--tolerance goes with --against or --record")
	}
	return a.question.Prepare(a.request)
}

// answer does the tasks in turn. After an interrupt, it returns what it has with the error.
func (a *asking) answer(ctx context.Context, tasks []report.Task) ([]*report.Document, error) {
	var docs []*report.Document
	for i, task := range tasks {
		a.meter.Scenario(i+1, len(tasks))
		doc, err := task.Answer(ctx, a.meter)
		if doc != nil {
			docs = append(docs, doc)
		}
		if errors.Is(err, context.Canceled) {
			return docs, err
		}
		if err != nil {
			return nil, err
		}
	}
	return docs, nil
}

// write prints the documents and writes their files. An interrupted run replaces no file.
func (a *asking) write(cmd *cobra.Command, docs []*report.Document, interrupted error) error {
	a.meter.Doing("Writing the report")
	paths := []string{a.files.plot, a.files.html, a.files.junit, a.advice.path, a.records.record}
	if slices.ContainsFunc(paths, isStream) {
		a.stopMeter() // it may be the terminal
	}
	// Files first: a closed pipe ends the program.
	err := interrupted
	if err == nil {
		opts := report.Options{Version: currentVersion(), Command: a.question.CommandLine(a.request.Values)}
		if a.question.Describe().Takes == study.Rolls {
			opts.Command += quotedRolls(a.request.Files)
		}
		opts.Command += a.records.commandLine()
		// The report says that the record is made, so it is not printed otherwise.
		if err := a.records.write(docs[0].Record()); err != nil {
			return errors.Join(err, a.files.writeError(nil, err))
		}
		messages := outputAfter{a.stopMeter, cmd.ErrOrStderr()}
		err = errors.Join(a.files.write(docs, opts), a.advice.write(docs[0].Report, messages))
	}
	if err := report.Write(outputAfter{a.stopMeter, cmd.OutOrStdout()}, a.output, docs...); err != nil {
		return fmt.Errorf("cannot write the report: %w", err)
	}
	if err == nil && slices.ContainsFunc(docs, (*report.Document).Failed) {
		return errMissed
	}
	return err
}
