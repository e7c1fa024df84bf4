package mission

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/lang"
	"github.com/teamodds/teamodds/sim"
)

// maxResult is more than any built-in action's result can be.
const maxResult = lang.MaxValue

// A scope holds the names that an expression can use at some point of a mission.
type scope struct {
	sheet *model.Sheet
	// values is by folded name.
	values map[string]named
	owners []string
}

type named struct {
	lang.Reading
	name    string
	carried bool
	// step is set for a measure that is a step's own, of its latest round.
	step string
}

func newScope(sheet *model.Sheet, steps []Step) *scope {
	// A result has its own name and that of its total.
	s := &scope{sheet: sheet, values: make(map[string]named, 2*len(sheet.Results))}
	owners := map[string]bool{}
	for _, step := range steps {
		owners[step.Name] = true
	}
	for _, r := range sheet.Results {
		owners[r.Member] = true
	}
	for _, c := range sheet.Carried() {
		owners[c.Member] = true
		s.put(c.Name(), named{Reading: lang.Reading{Var: c.Var, Truth: c.Flag, Bound: maxResult}, carried: true})
	}
	s.owners = slices.Sorted(maps.Keys(owners))
	return s
}

var underscores = strings.NewReplacer(" ", "_", "-", "_")

func (s *scope) put(name string, n named) {
	n.name = name
	s.values[model.Fold(name)] = n
}

// add makes a result readable.
func (s *scope) add(r model.Result) {
	n := named{Reading: lang.Reading{Var: r.Var, Truth: !r.Measure, Bound: maxResult}}
	if r.Role == model.Total {
		n.Bound *= maxRepeat
	}
	if r.Measure && (r.Role == model.OfAction || r.Role == model.Outcome) {
		n.step = r.Step
	}
	s.put(r.Name, n)
}

// addLatest makes the result that was declared last readable.
func (s *scope) addLatest() { s.add(s.sheet.Results[len(s.sheet.Results)-1]) }

// addZeroed gives a result another name, by which it is a number and is never absent.
func (s *scope) addZeroed(name string, r model.Result) {
	s.put(name, named{Reading: lang.Reading{Var: r.Var, Zeroed: true, Bound: maxResult}})
}

// find returns what has a name, if anything.
func (s *scope) find(name string) (named, bool) {
	n, ok := s.values[model.Fold(name)]
	return n, ok
}

// A view is a scope as one step sees it: its own results need no prefix. It implements [lang.Scope].
type view struct {
	*scope
	step string
	// rounds, if set, counts the step's rounds so far. Before the first, its own measures are absent.
	rounds sim.Var
}

func (s *scope) from(step string) view { return view{scope: s, step: step} }

func (v view) Owners() []string { return v.owners }

func (v view) Has(name string) bool {
	_, isOwn := v.find(qualified(v.step, name))
	_, isKnown := v.find(name)
	return isOwn || isKnown
}

func (v view) LookUp(name string) (lang.Reading, error) {
	n, ok := v.find(qualified(v.step, name))
	if !ok {
		n, ok = v.find(name)
	}
	if !ok {
		return lang.Reading{}, v.unknown(name)
	}
	if n.step == v.step {
		n.After = v.rounds
	}
	return n.Reading, nil
}

func (s *scope) unknown(name string) error {
	isNamed := func(r model.Result) bool { return model.Fold(r.Name) == model.Fold(name) }
	if slices.ContainsFunc(s.sheet.Results, isNamed) {
		return fmt.Errorf("%s is not known yet: an expression can only read what has already happened", name)
	}
	var known, siblings []string
	owner, _, _ := strings.Cut(model.Fold(name), ".")
	for _, key := range slices.Sorted(maps.Keys(s.values)) {
		n := s.values[key]
		if n.Zeroed {
			continue
		}
		spelt := underscores.Replace(n.name)
		known = append(known, spelt)
		if strings.HasPrefix(key, owner+".") {
			siblings = append(siblings, spelt)
		}
	}
	if _, near := model.Nearest(name, known); !near && len(siblings) > 0 {
		known = siblings
	}
	return fmt.Errorf("nothing is called %s here%s", name, model.Suggest(name, known))
}

// qualified joins a step's or a member's name, which may be empty, to a name of its own.
func qualified(owner, name string) string {
	if owner == "" {
		return name
	}
	return owner + "." + name
}
