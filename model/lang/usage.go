package lang

import (
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/lang/internal/syntax"
)

// A usage lists where a program sets and reads names. A member's name starts with a dot.
// It goes by the text alone, so it finds a slip even in a branch that these inputs never take.
type usage struct {
	set, read []mention
	// updated holds the names on the left of += and -=, and bound those of loops and lets.
	updated []mention
	bound   []string
	calls   []*syntax.Call
}

type mention struct {
	word string
	at   syntax.Pos
}

func usageOf(program []syntax.Node) *usage {
	u := &usage{}
	syntax.Inspect(u.visit, program...)
	return u
}

func (u *usage) visit(node syntax.Node) bool {
	switch n := node.(type) {
	case *syntax.Assign:
		set := mention{at: n.Pos}
		if field, ok := n.Target.(*syntax.Field); ok {
			set.word = "." + field.Word
			syntax.Inspect(u.visit, field.Of)
		} else {
			set.word, _ = dotted(n.Target)
		}
		if n.Op == "" {
			u.set = append(u.set, set)
		} else {
			u.updated = append(u.updated, set)
		}
		syntax.Inspect(u.visit, n.Value)
		return false
	case *syntax.Name:
		u.read = append(u.read, mention{n.Word, n.Pos})
	case *syntax.Field:
		u.read = append(u.read, mention{"." + n.Word, n.Pos})
	case *syntax.For:
		u.bound = append(u.bound, n.Word)
	case *syntax.Let:
		u.bound = append(u.bound, n.Word)
	case *syntax.Call:
		u.calls = append(u.calls, n)
	}
	return true
}

func (u *usage) reads(word string) bool {
	return slices.ContainsFunc(u.read, func(m mention) bool { return m.word == word })
}

// checkNames finds the names that are read and never set, or set and never read.
func (d *Definition) checkNames(t *model.Table, program []syntax.Node) {
	u := usageOf(program)
	for _, call := range u.calls {
		checkCall(call)
	}
	checkPiles(nil, program)
	syntax.Inspect(checkText, program...)
	known := slices.Concat(groupWords, []string{"modifier"}, u.bound)
	for _, in := range d.Inputs {
		known = append(known, model.Fold(in.Name))
	}
	for _, in := range d.Member {
		known = append(known, "."+model.Fold(in.Name))
	}
	for _, m := range u.set {
		if slices.Contains(groupWords, m.word) {
			syntax.Fail(m.at, "%s is always there, and cannot be set; choose another name", m.word)
		}
		known = append(known, m.word)
	}
	for _, m := range slices.Concat(u.read, u.updated) {
		if !slices.Contains(known, m.word) {
			failUnknown(m, known)
		}
	}
	for _, r := range d.Results {
		if word := model.Fold(r.Name); !slices.Contains(known, word) {
			t.Invalid(d.path("results", r.Name), "the rule never sets %s%s", word,
				model.Suggest(word, alike(word, known)))
			return
		}
	}
	for _, m := range slices.Concat(u.set, u.updated) {
		isResult := slices.ContainsFunc(d.Results, func(r Result) bool { return model.Fold(r.Name) == m.word })
		if !isResult && !u.reads(m.word) {
			syntax.Fail(m.at, "%s is set and never read; use it, list it under results, or take it out",
				strings.TrimPrefix(m.word, "."))
		}
	}
}

// alike lists the known names that are members' if this one is, and otherwise those that are not.
func alike(word string, known []string) []string {
	var words []string
	for _, other := range known {
		bare, isMembers := strings.CutPrefix(other, ".")
		if isMembers == strings.HasPrefix(word, ".") && !slices.Contains(words, bare) {
			words = append(words, bare)
		}
	}
	return words
}

func failUnknown(m mention, known []string) {
	word, isMembers := strings.CutPrefix(m.word, ".")
	suggestion := model.Suggest(word, alike(m.word, known))
	switch {
	case isMembers && slices.Contains(memberWords, word):
		syntax.Fail(m.at, "a rule cannot read a member's %s; write m == leader, or declare an input under member", word)
	case isMembers:
		syntax.Fail(m.at, "members have no %s, since it is never set or declared under member%s", word, suggestion)
	case slices.Contains(known, "."+word):
		syntax.Fail(m.at, "%[1]s is each member's; write leader.%[1]s, group.%[1]s, or m.%[1]s in a for loop", word)
	}
	syntax.Fail(m.at, "%s is read before it is set, and is no input%s", word, suggestion)
}
