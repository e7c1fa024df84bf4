package page

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

// Progress is how far a slow request has come.
type Progress struct {
	Text string `json:"text"`
	// Share is from 0 to 1. It is 0 if it is not known.
	Share float64 `json:"share"`
}

// judgeAfter is when the pace of a question is first held to the time limit.
const judgeAfter = 700 * time.Millisecond

// A watch keeps a request within the time limit, and tells of its progress.
type watch struct {
	meter *study.Meter
	limit time.Duration
}

// watch starts the clock. The context ends at the time limit or, with a [tooSlow] for its cause, once that is foreseen.
func (p *Page) watch(ctx context.Context, req Request) (_ context.Context, _ watch, stop func()) {
	w := watch{limit: cmp.Or(p.TimeLimit, TimeLimit)}
	ctx, stopTimer := context.WithTimeout(ctx, w.limit)
	ctx, giveUp := context.WithCancelCause(ctx)
	w.meter = &study.Meter{After: judgeAfter, Now: p.Now, Tell: func(s study.Status) {
		if w.isHopeless(s) {
			giveUp(tooSlow{s})
		} else if req.Tell != nil && s.Elapsed >= time.Second {
			req.Tell(Progress{Text: s.String(), Share: s.Share})
		}
	}}
	stopMeter := w.meter.Start("Reading the scenario")
	return ctx, w, func() {
		stopMeter()
		giveUp(nil)
		stopTimer()
	}
}

// isHopeless leaves a wide margin, since the pace may pick up. It is wider while
// few things are done, since those may be the slowest.
func (w watch) isHopeless(s study.Status) bool {
	const fairSample = 8
	if s.Total > 1 && s.Done < fairSample {
		return s.Left > 10*w.limit
	}
	return s.Left > 2*w.limit
}

// A tooSlow is the status of a question that would pass the time limit.
type tooSlow struct{ study.Status }

func (t tooSlow) Error() string { return "this would take " + t.TimeLeft() }

// within says how much of the work there is time for, where that is a number to go by.
func (t tooSlow) within(limit time.Duration) string {
	fit := int64(float64(t.Total-t.Done) * float64(limit) / float64(t.Left))
	if fit < 2 {
		return ""
	}
	// Rounded down, to one digit.
	unit := int64(1)
	for fit/unit >= 10 {
		unit *= 10
	}
	const format = ", which is time for about %s of these %s %s"
	return fmt.Sprintf(format, model.Grouped(fit/unit*unit), model.Grouped(int64(t.Total)), t.Things)
}

// elsewhere is what can always be done about a question that is too much for the page.
const elsewhere = "download the YAML for the installed program"

// overTime returns the error for a question that was ended for its time, or else nil.
func (a *asking) overTime(ctx context.Context, limit time.Duration, s *scenarios.Scenario) error {
	cause := context.Cause(ctx)
	slow, isForeseen := errors.AsType[tooSlow](cause)
	ways := a.waysToAskLess(s)
	if !isForeseen || slow.Trials > 0 {
		ways = append(ways, "set fewer trials under More")
	}
	instead := model.JoinWords(append(ways, elsewhere), "or")
	if isForeseen {
		return fmt.Errorf("%w, and the page's limit is %v%s; %s", slow, limit, slow.within(limit), instead)
	}
	if !errors.Is(cause, context.DeadlineExceeded) {
		return nil
	}
	return fmt.Errorf("this takes over %v, which is the page's limit; %s", limit, instead)
}

// waysToAskLess lists the changes to the question that would make it quicker.
func (a *asking) waysToAskLess(s *scenarios.Scenario) []string {
	about := a.question.Describe()
	given := map[string]bool{}
	for _, value := range a.values() {
		given[value.Name] = true
	}
	_, takesStep := study.FindOption(a.question.Options(), "step")
	_, takesSizes := study.FindOption(a.question.Options(), "max")
	switch {
	case about.Button.Varies != "":
		return []string{"vary fewer values"}
	case about.Runs == 1 && s.Has("sweep"):
		return []string{"narrow the sweep"}
	case given["cells"]:
		return []string{"draw fewer cells"}
	case takesSizes:
		return []string{"try fewer participants"}
	case takesStep && about.Advises && s.Has("steps") && !given["step"]:
		return []string{"choose one step"}
	}
	return nil
}
