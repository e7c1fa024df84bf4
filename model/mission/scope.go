package mission

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// A scope holds the names that an expression can use at some point of a mission.
type scope struct {
	sheet *model.Sheet
	// values is by folded name.
	values map[string]named
	owners owners
	// about names the expression being compiled.
	about string
}

type named struct {
	spelt          string
	v              sim.Var
	truth, carried bool
	// zeroed makes it a number that is 0 where the variable is absent.
	zeroed bool
	bound  float64
}

func newScope(sheet *model.Sheet, steps []Step) *scope {
	s := &scope{sheet: sheet, values: map[string]named{}, owners: findOwners(sheet, steps)}
	for _, c := range sheet.Carried() {
		s.put(c.Name(), named{v: c.Var, truth: c.Flag, carried: true, bound: maxValue})
	}
	return s
}

func (s *scope) put(name string, n named) {
	n.spelt = strings.NewReplacer(" ", "_", "-", "_").Replace(name)
	s.values[model.Fold(name)] = n
}

func (s *scope) add(r model.Result, bound float64) {
	s.put(r.Name, named{v: r.Var, truth: !r.Measure, bound: bound})
}

func (s *scope) addLatest() { s.add(s.sheet.Results[len(s.sheet.Results)-1], maxResult) }

func (s *scope) addOnce(name string, r model.Result) {
	s.put(name, named{v: r.Var, zeroed: true, bound: maxValue})
}

// lookUp finds a name. Within a step, its own results need no prefix.
func (s *scope) lookUp(name, step string) (value, error) {
	n, ok := s.values[model.Fold(qualified(step, name))]
	if !ok {
		n, ok = s.values[model.Fold(name)]
	}
	if !ok {
		return value{}, s.unknown(name)
	}
	v := variable(n.v, n.truth, n.bound)
	if n.zeroed {
		v = s.operate("??", v, number(0))
	}
	return v, nil
}

func (s *scope) unknown(name string) error {
	for _, r := range s.sheet.Results {
		if model.Fold(r.Name) == model.Fold(name) {
			return fmt.Errorf("%s is not known yet: an expression can only read what has already happened", name)
		}
	}
	var known, siblings []string
	owner, _, _ := strings.Cut(model.Fold(name), ".")
	for _, key := range slices.Sorted(maps.Keys(s.values)) {
		if n := s.values[key]; !n.zeroed {
			if known = append(known, n.spelt); strings.HasPrefix(key, owner+".") {
				siblings = append(siblings, n.spelt)
			}
		}
	}
	if _, near := model.Nearest(name, known); !near && len(siblings) > 0 {
		known = siblings
	}
	return fmt.Errorf("nothing is called %s here%s", name, model.Suggest(name, known))
}

// compile reports a fault in an expression at path, and then returns a stand-in.
func (s *scope) compile(t *model.Table, path string, e Expression, step string) value {
	s.about = qualified(step, path)
	v, err := (&compiler{scope: s, step: step}).compile(e)
	if err != nil {
		t.Invalid(path, "%v", err)
		return value{eval: func(sim.Values) float64 { return math.NaN() }, truth: true}
	}
	return v
}

var errNotTruth = errors.New("a number stands where a yes or no is needed; compare it with something, like total >= 10")

func (s *scope) condition(t *model.Table, path string, e Expression, step string) value {
	v := s.compile(t, path, e, step)
	if !v.truth {
		t.Invalid(path, "%v", errNotTruth)
	}
	return v
}
