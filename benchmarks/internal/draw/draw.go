// Package draw writes scenarios from a seed, such as a GM might: one or more for each
// action of each game, for mechanics and for missions, at the usual size and ten times it.
package draw

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/scenarios"
)

// A Scenario is the text of a file. Its name is like hunter/fight/usual or mission/heist/x10.
type Scenario struct{ Name, YAML string }

// A recipe writes one kind of scenario.
type recipe struct {
	name  string
	write func(d *drawer) (string, error)
}

// Scenarios draws every kind of scenario at both sizes.
func Scenarios(seed uint64) ([]Scenario, error) {
	var all []Scenario
	for _, r := range recipes() {
		for _, size := range []struct {
			name  string
			scale int
		}{{"usual", 1}, {"x10", 10}} {
			text, err := r.write(newDrawer(seed, r.name, size.scale))
			if err != nil {
				return nil, fmt.Errorf("%s/%s: %w", r.name, size.name, err)
			}
			all = append(all, Scenario{strings.ReplaceAll(r.name, ".", "/") + "/" + size.name, text})
		}
	}
	return all, nil
}

func recipes() []recipe {
	var all []recipe
	for _, a := range actions {
		all = append(all, recipe{a.name, a.write})
	}
	for _, m := range missions {
		all = append(all, recipe{"mission." + m.name, m.write})
	}
	for _, e := range scenarios.Catalog() {
		if e.Mechanic {
			all = append(all, recipe{"mechanic." + e.Name, example(e.Name).write})
		}
	}
	return all
}

// A drawer makes one scenario's choices.
type drawer struct {
	*rand.Rand
	// scale is 1 at the usual size, or 10.
	scale int
}

// newDrawer seeds by name too, so that adding a recipe changes no other's scenario.
func newDrawer(seed uint64, name string, scale int) *drawer {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	return &drawer{rand.New(rand.NewPCG(seed, hash.Sum64())), scale}
}

var blank = regexp.MustCompile(`\$(\*?)\((?:(-?\d+)\.\.(-?\d+)|([^()]*))\)`)

// fill draws a template's blanks. $(2..5) is a number in that range, $*(2..5) is one that
// grows with the scale, and $(this|that) is one of the choices.
func (d *drawer) fill(template string) string {
	return blank.ReplaceAllStringFunc(template, func(text string) string {
		parts := blank.FindStringSubmatch(text)
		if parts[4] != "" {
			choices := strings.Split(parts[4], "|")
			return choices[d.IntN(len(choices))]
		}
		low, _ := strconv.Atoi(parts[2]) // the pattern allows only digits
		high, _ := strconv.Atoi(parts[3])
		n := low + d.IntN(high-low+1)
		if parts[1] == "*" {
			n *= d.scale
		}
		return strconv.Itoa(n)
	})
}

// group writes so many members, called M1 and onwards, each drawn from a template of their inputs.
func (d *drawer) group(sheet string, members int) string {
	var text strings.Builder
	text.WriteString("group:\n")
	for i := range members {
		fmt.Fprintf(&text, "  - {name: M%d, %s}\n", i+1, d.fill(sheet))
	}
	return text.String()
}
