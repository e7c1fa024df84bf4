package lang

import (
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model/lang/internal/syntax"
)

// A deal leaves its pile as it was, so a second deal from it has the first one's cards back in. Few mean that.
// This file finds such a deal by the text alone. Each function takes the piles that have been dealt from
// since they were last set, and returns them as they are after it.

func checkPiles(dealt []string, statements []syntax.Node) []string {
	for _, statement := range statements {
		switch n := statement.(type) {
		case *syntax.Assign:
			word, _ := dotted(n.Target)
			dealt = withoutPile(checkDeals(dealt, n.Value), word)
		case *syntax.If:
			dealt = checkDeals(dealt, n.Test)
			dealt = union(checkPiles(dealt, n.Then), checkPiles(dealt, n.Else))
		case *syntax.While:
			dealt = checkLoop(dealt, func(dealt []string) []string {
				return checkPiles(checkDeals(dealt, n.Test), n.Body)
			})
		case *syntax.For:
			dealt = checkLoop(checkDeals(dealt, n.Over), func(dealt []string) []string {
				return checkPiles(withoutPile(dealt, n.Word), n.Body)
			})
		}
	}
	return dealt
}

// checkLoop checks a first round, and a second if that would start with other piles dealt from.
func checkLoop(dealt []string, round func([]string) []string) []string {
	after := union(dealt, round(dealt))
	if len(after) > len(dealt) {
		round(after)
	}
	return after
}

func checkDeals(dealt []string, expression syntax.Node) []string {
	syntax.Inspect(func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Conditional:
			dealt = checkDeals(dealt, n.Test)
			dealt = union(checkDeals(dealt, n.Yes), checkDeals(dealt, n.No))
			return false
		case *syntax.Call:
			dealt = checkDeal(dealt, n)
		}
		return true
	}, expression)
	return dealt
}

func checkDeal(dealt []string, call *syntax.Call) []string {
	if call.Function != "deal" {
		return dealt
	}
	pile, _ := dotted(call.Arguments[1])
	if pile == "" {
		return dealt
	}
	if slices.Contains(dealt, pile) {
		syntax.Fail(call.Pos, "%[1]s still holds the cards of an earlier deal; take them out with "+
			"%[1]s = without(%[1]s, cards), or to shuffle them back in, set %[1]s again", pile)
	}
	return union(dealt, []string{pile})
}

// withoutPile forgets a name that is set afresh, and the piles of a member that it stood for.
func withoutPile(dealt []string, word string) []string {
	isSet := func(pile string) bool { return pile == word || strings.HasPrefix(pile, word+".") }
	return slices.DeleteFunc(slices.Clone(dealt), isSet)
}

func union(a, b []string) []string {
	all := slices.Concat(a, b)
	slices.Sort(all)
	return slices.Compact(all)
}
