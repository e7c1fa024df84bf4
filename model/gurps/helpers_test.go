package gurps_test

import (
	"fmt"
	"strings"
)

// rollsUpTo is the published 3d6 table: of 216 rolls, how many are at or under each number.
var rollsUpTo = map[int]float64{
	3: 1, 4: 4, 5: 10, 6: 20, 7: 35, 8: 56, 9: 81, 10: 108,
	11: 135, 12: 160, 13: 181, 14: 196, 15: 206, 16: 212, 17: 215, 18: 216,
}

// upTo is the chance that 3d6 comes to a total or less.
func upTo(total int) float64 { return rollsUpTo[total] / 216 }

const (
	// fumble is the chance of a 17 or an 18.
	fumble = 4.0 / 216
	// In a Quick Contest between equals, 4,332 of 46,656 rolls tie, and the rest split evenly.
	tie = 4332.0 / 46656
	win = (1 - tie) / 2
)

// scenario writes a scenario of some members and one action, like "stealth, cover: behind".
func scenario(members, action string) string {
	return "group: [" + members + "]\naction: {type: gurps." + action + "}"
}

// solo writes a scenario whose one member, A, has these inputs.
func solo(inputs, action string) string {
	return scenario("{name: A, "+inputs+"}", action)
}

// mission writes a mission with a step for each action. The steps are called s1, s2 and so on.
func mission(members string, actions ...string) string {
	var steps []string
	for i, action := range actions {
		steps = append(steps, fmt.Sprintf("{name: s%d, action: {type: gurps.%s}}", i+1, action))
	}
	return "group: [" + members + "]\nsteps: [" + strings.Join(steps, ", ") + "]"
}
