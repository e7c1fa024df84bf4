package hunter

import (
	"slices"

	"github.com/teamodds/teamodds/model"
)

// The roles that every action knows.
const (
	Primary = "primary"
	Out     = "none"
)

var roleWords = []string{"primary|primary_actor|leader|lead", "none|out|absent"}

// role returns the member's role in its usual spelling. own is a Tactic's
// roles, which keep their meaning even if one is called "lead".
func (m *Member) role(own []Role) string {
	folded := model.Fold(m.Role)
	if findRole(own, folded) >= 0 {
		return folded
	}
	role, _ := model.Spell(folded, roleWords)
	return role
}

// misspeltRole returns the word for leading or staying out that a role is a slip for.
func misspeltRole(role string) (string, bool) {
	if word, slip := model.Nearest(role, []string{Primary, "primary_actor"}); slip {
		return word, true
	}
	if role == "" {
		return "", false
	}
	// These are short, so only one wrong letter counts: a healer is no leader, nor a scout out.
	for _, word := range []string{"leader", "lead", "absent", Out, "out"} {
		if role[0] == word[0] && model.EditDistance(role, word) == 1 {
			return word, true
		}
	}
	return "", false
}

// checkRoles refuses a slip for a role that every action knows, and records who stays out.
func checkRoles(t *model.Table, group []Member, own []Role) {
	for i := range group {
		m := &group[i]
		switch role := m.role(own); {
		case role == Out:
			t.Use(m.Path("role"))
			t.SitOut(m.Entry())
		case role == "" || role == Primary || findRole(own, role) >= 0:
		default:
			if word, slip := misspeltRole(role); slip {
				t.Invalid(m.Path("role"), "there is no role %q; did you mean %q?", m.Role, word)
			}
			t.Idle("only a Tactic has such roles", m.Path("role"))
		}
	}
}

// findPrimary returns the place of the primary actor in the group. One whom a
// step names takes the place of the scenario's.
func findPrimary(t *model.Table, group []Member, own []Role) int {
	checkRoles(t, group, own)
	var named, byStep []int
	for i := range group {
		if m := &group[i]; m.role(own) == Primary {
			named = append(named, i)
			t.Idle("the step names its own primary", m.Path("role"))
			if m.StepGives("role") {
				byStep = append(byStep, i)
			}
		}
	}
	if len(byStep) > 0 {
		named = byStep
	}
	if len(named) == 0 {
		first := slices.IndexFunc(group, func(m Member) bool { return m.role(own) != Out })
		if first < 0 {
			t.Forbid("group", "everyone stays out, so there is nobody to roll")
		}
		return max(first, 0)
	}
	lead := &group[named[0]]
	t.Use(lead.Path("role"))
	for _, i := range named[1:] {
		t.Forbid(group[i].Path("role"), "there is one primary actor, and %s is that already", lead.Name)
	}
	return named[0]
}
