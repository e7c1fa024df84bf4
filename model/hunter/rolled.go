package hunter

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
)

// Rolled is a roll that is already on the table: its successes in digits, or "dramatic".
// It is empty if the character has yet to roll.
type Rolled string

const rolledDramatic Rolled = "dramatic"

// mostRolled is the most successes that a roll on the table can have.
const mostRolled = 50

// UnmarshalText reads "3", "3 successes", "failure", "dramatic", or "none" for no roll yet.
func (r *Rolled) UnmarshalText(text []byte) error {
	switch model.Fold(string(text)) {
	case "", "none", "no", "not_yet":
		*r = ""
		return nil
	case "dramatic", "dramatic_failure":
		*r = rolledDramatic
		return nil
	case "failure", "failed", "fail":
		*r = "0"
		return nil
	}
	digits := strings.ToLower(string(text))
	digits = strings.TrimSuffix(strings.TrimSuffix(digits, "successes"), "success")
	successes, err := strconv.Atoi(strings.TrimSpace(digits))
	if err != nil || successes < 0 || successes > mostRolled {
		return fmt.Errorf("rolled is the successes, from 0 to %d, or dramatic; not %q", mostRolled, text)
	}
	*r = Rolled(strconv.Itoa(successes))
	return nil
}

// outcome returns the roll as a pool's outcome, and whether there is one.
func (r Rolled) outcome() (int, bool) {
	if r == rolledDramatic {
		return dramatic, true
	}
	successes, err := strconv.Atoi(string(r))
	return successes, err == nil
}

// inWords says what was rolled: "3 successes".
func (r Rolled) inWords() string {
	if r == rolledDramatic {
		return "a dramatic failure"
	}
	successes, _ := r.outcome()
	return saySuccesses(successes)
}

// tableRolls keeps the dice of rolls that are already made.
var tableRolls = memo[Rolled, *dice.Dice]{most: 2 * mostRolled}

// dice returns dice that always come to the roll.
func (r Rolled) dice() *dice.Dice {
	return tableRolls.get(r, func() *dice.Dice {
		outcome, _ := r.outcome()
		play := func(dice.Hand) int { return outcome }
		return dice.New("already on the table", dice.Certain(outcome), play).Saying(saySuccesses)
	})
}

// hasOnlyRoll reports whether all that is known of the character's dice is the roll on the table.
func (c *Character) hasOnlyRoll() bool { return c.Rolled != "" && c.Pool == nil && len(c.Traits) == 0 }

// inStep returns the member as they roll in this step. The roll that the scenario has on the table
// belongs to the first step in which they roll.
func (m *Member) inStep(t *model.Table) *Member {
	ownRoll := m.StepGives("rolled")
	if m.Rolled == "" && !ownRoll || t.Claim(m.Name, "rolled") || ownRoll {
		return m
	}
	afresh := *m
	afresh.Rolled = ""
	return &afresh
}

// A rollingAction is one in which a roll on the table counts.
type rollingAction interface {
	// rolling names the members who roll.
	rolling() []string
}

func (a *Roll) rolling() []string     { return a.seating().participantNames()[:1] }
func (a *Teamwork) rolling() []string { return a.seating().participantNames() }
func (a *Tactic) rolling() []string   { return a.seating().participantNames() }

func (a *Attack) rolling() []string { return (&seating{Cell: a.Cell}).participantNames()[:1] }
func (a *Fight) rolling() []string  { return (&seating{Cell: a.Cell}).participantNames() }

// after returns the cell without the rolls on the table that belong to some earlier actions.
func (c Cell) after(earlier []model.Action) Cell {
	if !slices.ContainsFunc(c.Group, func(m Member) bool { return m.Rolled != "" }) {
		return c
	}
	var haveRolled []string
	for _, action := range earlier {
		if a, ok := action.(rollingAction); ok {
			haveRolled = append(haveRolled, a.rolling()...)
		}
	}
	c.Group = slices.Clone(c.Group)
	for i := range c.Group {
		if m := &c.Group[i]; slices.Contains(haveRolled, m.Name) && !m.StepGives("rolled") {
			m.Rolled = ""
		}
	}
	return c
}

// useRolled puts the roll of the character at path on the table, and returns how their dice are shown with it.
// pool is how they are shown without. rollsAgain is set if this roll may not be their last.
func (tm *team) useRolled(t *model.Table, c *Character, name, path, pool string, rollsAgain bool) string {
	t.Use(path + ".rolled")
	if c.Rolled == "" {
		return pool
	}
	tm.again = t.Again()
	shown := "already rolled " + c.Rolled.inWords()
	switch {
	case rollsAgain || tm.again != sim.None:
		c.checkCanRollAgain(t, name, path)
		t.Note("A roll that is already on the table holds once. Any later roll is made afresh.")
		return shown + "; any later roll is " + pool
	case !c.hasOnlyRoll():
		return shown + ", on " + pool
	}
	return shown
}

// checkCanRollAgain refuses a character of whose dice nothing is known but the roll on the table.
func (c *Character) checkCanRollAgain(t *model.Table, name, path string) {
	if c.hasOnlyRoll() {
		t.Need(path+".pool", "%s may have to roll again, and so needs a pool, or traits to make one from", name)
	}
}

// reopenRisk lets the roll on the table be the one that a character has risked Willpower on in this scene.
// risked is their variable, which is None unless this roll is a risk.
func (c *Character) reopenRisk(t *model.Table, risked sim.Var) {
	if !c.Risked || c.Rolled == "" || risked == sim.None {
		return
	}
	var reopen sim.Part = sim.Set{Var: risked, To: 0}
	if again := t.Again(); again != sim.None {
		reopen = sim.Block{If: again, Is: 0, Parts: []sim.Part{reopen}}
	}
	t.Add(reopen)
}

// riskedEarlier reports whether the character has risked Willpower in this scene, on some other roll than this.
func (c *Character) riskedEarlier() bool { return c.Risked && c.Rolled == "" }

// onTable returns the participant's roll that is already made.
func (r *roller) onTable() sim.Roll { return sim.Roll{Dice: r.Rolled.dice(), Who: r.Name, For: r.job} }
