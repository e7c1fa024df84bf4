package mechanics

import (
	"math/rand/v2"
	"slices"
)

const attritionRule = `
red = 5
blue = 4
while red > 0 && blue > 0 {
  attack = (red)d6
  defence = (blue)d6
  blue -= wins(attack, defence)
  red -= wins(defence, attack)
}
won = red > 0`

func attrition(r *rand.Rand) bool {
	var attack, defence [5]int
	red, blue := 5, 4
	for red > 0 && blue > 0 {
		rollSorted(r, attack[:red], 6)
		rollSorted(r, defence[:blue], 6)
		for i := range min(red, blue) {
			if attack[i] > defence[i] {
				blue--
			} else if defence[i] > attack[i] {
				red--
			}
		}
	}
	return red > 0
}

const budgetRule = `
luck = 3
hits = 0
for die in 7d6 {
  price = max(5 - die, 0)
  if price <= luck {
    luck -= price
    hits += 1
  }
}
won = hits >= 5`

func budget(r *rand.Rand) bool {
	var dice [7]int
	rollSorted(r, dice[:], 6)
	luck := 3
	hits := 0
	for _, die := range dice {
		if price := max(5-die, 0); price <= luck {
			luck -= price
			hits++
		}
	}
	return hits >= 5
}

const pushRule = `
dice = 6d6
if none(dice == 6) {
  dice = [keep(dice == 1), (count(dice > 1))d6]
}
won = count(dice == 6) > count(dice == 1)`

func push(r *rand.Rand) bool {
	var dice [6]int
	for i := range dice {
		dice[i] = d(r, 6)
	}
	if !slices.Contains(dice[:], 6) {
		for i, die := range dice {
			if die > 1 {
				dice[i] = d(r, 6)
			}
		}
	}
	sixes, ones := 0, 0
	for _, die := range dice {
		switch die {
		case 6:
			sixes++
		case 1:
			ones++
		}
	}
	return sixes > ones
}

const countdownRule = `
candles = 6
scenes = 0
while candles > 0 {
  candles -= count((candles)d6 == 1)
  scenes += 1
}
won = scenes >= 12`

func countdown(r *rand.Rand) bool {
	candles := 6
	scenes := 0
	for candles > 0 {
		for range candles {
			if d(r, 6) == 1 {
				candles--
			}
		}
		scenes++
	}
	return scenes >= 12
}

const countsRule = `
black = 5d10
red = 2d10
tens = count([black, red] == 10)
hits = count([black, red] >= 6) + tens // 2 * 2
won = hits >= 4 && none(red == 10)`

func counts(r *rand.Rand) bool {
	hits, tens := 0, 0
	redTen := false
	for i := range 7 {
		die := d(r, 10)
		if die >= 6 {
			hits++
		}
		if die == 10 {
			tens++
			redTen = redTen || i >= 5
		}
	}
	return hits+tens/2*2 >= 4 && !redTen
}

const armiesRule = `
ours = 30d10
theirs = 30d10
won = wins(ours, theirs) > wins(theirs, ours) + 3`

func armies(r *rand.Rand) bool {
	var ours, theirs [30]int
	rollSorted(r, ours[:], 10)
	rollSorted(r, theirs[:], 10)
	lead := 0
	for i := range ours {
		if ours[i] > theirs[i] {
			lead++
		} else if theirs[i] > ours[i] {
			lead--
		}
	}
	return lead > 3
}

const crowdRule = `
months = sets(80d12)
won = months[1] - months[3] >= 3`

func crowd(r *rand.Rand) bool {
	var months [12]int
	for range 80 {
		months[r.IntN(12)]++
	}
	slices.Sort(months[:])
	return months[11]-months[9] >= 3
}

const percentilesRule = `
dice = 12d100
won = max(dice) - min(dice) >= 80 && max(sets(dice)) == 1 && dice[6] > 40`

func percentiles(r *rand.Rand) bool {
	var dice [12]int
	rollSorted(r, dice[:], 100)
	for i := range 11 {
		if dice[i] == dice[i+1] {
			return false
		}
	}
	return dice[0]-dice[11] >= 80 && dice[5] > 40
}

const yahtzeeRule = `
dice = 5d6
for try in 1..2 {
  most = 0
  best = 0
  for face in 1..6 {
    if count(dice == face) >= most {
      most = count(dice == face)
      best = face
    }
  }
  dice = [keep(dice == best), (5 - most)d6]
}
won = max(sets(dice)) == 5`

func yahtzee(r *rand.Rand) bool {
	most, best := 0, 0
	for range 3 {
		var showing [7]int
		showing[best] = most
		for range 5 - most {
			showing[d(r, 6)]++
		}
		for face, n := range showing {
			if n >= most {
				most = n
				best = face
			}
		}
	}
	return most == 5
}
