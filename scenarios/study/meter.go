package study

import (
	"cmp"
	"sync"
	"time"
)

// A Meter tells of the progress of slow work, and says nothing of quick work. It follows one
// question at a time. A nil Meter does nothing.
type Meter struct {
	// Tell is called about ten times a second, one call at a time, and never after the work has
	// ended. The work waits for it, and it must not call the meter.
	Tell func(Status)
	// After is how long the work goes on before the first call. The default is a second.
	After time.Duration
	// Now is the clock. The default is [time.Now].
	Now func() time.Time

	mu sync.Mutex
	// started and looked are when the meter was started, and when it last took stock.
	started, looked time.Time
	// stage is nil unless the meter is running.
	stage               *stage
	scenario, scenarios int
}

const tellEvery = time.Second / 10

// Start starts the meter, unless it is running. A question does that itself, so this is for work
// of which questions are only part.
func (m *Meter) Start(doing string) (stop func()) {
	if m == nil {
		return func() {}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.stage != nil {
		return func() {}
	}
	m.started = m.now()
	m.looked = m.started
	m.stage = &stage{doing: doing}
	// The work itself looks at the clock too, since no timer fires in a busy WebAssembly program.
	stopped := make(chan struct{})
	go m.keepTime(stopped)
	return sync.OnceFunc(func() {
		close(stopped)
		m.mu.Lock()
		defer m.mu.Unlock()
		m.stage = nil
	})
}

// keepTime tells of work that has nothing to count for a while, such as one long exact solution.
func (m *Meter) keepTime(stopped <-chan struct{}) {
	ticks := time.Tick(tellEvery)
	for {
		select {
		case <-stopped:
			return
		case <-ticks:
			m.update(func() {})
		}
	}
}

// Doing begins a stage of the work that has nothing to count, such as "Writing the report".
func (m *Meter) Doing(words string) {
	m.Scenario(0, 0)
	m.begin(&stage{doing: words})
}

// Scenario says which of several scenarios the next question is about, from 1.
func (m *Meter) Scenario(which, of int) {
	m.update(func() {
		m.scenario = which
		m.scenarios = of
		m.stage = &stage{doing: m.stage.doing}
	})
}

// begin makes a stage the present one.
func (m *Meter) begin(s *stage) {
	m.update(func() {
		s.began = m.now()
		m.stage = s
	})
}

// update makes a change to a running meter or its stage, and tells of the progress if that is due.
func (m *Meter) update(change func()) {
	if m == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.stage == nil {
		return
	}
	change()
	now := m.now()
	// A tick may come a little early.
	if now.Sub(m.looked) < tellEvery*9/10 {
		return
	}
	m.looked = now
	p := m.stage.status(now)
	p.Scenario = m.scenario
	p.Scenarios = m.scenarios
	p.Elapsed = now.Sub(m.started)
	if p.Elapsed >= cmp.Or(m.After, time.Second) && m.Tell != nil {
		m.Tell(p)
	}
}

func (m *Meter) now() time.Time {
	if m.Now == nil {
		return time.Now()
	}
	return m.Now()
}
