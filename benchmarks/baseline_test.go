package main

import "math/rand/v2"

// The baselines are what a programmer would write in an afternoon: one call to
// rand.IntN on PCG for each die, and counters for the headline results alone.

// pool rolls d10s with 10-again. A chance die's 1 gives −1.
func pool(r *rand.Rand, dice int) int {
	if dice <= 0 {
		switch r.IntN(10) + 1 {
		case 10:
			return 1
		case 1:
			return -1
		}
		return 0
	}
	successes := 0
	for dice > 0 {
		face := r.IntN(10) + 1
		if face >= 8 {
			successes++
		}
		if face != 10 {
			dice--
		}
	}
	return successes
}

// A contest is a teamwork roll against an opponent.
type contest struct {
	lead, opponent int
	helpers        []int
}

func (c contest) won(r *rand.Rand) bool {
	dice := c.lead
	for _, helper := range c.helpers {
		if successes := pool(r, helper); successes < 0 {
			dice -= 4
		} else {
			dice += successes
		}
	}
	ours := pool(r, dice)
	theirs := pool(r, c.opponent)
	return ours > 0 && ours >= theirs
}

// kept reports whether so many turns are won in a row.
func (c contest) kept(r *rand.Rand, turns int) bool {
	for range turns {
		if !c.won(r) {
			return false
		}
	}
	return true
}

// burnt reports whether a fire of 3 a turn takes all of a monster's Health.
func (c contest) burnt(r *rand.Rand, health int) bool {
	full := c.opponent
	for ; health > 0; health -= 3 {
		c.opponent = full + min(health-3, 0)
		if !c.won(r) {
			return false
		}
	}
	return true
}

// longNight plays the mission that missionYAML writes: in each step one helper
// risks Willpower, which makes for too many joint states to solve exactly.
func longNight(r *rand.Rand, steps int) bool {
	willpower := [nightHunters]int{}
	for i := range willpower {
		willpower[i] = fullWillpower
	}
	total := 0
	won := true
	for step := range steps {
		lead := step % nightHunters
		risker := (step + 1) % nightHunters
		dice := nightPool(lead)
		if !won {
			dice--
		}
		for i := range nightHunters {
			switch {
			case i == risker && willpower[i] > 0:
				if successes := nineAgain(r, nightPool(i)+3); successes > 0 {
					dice += successes
					willpower[i] = min(willpower[i]+1, fullWillpower)
				} else {
					dice -= 4
					willpower[i]--
				}
			case i != lead:
				dice += pool(r, nightPool(i))
			}
		}
		ours := max(pool(r, dice), 0)
		theirs := pool(r, nightOpponent(step))
		total += ours
		won = ours > 0 && ours >= theirs
	}
	return total >= nightTarget*steps
}

func nineAgain(r *rand.Rand, dice int) int {
	successes := 0
	for dice > 0 {
		face := r.IntN(10) + 1
		if face >= 8 {
			successes++
		}
		if face < 9 {
			dice--
		}
	}
	return successes
}

// chronicleEvents gives each event's chance in a game, and the least Integrity that it can shake.
var chronicleEvents = []struct {
	from   int
	chance float64
}{{7, 0.6}, {4, 0.3}, {1, 0.2}}

// chronicle plays the games that chronicleYAML writes, and reports whether anyone is lost.
func chronicle(r *rand.Rand, hunters, games int) bool {
	lost := false
	for h := range hunters {
		integrity := 7
		for range games {
			for band, event := range chronicleEvents {
				if r.Float64() < event.chance && integrity >= event.from && pool(r, chroniclePool(h)-band) <= 0 {
					integrity--
				}
			}
		}
		lost = lost || integrity == 0
	}
	return lost
}
