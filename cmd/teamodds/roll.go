package main

import (
	"slices"
	"strings"

	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/scenarios/study"
)

// shieldRolls puts a space before each roll that starts with a minus sign, which would be taken for a flag.
func (p program) shieldRolls(args []string) []string {
	takesRolls := func(q report.Question) bool {
		return q.Describe().Name == args[0] && q.Describe().Takes == study.Rolls
	}
	if len(args) == 0 || !slices.ContainsFunc(p.questions, takesRolls) {
		return args
	}
	shielded := slices.Clone(args)
	for i, arg := range args[1:] {
		before := args[i]
		isFlagValue := strings.HasPrefix(before, "--") && !strings.Contains(before, "=")
		isFlag := strings.HasPrefix(arg, "--") || arg == "-h"
		if strings.HasPrefix(arg, "-") && !isFlag && !isFlagValue {
			shielded[i+1] = " " + arg
		}
	}
	return shielded
}

// readRolls makes a scenario of each argument.
func (p program) readRolls(args []string) []study.File {
	var files []study.File
	for _, arg := range args {
		s, err := p.format.Roll(strings.TrimSpace(arg))
		files = append(files, study.File{Scenario: s, Err: err})
	}
	return files
}

// quotedRolls writes the rolls that were read as they would end a command line.
func quotedRolls(files []study.File) string {
	line := ""
	for _, file := range files {
		line += " '" + strings.ReplaceAll(file.Scenario.Name, "'", `'\''`) + "'"
	}
	return line
}
