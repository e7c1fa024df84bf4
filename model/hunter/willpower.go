package hunter

import (
	"slices"

	"github.com/teamodds/teamodds/model"
)

// What a character can do with a point of Willpower.
const (
	NoEffort = "none"
	Spend    = "spend"
	Risk     = "risk"
)

const (
	willpowerDice     = 3
	willpowerToResist = 2
	defaultWillpower  = 5
)

// willpower gives the points that the character has, and the most they can hold.
func (c *Character) willpower() (left, most int) {
	most, known := c.Traits.both("resolve", "composure")
	if !known {
		most = defaultWillpower
	}
	if c.Willpower == nil {
		return most, most
	}
	if !known {
		most = max(most, *c.Willpower)
	}
	return *c.Willpower, most
}

// hasWillpower reports whether the character starts with a point to use.
func (c *Character) hasWillpower() bool {
	left, _ := c.willpower()
	return left > 0
}

// canRisk reports whether the character starts with a point, and with the scene's one risk to make.
func (c *Character) canRisk() bool { return c.hasWillpower() && !c.riskedEarlier() }

// hasBenefit reports whether the character risks Willpower for this benefit.
func (c *Character) hasBenefit(benefit string) bool {
	return c.Effort == Risk && slices.Contains(c.Benefits, benefit)
}

// effortPools is a character's pool without Willpower, and with what their effort adds.
type effortPools struct{ plain, withEffort Pool }

// poolsFrom returns a character's pools: so many base dice, and their own modifier.
func (r Rules) poolsFrom(c *Character, base int) effortPools {
	plain := r.pool(c, base+c.Modifier)
	withEffort := plain
	if c.Effort == Spend || c.hasBenefit("dice") {
		withEffort.Dice += willpowerDice
	}
	if c.hasBenefit("nine_again") {
		withEffort.Again = min(plain.Again, 9)
	}
	return effortPools{plain: plain, withEffort: withEffort}
}

func (p effortPools) pool(effortMade bool) Pool {
	if effortMade {
		return p.withEffort
	}
	return p.plain
}

// checkEffort refuses an effort that the rules do not allow.
func (c *Character) checkEffort(t *model.Table, name, path string) {
	t.Use(path + ".effort")
	t.UseIf(c.Effort == Risk, name+" does not risk Willpower", path+".benefits")
	if c.Effort == NoEffort {
		return
	}
	if !c.hasWillpower() && !t.InMission() {
		advice := ""
		if c.Rolled != "" {
			advice = "; give the Willpower from before the roll on the table"
		}
		t.Forbid(path+".effort", "%s has no Willpower left to %s%s", name, c.Effort, advice)
	}
	if c.Effort != Risk {
		return
	}
	switch {
	case c.riskedEarlier() && t.InMission():
		t.Note("Having risked Willpower already, %s rolls without it until a new scene.", name)
	case c.riskedEarlier():
		t.Forbid(path+".effort", "%s has risked Willpower in this scene already, and can only spend it", name)
	}
	repeated := len(c.Benefits) == 2 && c.Benefits[0] == c.Benefits[1]
	if len(c.Benefits) > 2 || repeated && c.Benefits[0] != "nine_again" {
		t.Forbid(path+".benefits", "risking Willpower gives two different benefits at most")
	}
	c.overruleBenefits(t, path, "in these results", "damage")
	if repeated {
		c.overruleBenefits(t, path, "a second time", "nine_again")
	}
	if c.Again == "8" || c.Again == "9" {
		c.overruleBenefits(t, path, "with "+c.Again+"-again already", "nine_again")
	}
}

// overruleBenefits records that some benefits, if the character has chosen them, count for nothing.
func (c *Character) overruleBenefits(t *model.Table, path, where string, useless ...string) {
	for _, benefit := range useless {
		if c.hasBenefit(benefit) {
			t.Displace(model.Spaced(benefit)+" counts for nothing "+where, path+".benefits")
		}
	}
}

// useWillpower records that the inputs which give the character's Willpower are used.
func (c *Character) useWillpower(t *model.Table, path string) {
	t.Use(path + ".willpower")
	if _, known := c.Traits.both("resolve", "composure"); known {
		t.Use(path + ".traits")
	}
}
