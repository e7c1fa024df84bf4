package sim

import (
	"errors"
	"fmt"
)

// ErrInvalid is the error for a plan that breaks what its parts' documentation asks.
var ErrInvalid = errors.New("invalid plan")

// Validate returns the first fault of the plan, if any. The error wraps
// [ErrInvalid], and numbers parts as [Plan.String] does.
func (p *Plan) Validate() error {
	_, err := p.Analyze()
	return err
}

func invalid(n *Node, format string, args ...any) error {
	return fmt.Errorf("%w: part %d (%s) %w", ErrInvalid, n.Number, n.Kind, fmt.Errorf(format, args...))
}

// checkGuards checks the blocks and loops among nodes, and in their bodies.
func checkGuards(nodes []*Node) error {
	for i, n := range nodes {
		switch guard := n.Guard.If; {
		case n.Kind == KindWhile && !n.Changes(guard):
			return invalid(n, "never changes its guard, so %w", ErrEndless)
		case n.Kind == KindBlock && guard != None && changesEarly(n.Body, guard):
			return invalid(n, "changes its guard %v before the end of a round", guard)
		}
		if n.Else {
			if err := checkElse(n, nodes[:i]); err != nil {
				return err
			}
		}
		if err := checkGuards(n.Body); err != nil {
			return err
		}
	}
	return nil
}

// changesEarly reports whether anything in a block's body can run after v has
// changed. The exact solver tests a block's guard again at each part, but takes a
// While as one part.
func changesEarly(body []*Node, v Var) bool {
	if len(body) == 0 {
		return false
	}
	last := body[len(body)-1]
	switch {
	case anyChanges(body[:len(body)-1], v):
		return true
	case last.Kind != KindBlock:
		return false
	case last.Repeats():
		return last.Changes(v)
	}
	return changesEarly(last.Body, v)
}

// checkElse checks that no trial can run both n and a block that it is an alternative to.
func checkElse(n *Node, before []*Node) error {
	for i := len(before) - 1; i >= 0 && before[i].Kind == KindBlock; i-- {
		other := before[i]
		exclusive := n.Guard.If != None && other.Guard.If == n.Guard.If && other.Guard.Is != n.Guard.Is
		if !exclusive || other.Changes(n.Guard.If) {
			return invalid(n, "has Else, but a trial could run both it and part %d", other.Number)
		}
		if !other.Else {
			return nil
		}
	}
	return invalid(n, "has Else, but no block before it")
}
