package main

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check FILE|FOLDER...",
		Short: "Hold scenarios to their expect blocks, for CI",
		Long: `Verify each scenario's expect block, exactly where that is possible. Under
simulation, trials are added until the verdict is clear; if it never is, that is
a failure. The status is 1 on a miss, and 2 on bad input or nothing to check.`,
		Example: "  teamodds check controlled-immolation --junit balance.xml",
		Args:    takes(1, -1),
	}
	r := newRequest(cmd).withMethod(cmd, "auto")
	cmd.Flags().StringVar(&r.files.junit, "junit", "", "write JUnit XML to this `FILE`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		checked, inputs, skipped, err := r.toCheck(cmd, args)
		var reports []*study.Report
		if err == nil {
			reports, err = r.answer(cmd, checked, inputs, func(ctx context.Context, s *scenarios.Scenario, opts study.Options) (*study.Report, error) {
				answered, err := study.Verify(ctx, s, opts)
				if answered != nil {
					answered.Skipped = skipped[s]
				}
				return answered, err
			})
		}
		// An earlier run's passes must not stand in for this run's error.
		if junit := (outputFiles{junit: r.files.junit}); err != nil && reports == nil && junit.junit != "" && junit.check(inputs, 1) == nil {
			return errors.Join(err, writeWhole(junit.junit, report.JUnitError(err)))
		}
		if err == nil && slices.ContainsFunc(reports, func(r *study.Report) bool { return !r.Passed() }) {
			return errMissed
		}
		return err
	}
	return cmd
}

// toCheck returns the scenarios to check, every file that was read, and the
// overrides that each is checked without. In a folder, a scenario that expects
// nothing must still be valid: it may have a misspelt expect.
func (r *request) toCheck(cmd *cobra.Command, args []string) (checked, inputs []*scenarios.Scenario, skipped map[*scenarios.Scenario][]string, err error) {
	skipped = map[*scenarios.Scenario][]string{}
	var errs []error
	var all []study.Overridden
	for _, arg := range args {
		names, isFolder, err := filesIn(arg)
		errs = append(errs, err)
		for _, name := range names {
			s, err := open(cmd, name)
			if err != nil {
				errs = append(errs, err)
				continue
			}
			inputs = append(inputs, s)
			if isFolder && !study.IsScenario(s) || len(args) > 1 && study.IsPartyOrTactic(s) {
				continue
			}
			o, err := study.Override(s, r.sets)
			if err != nil {
				errs = append(errs, err)
				continue
			}
			inputs = append(inputs, o.Scenario)
			if isFolder && !o.Scenario.Written().Has("expect") {
				errs = append(errs, study.Validate(o.Scenario, ""))
				continue
			}
			errs = append(errs, study.ValidateExpectations(o.Scenario))
			all = append(all, o)
			checked = append(checked, o.Scenario)
			skipped[o.Scenario] = o.Skipped()
		}
	}
	err = errors.Join(errs...)
	if err == nil && len(checked) == 0 {
		err = errors.New("there is nothing to check: no scenario in " + strings.Join(args, ", ") + " has an expect block")
	}
	if err == nil {
		err = study.AppliedSomewhere(r.sets, all)
	}
	return checked, inputs, skipped, err
}

func filesIn(path string) (names []string, isFolder bool, err error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, false, nil //nolint:nilerr // it may be an example's name
	}
	// Through a file system, so that a link to a folder is followed.
	err = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		switch hidden := err == nil && name != "." && strings.HasPrefix(entry.Name(), "."); {
		case hidden && entry.IsDir():
			return fs.SkipDir
		case err == nil && !hidden && !entry.IsDir() && isScenarioFile(name):
			names = append(names, filepath.Join(path, name))
		}
		return err
	})
	return names, true, err
}
