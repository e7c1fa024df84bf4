package mechanics

import (
	"math"
	"math/rand/v2"
)

const interestRule = `
gold = 10 * d100
for year in 1..4 {
  gold = round(gold * (1 + (d20 - 8) / 50)) - d6 ** 2
}
won = gold % 7 + gold / 100 > 8`

func interest(r *rand.Rand) bool {
	gold := 10 * d(r, 100)
	for range 4 {
		grown := math.Round(float64(gold) * (1 + float64(d(r, 20)-8)/50))
		tax := d(r, 6)
		gold = int(grown) - tax*tax
	}
	return float64(gold%7)+float64(gold)/100 > 8
}

const thousandsRule = `
a = d1000
b = d1000
c = d1000
won = (a * b + c) % 1000 < abs(a - b) + c // 10`

func thousands(r *rand.Rand) bool {
	a, b, c := d(r, 1000), d(r, 1000), d(r, 1000)
	return (a*b+c)%1000 < max(a-b, b-a)+c/10
}

const rolledDiceRule = `
dice = (2d6)d(2 * d10)
won = sum(dice) >= 4 * max(dice)`

func rolledDice(r *rand.Rand) bool {
	count := d(r, 6) + d(r, 6)
	sides := 2 * d(r, 10)
	sum, highest := 0, 0
	for range count {
		die := d(r, sides)
		sum += die
		highest = max(highest, die)
	}
	return sum >= 4*highest
}
