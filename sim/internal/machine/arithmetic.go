package machine

import "github.com/teamodds/teamodds/sim/stats"

// These are the commonest of sim's operators. Each is small enough for the
// compiler to write into a loop over many trials, and takes no branch on the dice.

// Plus is absent if either number is, or if no int holds the sum.
func Plus(x, y int) int {
	sum := x + y
	if x == stats.Absent || y == stats.Absent || (sum^x)&(sum^y) < 0 {
		return stats.Absent
	}
	return sum
}

// Minus is like [Plus]. The negative of an absent number is absent.
func Minus(x, y int) int { return Plus(x, -y) }

// Min is absent if either number is, since no number is lower than that.
func Min(x, y int) int { return min(x, y) }

// Max is absent if either number is.
func Max(x, y int) int {
	// Less one, the lowest number wraps round to the highest.
	return max(x-1, y-1) + 1
}

// Equal is 1 or 0, and 0 if either number is absent.
func Equal(x, y int) int { return Bit(x == y) & Bit(x != stats.Absent) }

// Less is like [Equal].
func Less(x, y int) int { return Bit(x < y) & Bit(x != stats.Absent) }

// LessOrEqual is like [Equal].
func LessOrEqual(x, y int) int { return Bit(x <= y) & Bit(x != stats.Absent) }

// And is 1 if both are a yes, and otherwise 0.
func And(x, y int) int { return Yes(x) & Yes(y) }

// Or is 1 if either is a yes, and otherwise 0.
func Or(x, y int) int { return Yes(x) | Yes(y) }

// Yes is 0 for 0 and for an absent number, which has only its sign bit, and otherwise 1.
func Yes(x int) int { return Bit(x<<1 != 0) }

// Bit is 1 for true and 0 for false.
func Bit(yes bool) int {
	if yes {
		return 1
	}
	return 0
}
