package study

import (
	"fmt"
	"strings"
	"time"

	"github.com/teamodds/teamodds/model"
)

// A Status is how far a question has come, as a [Meter] tells it.
type Status struct {
	// Scenario is which of several Scenarios the rest is about, from 1. Both may be 0.
	Scenario, Scenarios int
	// Doing names the present stage of the work, like "Simulating".
	Doing string
	// Done counts the stage's Things, such as "cells", out of a Total that is 0 if it is not known.
	Done, Total int
	Things      string
	// Trials counts those that the stage has simulated.
	Trials int64
	// Share is how much of the stage is done, and Left how long the rest will take at the
	// present pace. Each is 0 if it is not known, as in a search.
	Share float64
	Left  time.Duration
	// Elapsed is the time since the meter was started.
	Elapsed time.Duration
}

// String puts it on one line, like "Simulating: 120 of 2,000 cells, 6%, about 2 min left".
func (p Status) String() string {
	var facts []string
	done := model.Grouped(int64(p.Done))
	switch {
	case p.Total > 1:
		facts = append(facts, done+" of "+model.Grouped(int64(p.Total))+" "+p.Things)
	case p.Total == 0 && p.Done > 1:
		facts = append(facts, done+" "+p.Things)
	}
	if p.Share >= 0.01 {
		facts = append(facts, fmt.Sprintf("%d%%", int(100*p.Share)))
	} else if p.Trials > 1 {
		facts = append(facts, roughCount(p.Trials)+" trials")
	}
	if p.Left > 0 {
		facts = append(facts, p.TimeLeft()+" left")
	} else {
		facts = append(facts, roughTime(p.Elapsed.Truncate(time.Second))+" so far")
	}
	line := p.Doing + ": " + strings.Join(facts, ", ")
	if p.Scenarios > 1 {
		return fmt.Sprintf("Scenario %d of %d. %s", p.Scenario, p.Scenarios, line)
	}
	return line
}

// TimeLeft puts Left into words, like "about 2 min".
func (p Status) TimeLeft() string {
	if p.Left == longestTime {
		return "over " + roughTime(p.Left)
	}
	return "about " + roughTime(p.Left)
}

func roughCount(n int64) string {
	const million = 1_000_000
	if n < 10*million {
		return model.Grouped(n)
	}
	return model.Grouped(n/million) + " million"
}

// roughTime writes a time in the largest unit of which it has two or more, like "90 s" or "3 hours".
func roughTime(d time.Duration) string {
	units := []struct {
		length time.Duration
		name   string
	}{{365 * day, "years"}, {day, "days"}, {time.Hour, "hours"}, {time.Minute, "min"}}
	for _, unit := range units {
		if d >= 2*unit.length {
			return fmt.Sprintf("%.0f %s", float64(d)/float64(unit.length), unit.name)
		}
	}
	return fmt.Sprintf("%.0f s", max(d.Seconds(), 1))
}

const (
	day = 24 * time.Hour
	// longestTime stands for any that is longer too, since a Duration cannot hold much more.
	longestTime = 100 * 365 * day
)
