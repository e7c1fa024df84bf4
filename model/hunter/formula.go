package hunter

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// Limits on one line of a formula.
const (
	maxFormulaLength = 300
	maxRecipes       = 100
)

// A Formula says which traits make a pool. A character takes the best way that
// any of its lines allows.
type Formula []FormulaLine

// A FormulaLine is written like "wits + weaponry or brawl".
type FormulaLine string

// A recipe is one way to make a pool, with every choice made.
type recipe struct {
	traits []string
	bonus  int
}

var (
	orWord  = regexp.MustCompile(`\s+or\s+|/`)
	penalty = regexp.MustCompile(`-\s*(\d)`)
)

// UnmarshalText reads traits and numbers joined by "+", with "or" or "/" for a choice.
func (f *FormulaLine) UnmarshalText(text []byte) error {
	*f = FormulaLine(text)
	_, err := f.parse()
	return err
}

// parsedLines keeps the lines that have been read: a search builds the same few thousands of times.
var parsedLines = memo[FormulaLine, parsedLine]{most: 2000}

type parsedLine struct {
	recipes []recipe
	err     error
}

func (f FormulaLine) parse() ([]recipe, error) {
	parsed := parsedLines.get(f, func() (line parsedLine) {
		line.err = line.read(string(f))
		return line
	})
	return parsed.recipes, parsed.err
}

func (f *parsedLine) read(text string) error {
	if len(text) > maxFormulaLength {
		return fmt.Errorf("a roll is at most %d characters", maxFormulaLength)
	}
	source := strings.Join(strings.Fields(strings.ToLower(model.Signs.Replace(text))), " ")
	terms := strings.Split(strings.TrimPrefix(penalty.ReplaceAllString(source, "+-$1"), "+"), "+")
	open := []recipe{{}}
	all := make([][]recipe, len(terms))
	for i, term := range terms {
		var err error
		if all[i], err = readChoices(term); err != nil {
			return err
		}
	}
	for i, choices := range all {
		// In "strength + athletics or dexterity + larceny", "or" starts a new roll:
		// a pool has two traits, apart from Potency and numbers.
		if len(choices) > 1 && i > 0 && i < len(all)-1 && all[i-1][0].isMain() && all[i+1][0].isMain() {
			next := newRollAt(choices)
			f.recipes = append(f.recipes, combine(open, choices[:next])...)
			open, choices = []recipe{{}}, choices[next:]
		}
		if open = combine(open, choices); len(open)+len(f.recipes) > maxRecipes {
			return fmt.Errorf("a roll has at most %d ways to make it", maxRecipes)
		}
	}
	f.recipes = append(f.recipes, open...)
	return nil
}

func readChoices(term string) ([]recipe, error) {
	var choices []recipe
	for _, word := range orWord.Split(term, -1) {
		word = strings.TrimSpace(word)
		if bonus, err := strconv.ParseInt(word, 10, 8); err == nil {
			choices = append(choices, recipe{bonus: int(bonus)})
			continue
		}
		trait, ok := model.Spell(model.Fold(word), traitWords)
		if word == "" {
			return nil, errors.New(`a trait is missing; write a roll like "wits + weaponry or brawl"`)
		} else if !ok {
			return nil, fmt.Errorf("%q is not an Attribute or a Skill%s", word, model.Suggest(word, model.FirstSpellings(traitWords)))
		}
		choices = append(choices, recipe{traits: []string{trait}})
	}
	return choices, nil
}

// isMain reports whether a choice is an Attribute or a Skill.
func (r recipe) isMain() bool { return len(r.traits) > 0 && r.traits[0] != "potency" }

// newRollAt finds where Skills give way to Attributes or the reverse, or else takes the last choice.
func newRollAt(choices []recipe) int {
	if i := slices.IndexFunc(choices, func(c recipe) bool { return (c.skill() == "") != (choices[0].skill() == "") }); i > 0 {
		return i
	}
	return len(choices) - 1
}

func combine(recipes, choices []recipe) []recipe {
	var all []recipe
	for _, r := range recipes {
		for _, c := range choices {
			all = append(all, recipe{slices.Concat(r.traits, c.traits), r.bonus + c.bonus})
		}
	}
	return all
}

func (f Formula) recipes() []recipe {
	var all []recipe
	for _, line := range f {
		recipes, _ := line.parse() // the scenario's reader has refused a line that is wrong
		all = append(all, recipes...)
	}
	return all
}

// usesTraits is false for a formula that is only a number.
func (f Formula) usesTraits() bool {
	return slices.ContainsFunc(f.recipes(), func(r recipe) bool { return len(r.traits) > 0 })
}

// skill returns the Skill that the recipe rolls, if any.
func (r recipe) skill() string {
	if i := slices.IndexFunc(r.traits, isSkill); i >= 0 {
		return r.traits[i]
	}
	return ""
}
