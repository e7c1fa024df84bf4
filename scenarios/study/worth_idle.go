package study

import (
	"slices"

	"golang.org/x/sync/errgroup"
)

// findIdle marks the traits that show in no roll. It steps a trait for all the members at once, since most are
// idle for everyone, and to build the scenario for each member's would take time as the square of the group.
func (v *survey) findIdle(inputs []leverInput, workers int) {
	const fewestWorthTrying = 3
	byTrait := map[string][]*leverInput{}
	for i := range inputs {
		if in := &inputs[i]; in.onlyInRolls && in.trait != "" {
			byTrait[in.trait] = append(byTrait[in.trait], in)
		}
	}
	var group errgroup.Group
	group.SetLimit(max(workers, 1))
	for _, alike := range byTrait {
		if len(alike) >= fewestWorthTrying {
			group.Go(func() error {
				v.markIfIdle(alike)
				return nil
			})
		}
	}
	_ = group.Wait() // none fails
}

// markIfIdle marks some inputs if the rolls are the same with all of them lowered, and with all of them raised.
func (v *survey) markIfIdle(inputs []*leverInput) {
	var less, more []Param
	for _, in := range inputs {
		if in.less != "" {
			less = append(less, Param{in.Path, in.less})
		}
		if in.more != "" {
			more = append(more, Param{in.Path, in.more})
		}
	}
	for _, params := range [][]Param{more, less} {
		setup, err := variant(v.scenario, params...).build()
		if err != nil || !slices.Equal(setup.Sheet.Workings, v.setup.Sheet.Workings) {
			return
		}
	}
	for _, in := range inputs {
		in.idle = true
	}
}
