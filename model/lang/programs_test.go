package lang_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/sim"
)

// This file draws small programs. Each piece is drawn as its text and as a Go function
// that plays it die by die, so the two share nothing with the parser or the compiler.

// A world is one play of a program.
type world struct {
	numbers map[string]int
	pools   map[string][]int
	// roll returns a number from 0 to sides − 1.
	roll func(sides int) int
}

type piece[T any] struct {
	text string
	play func(*world) T
}

type (
	numberPiece    = piece[int]
	truthPiece     = piece[bool]
	poolPiece      = piece[[]int]
	statementPiece = piece[struct{}]
)

type author struct {
	*rand.Rand
	// numbers lists the names that can be read, and settable those that can be set.
	numbers, settable []string
	loops             int
	// inGroup is set within a loop over the members, which are not looped over again.
	inGroup bool
}

func oneOf[T any](a *author, options ...T) T { return options[a.IntN(len(options))] }

func sorted(pool []int) []int {
	highestFirst := slices.Sorted(slices.Values(pool))
	slices.Reverse(highestFirst)
	return highestFirst
}

func firstOf(pool []int, n int) []int { return pool[:min(max(n, 0), len(pool))] }

func itemOf(pool []int, place int) int {
	if place < 1 || place > len(pool) {
		return 0
	}
	return pool[place-1]
}

func passing(pool []int, test func(int) bool) []int {
	return slices.DeleteFunc(slices.Clone(pool), func(die int) bool { return !test(die) })
}

var comparisons = map[string]func(x, y int) bool{
	"<": func(x, y int) bool { return x < y }, "<=": func(x, y int) bool { return x <= y },
	">": func(x, y int) bool { return x > y }, ">=": func(x, y int) bool { return x >= y },
	"==": func(x, y int) bool { return x == y }, "!=": func(x, y int) bool { return x != y },
}

func (a *author) comparison() (string, func(x, y int) bool) {
	op := oneOf(a, "<", "<=", ">", ">=", "==", "!=")
	return op, comparisons[op]
}

func (a *author) number(depth int) numberPiece {
	switch choice := a.IntN(12); {
	case depth == 0 && choice < 4:
		n := a.IntN(5) - 1
		return numberPiece{fmt.Sprintf("(%d)", n), func(*world) int { return n }}
	case depth == 0 || choice == 0:
		name := oneOf(a, a.numbers...)
		return numberPiece{name, func(w *world) int { return w.numbers[name] }}
	case choice < 4:
		return a.arithmetic(depth - 1)
	case choice == 4:
		test, yes, no := a.truth(depth-1), a.number(depth-1), a.number(depth-1)
		return numberPiece{fmt.Sprintf("(%s ? %s : %s)", test.text, yes.text, no.text), func(w *world) int {
			if test.play(w) {
				return yes.play(w)
			}
			return no.play(w)
		}}
	case choice == 5:
		return numberPiece{"(d3 + 0)", func(w *world) int { return 1 + w.roll(3) }}
	}
	return a.question(depth - 1)
}

func (a *author) arithmetic(depth int) numberPiece {
	x, y := a.number(depth), a.number(depth)
	type form struct {
		pattern string
		apply   func(x, y int) int
	}
	f := oneOf(a,
		form{"(%s + %s)", func(x, y int) int { return x + y }},
		form{"(%s - %s)", func(x, y int) int { return x - y }},
		form{"(%s * %s)", func(x, y int) int { return x * y }},
		form{"min(%s, %s)", func(x, y int) int { return min(x, y) }},
		form{"max(%s, %s)", func(x, y int) int { return max(x, y) }},
		form{"((%s + %s) // 2)", func(x, y int) int { return (x + y) >> 1 }},
		form{"(abs(%s) + %s %% 3)", func(x, y int) int { return max(x, -x) + y%3 }},
	)
	return numberPiece{fmt.Sprintf(f.pattern, x.text, y.text), func(w *world) int {
		return f.apply(x.play(w), y.play(w))
	}}
}

func (a *author) question(depth int) numberPiece {
	p := a.pool(depth)
	simple := func(pattern string, f func([]int) int) numberPiece {
		return numberPiece{fmt.Sprintf(pattern, p.text), func(w *world) int { return f(sorted(p.play(w))) }}
	}
	switch a.IntN(8) {
	case 0:
		return simple("sum(%s)", sumOf)
	case 1:
		return simple("max(%s)", func(pool []int) int { return itemOf(pool, 1) })
	case 2:
		return simple("min(%s)", func(pool []int) int { return itemOf(pool, len(pool)) })
	case 3:
		return simple("size(%s)", func(pool []int) int { return len(pool) })
	case 4:
		return simple("straight(%s)", longestRun)
	case 5:
		place := a.number(0)
		return numberPiece{fmt.Sprintf("highest(%s, 99)[0 + %s]", p.text, place.text), func(w *world) int {
			return itemOf(sorted(p.play(w)), place.play(w))
		}}
	case 6:
		other := a.pool(depth)
		return numberPiece{fmt.Sprintf("wins(%s, %s)", p.text, other.text), func(w *world) int {
			ours, theirs := sorted(p.play(w)), sorted(other.play(w))
			wins := 0
			for i := range min(len(ours), len(theirs)) {
				wins += sim.Bit(ours[i] > theirs[i])
			}
			return wins
		}}
	}
	test := a.tested(p, depth)
	return numberPiece{"count(" + test.text + ")", func(w *world) int { return len(test.play(w)) }}
}

func longestRun(pool []int) int {
	longest := 0
	for _, start := range pool {
		for length := 1; slices.Contains(pool, start+length-1); length++ {
			longest = max(longest, length)
		}
	}
	return longest
}

// tested returns the arguments of count or keep, and plays to the dice that pass.
func (a *author) tested(p poolPiece, depth int) poolPiece {
	op, compare := a.comparison()
	edge := a.number(depth)
	if a.IntN(3) == 0 {
		// In the long form, any dice in the test are rolled for each item.
		return poolPiece{fmt.Sprintf("%s, # %s %s", p.text, op, edge.text), func(w *world) []int {
			return passing(p.play(w), func(die int) bool { return compare(die, edge.play(w)) })
		}}
	}
	return poolPiece{fmt.Sprintf("[%s] %s 0 + %s", p.text, op, edge.text), func(w *world) []int {
		pool, y := p.play(w), edge.play(w)
		return passing(pool, func(die int) bool { return compare(die, y) })
	}}
}

func (a *author) truth(depth int) truthPiece {
	if depth == 0 || a.IntN(3) > 0 {
		op, compare := a.comparison()
		x, y := a.number(depth), a.number(0)
		return truthPiece{fmt.Sprintf("(%s %s %s)", x.text, op, y.text), func(w *world) bool {
			return compare(x.play(w), y.play(w))
		}}
	}
	x, y := a.truth(depth-1), a.truth(depth)
	if a.IntN(2) == 0 {
		return truthPiece{"(" + x.text + " && " + y.text + ")", func(w *world) bool { return x.play(w) && y.play(w) }}
	}
	return truthPiece{"(!" + x.text + " || " + y.text + ")", func(w *world) bool { return !x.play(w) || y.play(w) }}
}

func (a *author) dice() poolPiece {
	count := a.number(0)
	faces := oneOf(a, []int{1, 2}, []int{1, 2, 3}, []int{-1, 2, 2})
	die := fmt.Sprint("d", len(faces))
	if faces[0] < 0 {
		die = "d[-1, 2, 2]"
	}
	if a.IntN(2) == 0 {
		count = numberPiece{"2", func(*world) int { return 2 }}
	}
	if a.IntN(6) == 0 {
		return poolPiece{fmt.Sprintf("deal(min(%s, 2), [1, 1, 2, 4])", count.text), func(w *world) []int {
			deck := []int{1, 1, 2, 4}
			var hand []int
			for range min(count.play(w), 2) {
				i := w.roll(len(deck))
				hand = append(hand, deck[i])
				deck = slices.Delete(deck, i, i+1)
			}
			return hand
		}}
	}
	return poolPiece{fmt.Sprintf("(min(%s, 3))%s", count.text, die), func(w *world) []int {
		var pool []int
		for range min(count.play(w), 3) {
			pool = append(pool, faces[w.roll(len(faces))])
		}
		return pool
	}}
}

func (a *author) pool(depth int) poolPiece {
	choice := a.IntN(11)
	if depth == 0 && choice < 3 || choice == 0 {
		return a.dice()
	}
	if depth == 0 || choice < 3 {
		name := oneOf(a, "p", "q")
		return poolPiece{name, func(w *world) []int { return w.pools[name] }}
	}
	p, n := a.pool(depth-1), a.number(0)
	with := func(pattern string, f func(pool []int, n int) []int) poolPiece {
		return poolPiece{fmt.Sprintf(pattern, p.text, n.text), func(w *world) []int {
			return f(sorted(p.play(w)), n.play(w))
		}}
	}
	switch choice {
	case 3:
		return with("highest(%s, %s)", firstOf)
	case 4:
		return with("lowest(%s, %s)", func(pool []int, n int) []int {
			return firstOf(slices.Sorted(slices.Values(pool)), n)
		})
	case 5:
		return with("[%s, %s]", func(pool []int, n int) []int { return append(pool, n) })
	case 6:
		return with("map(%s, abs(# - %s))", func(pool []int, n int) []int {
			for i, die := range pool {
				pool[i] = max(die-n, n-die)
			}
			return pool
		})
	case 7:
		return poolPiece{"sets(" + p.text + ")", func(w *world) []int { return setsOf(p.play(w)) }}
	case 8:
		test := a.tested(p, depth-1)
		return poolPiece{"keep(" + test.text + ")", test.play}
	}
	other := a.pool(depth - 1)
	if choice == 9 {
		return poolPiece{fmt.Sprintf("[%s, %s]", p.text, other.text), func(w *world) []int {
			return slices.Concat(p.play(w), other.play(w))
		}}
	}
	return poolPiece{fmt.Sprintf("without(%s, %s)", p.text, other.text), func(w *world) []int {
		left := slices.Clone(p.play(w))
		for _, die := range other.play(w) {
			if i := slices.Index(left, die); i >= 0 {
				left = slices.Delete(left, i, i+1)
			}
		}
		return left
	}}
}

func setsOf(pool []int) []int {
	var sizes []int
	for _, face := range slices.Compact(sorted(pool)) {
		sizes = append(sizes, len(passing(pool, func(die int) bool { return die == face })))
	}
	return sizes
}

func statement(text string, play func(*world)) statementPiece {
	return statementPiece{text, func(w *world) struct{} {
		play(w)
		return struct{}{}
	}}
}

func (a *author) block(depth int) statementPiece {
	var lines []string
	var all []statementPiece
	for range 1 + a.IntN(3) {
		all = append(all, a.statement(depth))
		lines = append(lines, all[len(all)-1].text)
	}
	return statement(strings.Join(lines, "\n"), func(w *world) {
		for _, s := range all {
			s.play(w)
		}
	})
}

func (a *author) statement(depth int) statementPiece {
	name := oneOf(a, a.settable...)
	switch choice := a.IntN(9); {
	case choice == 0:
		x := a.number(2)
		return statement(name+" = "+x.text, func(w *world) { w.numbers[name] = x.play(w) })
	case choice == 1 || depth == 0 && choice > 5:
		x := a.number(1)
		return statement(name+" -= "+x.text, func(w *world) { w.numbers[name] -= x.play(w) })
	case choice == 2 || depth == 0:
		name := oneOf(a, "p", "q")
		p := a.pool(1)
		return statement(name+" = "+p.text, func(w *world) { w.pools[name] = p.play(w) })
	case choice < 5:
		test, yes, no := a.truth(1), a.block(depth-1), a.block(depth-1)
		return statement(fmt.Sprintf("if %s {\n%s\n} else {\n%s\n}", test.text, yes.text, no.text), func(w *world) {
			if test.play(w) {
				yes.play(w)
			} else {
				no.play(w)
			}
		})
	}
	return a.loop(depth - 1)
}

func (a *author) loop(depth int) statementPiece {
	a.loops++
	own := fmt.Sprint("i", a.loops)
	test, end, over := a.truth(1), a.number(0), a.pool(0)
	inner := *a
	choice := a.IntN(4)
	if choice == 0 && a.inGroup {
		choice = 3
	}
	if choice == 0 {
		inner.inGroup = true
		inner.settable = append(slices.Clip(a.settable), own+".hp")
		own += ".hp"
	}
	inner.numbers = append(slices.Clip(a.numbers), own)
	body := inner.block(depth)
	a.loops = inner.loops
	each := func(w *world, values []int) {
		for _, value := range values {
			w.numbers[own] = value
			body.play(w)
		}
	}
	switch choice {
	case 0:
		return statement(fmt.Sprintf("for %s in group {\n%s\n}", strings.TrimSuffix(own, ".hp"), body.text),
			func(w *world) { playMembers(w, own, body) })
	case 1:
		return statement(fmt.Sprintf("for %s in 1..min(%s, 2) {\n%s\n}", own, end.text, body.text),
			func(w *world) { each(w, firstOf([]int{1, 2}, end.play(w))) })
	case 2:
		return statement(fmt.Sprintf("for %s in highest(%s, 2) {\n%s\n}", own, over.text, body.text),
			func(w *world) { each(w, firstOf(sorted(over.play(w)), 2)) })
	}
	text := fmt.Sprintf("%[1]s = 0\nwhile %[1]s < 2 && %s {\n%[1]s += 1\n%[3]s\n}", own, test.text, body.text)
	return statement(text, func(w *world) {
		for w.numbers[own] = 0; w.numbers[own] < 2 && test.play(w); {
			w.numbers[own]++
			body.play(w)
		}
	})
}

func playMembers(w *world, own string, body statementPiece) {
	for _, member := range []string{"a.hp", "b.hp"} {
		w.numbers[own] = w.numbers[member]
		body.play(w)
		w.numbers[member] = w.numbers[own]
	}
}
