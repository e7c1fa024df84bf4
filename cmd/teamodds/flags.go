package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

// A flagValue is a flag that hands its text to a function.
type flagValue struct {
	// argument stands for the value in help, and usual is the default that help shows.
	argument, usual string
	read            func(string) error
}

func (f *flagValue) String() string        { return f.usual }
func (f *flagValue) Type() string          { return f.argument }
func (f *flagValue) Set(text string) error { return f.read(text) }

// addFlags gives a command the flags of its question's options, and those that say what to write.
func (a *asking) addFlags(cmd *cobra.Command) {
	shared, own := a.question.Describe().Shared, a.question.OwnOptions()
	// Help lists a decision's own options first, since they say what is to be decided.
	if a.question.Describe().Topic == study.Decisions {
		a.addOptions(cmd, own)
		a.addCommonFlags(cmd)
		a.addOptions(cmd, shared)
	} else {
		a.addCommonFlags(cmd)
		a.addOptions(cmd, slices.Concat(shared, own))
	}
	if a.question.Describe().Advises {
		cmd.Flags().StringVar(&a.advice.path, "write", "", "write the scenario, with the advice taken, to this `FILE`")
		cmd.Flags().BoolVar(&a.advice.force, "force", false, "let --write replace a file")
	}
	if a.question.Describe().Name == study.CheckQuestion.Name {
		a.records.addFlags(cmd)
	}
	if a.question.CanFail() {
		cmd.Flags().StringVar(&a.files.junit, "junit", "", "write JUnit XML to this `FILE`")
	}
}

func (a *asking) addCommonFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&a.request.Set, "set", nil, "change an input, as `PATH=VALUE`; repeatable")
	format := &flagValue{argument: "WORD", usual: a.output, read: a.setOutput}
	addWordFlag(cmd, format, "format", "what to print", report.Formats)
	flags.StringVar(&a.files.plot, "plot", "", "draw a plot in this .svg, .png or .pdf `FILE`")
	flags.StringVar(&a.files.html, "html", "", "write a report that stands alone to this `FILE`")
}

func (a *asking) setOutput(text string) error {
	a.output = model.Fold(text)
	if !slices.Contains(report.Formats, a.output) {
		return errors.New("there is no such format" + model.Suggest(text, report.Formats))
	}
	return nil
}

func (a *asking) addOptions(cmd *cobra.Command, options []study.Option) {
	for _, o := range options {
		value := &flagValue{argument: o.Argument, usual: o.Default, read: func(text string) error {
			a.request.Values = append(a.request.Values, study.Value{Name: o.Name, Text: text})
			return o.Check(text)
		}}
		switch o.Type {
		case model.Word:
			addWordFlag(cmd, value, o.Name, o.Help, o.Choices())
		case model.Flag:
			// This is how pflag knows a flag that takes no value.
			value.argument = "bool"
			cmd.Flags().VarPF(value, o.Name, "", o.Help).NoOptDefVal = "true"
		default:
			cmd.Flags().Var(value, o.Name, o.Help)
		}
		if o.Required {
			cobra.CheckErr(cmd.MarkFlagRequired(o.Name))
		}
	}
	for _, o := range options {
		if _, ok := study.FindOption(options, o.Excludes); ok {
			cmd.MarkFlagsMutuallyExclusive(o.Name, o.Excludes)
		}
	}
}

func addWordFlag(cmd *cobra.Command, value *flagValue, name, help string, words []string) {
	cmd.Flags().Var(value, name, help+": "+model.JoinWords(words, "or"))
	completions := cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, completions))
}

func completeScenarios(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	names := slices.DeleteFunc(scenarios.Examples(), func(name string) bool { return !strings.HasPrefix(name, typed) })
	return names, cobra.ShellCompDirectiveDefault
}
