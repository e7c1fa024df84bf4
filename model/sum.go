package model

import (
	"slices"
	"strings"
)

// A Sum is a pool or a target number that remembers how it was built, so that
// the arithmetic shown is the arithmetic used.
type Sum struct {
	Total int
	terms []term
}

type term struct {
	name   string
	amount int
	signed bool
}

// With adds a rating, shown as "Wits 2".
func (s Sum) With(name string, rating int) Sum { return s.add(term{name: name, amount: rating}) }

// Plus adds a modifier, shown as "untrained −1". One of 0 is not shown.
func (s Sum) Plus(name string, modifier int) Sum {
	if modifier == 0 {
		return s
	}
	return s.add(term{name: name, amount: modifier, signed: true})
}

func (s Sum) add(t term) Sum {
	// Clipping makes append copy, so that sums built on the same one stay apart.
	return Sum{Total: s.Total + t.amount, terms: append(slices.Clip(s.terms), t)}
}

// Terms lists the parts: "Wits 2, untrained −1".
func (s Sum) Terms() string {
	parts := make([]string, len(s.terms))
	for i, t := range s.terms {
		sign := ""
		if t.signed && t.amount > 0 {
			sign = "+"
		}
		parts[i] = strings.TrimSpace(t.name + " " + sign + Number(t.amount))
	}
	return strings.Join(parts, ", ")
}

// String gives the parts and, if there are several, their total.
func (s Sum) String() string {
	if len(s.terms) == 1 {
		return s.Terms()
	}
	return s.Terms() + " = " + Number(s.Total)
}
