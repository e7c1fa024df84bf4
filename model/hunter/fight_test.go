package hunter_test

import (
	"math"
	"testing"

	. "github.com/teamodds/teamodds/model/modeltest"
)

const duel = `
group:
  - name: Jo
    traits: {strength: 3, weaponry: 4, stamina: 2, defense: 3}
    initiative: 4
    weapon: {kind: melee, damage: 1}
action: {type: hunter.fight, opponent: {pool: 7, traits: {defense: 2}, health: 9, initiative: 5}}
`

// The figure is a separate solver's.
func TestDuel(t *testing.T) {
	if win := Exact(t, duel)["win"]; math.Abs(win-0.763044) > 5e-7 {
		t.Errorf("the duel is won with chance %v, want 0.763044", win)
	}
	Check(t, duel, nil)
}
