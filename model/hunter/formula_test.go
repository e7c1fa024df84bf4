package hunter

import "testing"

func FuzzFormula(f *testing.F) {
	for _, seed := range []string{
		"wits + weaponry or brawl", "Str + Athletics or Dex + Larceny", "pre/man + socialize - 2", "3", "defense",
	} {
		f.Add(seed)
	}
	c := Character{Traits: Traits{}}
	for _, attribute := range attributes {
		c.Traits[attribute] = 2
	}
	f.Fuzz(func(t *testing.T, text string) {
		var line FormulaLine
		if line.UnmarshalText([]byte(text)) != nil {
			return
		}
		recipes := Formula{line}.recipes()
		if _, ok := c.bestPool(rollSpec{recipes: recipes}); !ok || len(recipes) > maxRecipes {
			t.Errorf("%q gives %d recipes, and a pool: %v", text, len(recipes), ok)
		}
	})
}
