package mission

import (
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// A Precedent keeps the actions of the first mission that is built with it. A question builds hundreds of missions
// that differ from that one in a step or two, and their other steps need not be built again. It changes no sheet,
// and never holds more than the one mission. The zero Precedent is empty, and it is safe for concurrent use.
type Precedent struct {
	first atomic.Pointer[recordings]
}

// recordings holds the steps of one mission.
type recordings struct {
	// open is set while that mission is being built.
	open bool
	// byName has several for a step with a formula, which is built twice.
	byName map[string][]recordedStep
	// results and workings count those of the mission's sheet.
	results, workings int
}

// A recordedStep is a step's action, as built for each of some totals of its adjustments.
type recordedStep struct {
	step      Step
	totals    []int
	plays     [][]sim.Part
	recording *model.Recording
}

// Build is [Mission.Build]. The mission must not be changed afterwards.
func (p *Precedent) Build(m *Mission) *model.Sheet {
	if first := p.first.Load(); first != nil {
		return m.buildWith(first)
	}
	first := &recordings{open: true, byName: map[string][]recordedStep{}}
	sheet := m.buildWith(first)
	if len(sheet.Faults) == 0 {
		first.open = false
		first.results = len(sheet.Results)
		first.workings = len(sheet.Workings)
		p.first.CompareAndSwap(nil, first)
	}
	return sheet
}

// newSheet returns an empty sheet with room for a mission like the recorded one.
func (r *recordings) newSheet() *model.Sheet {
	const spare = 32
	sheet := &model.Sheet{}
	if r.results > 0 {
		sheet.Results = slices.Grow(sheet.Results, r.results+spare)
	}
	if r.workings > 0 {
		sheet.Workings = slices.Grow(sheet.Workings, r.workings+spare)
	}
	return sheet
}

// play builds a step's action, unless it can replay it.
func (r *recordings) play(b *builtStep) {
	first := len(b.sheet.Results)
	for _, known := range r.byName[b.Name] {
		if slices.Equal(known.totals, b.totals) && reflect.DeepEqual(&known.step, b.Step) &&
			b.table.Replay(known.recording) {
			b.plays = known.plays
			b.takeResults(first)
			return
		}
	}
	action := b.Action.Action
	if !r.open {
		b.play(action)
		return
	}
	if recording := b.table.Record(action, func() { b.play(action) }); recording != nil {
		known := recordedStep{step: *b.Step, totals: b.totals, plays: b.plays, recording: recording}
		r.byName[b.Name] = append(r.byName[b.Name], known)
	}
}
