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
	orWord      = regexp.MustCompile(`\s+or\s+|/`)
	minusNumber = regexp.MustCompile(`-\s*(\d)`)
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
	parsed := parsedLines.get(f, func() parsedLine {
		recipes, err := readRecipes(string(f))
		return parsedLine{recipes: recipes, err: err}
	})
	return parsed.recipes, parsed.err
}

// readRecipes lists every way to make a pool that a line allows.
func readRecipes(text string) ([]recipe, error) {
	terms, err := readTerms(text)
	if err != nil {
		return nil, err
	}
	var finished []recipe
	partial := []recipe{{}}
	for i, choices := range terms {
		if joinsTwoRolls(terms, i) {
			next := newRollAt(choices)
			finished = append(finished, combine(partial, choices[:next])...)
			partial = []recipe{{}}
			choices = choices[next:]
		}
		partial = combine(partial, choices)
		if len(finished)+len(partial) > maxRecipes {
			return nil, fmt.Errorf("a roll has at most %d ways to make it", maxRecipes)
		}
	}
	return append(finished, partial...), nil
}

// readTerms splits a line at each "+" or "−", and returns the choices for each term.
func readTerms(text string) ([][]recipe, error) {
	if len(text) > maxFormulaLength {
		return nil, fmt.Errorf("a roll is at most %d characters", maxFormulaLength)
	}
	text = strings.ToLower(model.Signs.Replace(text))
	text = strings.Join(strings.Fields(text), " ")
	text = minusNumber.ReplaceAllString(text, "+-$1")
	var terms [][]recipe
	for term := range strings.SplitSeq(strings.TrimPrefix(text, "+"), "+") {
		choices, err := readChoices(term)
		if err != nil {
			return nil, err
		}
		terms = append(terms, choices)
	}
	return terms, nil
}

// joinsTwoRolls reports whether a term's "or" starts a new roll, as in "strength + athletics or dexterity + larceny".
// It does between two traits, since a pool has only two apart from Potency and numbers.
func joinsTwoRolls(terms [][]recipe, i int) bool {
	if len(terms[i]) == 1 || i == 0 || i == len(terms)-1 {
		return false
	}
	return terms[i-1][0].isMain() && terms[i+1][0].isMain()
}

func readChoices(term string) ([]recipe, error) {
	var choices []recipe
	for _, word := range orWord.Split(term, -1) {
		word = strings.TrimSpace(word)
		if bonus, err := strconv.ParseInt(word, 10, 8); err == nil {
			choices = append(choices, recipe{bonus: int(bonus)})
			continue
		}
		if word == "" {
			return nil, errors.New(`a trait is missing; write a roll like "wits + weaponry or brawl"`)
		}
		trait, ok := model.Spell(model.Fold(word), traitWords)
		if !ok {
			suggestion := model.Suggest(word, model.FirstSpellings(traitWords))
			return nil, fmt.Errorf("%q is not an Attribute or a Skill%s", word, suggestion)
		}
		choices = append(choices, recipe{traits: []string{trait}})
	}
	return choices, nil
}

// isMain reports whether a choice is an Attribute or a Skill.
func (r recipe) isMain() bool { return len(r.traits) > 0 && r.traits[0] != "potency" }

// newRollAt finds where Skills give way to Attributes or the reverse, or else takes the last choice.
func newRollAt(choices []recipe) int {
	startsWithSkill := choices[0].skill() != ""
	for i, choice := range choices {
		hasSkill := choice.skill() != ""
		if hasSkill != startsWithSkill {
			return i
		}
	}
	return len(choices) - 1
}

// combine adds each choice to each recipe.
func combine(recipes, choices []recipe) []recipe {
	var all []recipe
	for _, r := range recipes {
		for _, c := range choices {
			all = append(all, recipe{traits: slices.Concat(r.traits, c.traits), bonus: r.bonus + c.bonus})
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
