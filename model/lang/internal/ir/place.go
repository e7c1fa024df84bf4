package ir

import (
	"errors"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/lang/internal/syntax"
)

// A place is where in a scenario something is written, for the errors that only the dice can bring about.
type place struct {
	text *model.PlayError
	at   syntax.Pos
}

func (b *Builder) here() place { return place{&b.Text, b.At} }

// blame returns an error with this place, unless it is nil or has one.
func (p place) blame(err error) error {
	if _, isPlaced := errors.AsType[model.PlayError](err); isPlaced || err == nil {
		return err
	}
	placed := *p.text
	placed.Offset = int(p.at) + 1
	placed.Err = err
	return placed
}

// place is that of the value's last operation, which may be written well before the value is needed.
func (in *assign) place() place {
	if in.value.op != "" {
		return in.value.place
	}
	return in.to.place
}

func (q *question) place() place { return q.answers[0].place }

// place is for an assignment or a draw.
func (s runStep) place() place {
	if s.assign != nil {
		return s.assign.place()
	}
	return s.draw.source.place
}

// mayFail reports whether some rolls could make the step stop the run.
func (s runStep) mayFail() bool {
	if s.assign != nil {
		return max(-s.assign.value.Low, s.assign.value.High) > MaxValue
	}
	return s.draw != nil && len(s.draw.reads) > 0
}
