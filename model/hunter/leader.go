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

// helpingRole is the one role of helpers in Teamwork, and in a Tactic that has none of its own.
const helpingRole = "helping"

var roleWords = []string{"primary|primary_actor|leader|lead", "none|out|absent"}

// role returns the member's role in its usual spelling. own is a Tactic's
// roles, which keep their meaning even if one is called "lead".
func (m *Member) role(own roleList) string {
	folded := model.Fold(m.Role)
	if own.find(folded) >= 0 {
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

// checkRoles refuses a misspelling of a role that every action knows, and records who stays out.
func checkRoles(t *model.Table, group []Member, own roleList) {
	for i := range group {
		m := &group[i]
		role := m.role(own)
		if role == Out {
			t.Use(m.Path("role"))
			t.SitOut(m.Entry())
			continue
		}
		if role == "" || role == Primary || own.find(role) >= 0 {
			continue
		}
		if word, misspelt := misspeltRole(role); misspelt {
			t.Invalid(m.Path("role"), "there is no role %q; did you mean %q?", m.Role, word)
		}
		t.Idle("only a Tactic has such roles", m.Path("role"))
	}
}

// findParticipants returns the places in the group of all who do not stay out, the primary actor's first.
func findParticipants(t *model.Table, group []Member, own roleList) []int {
	checkRoles(t, group, own)
	lead := findPrimary(t, group, own)
	places := []int{lead}
	for i := range group {
		switch m := &group[i]; {
		case m.role(own) == Out:
			if m.Rolled != "" {
				t.Idle(m.Name+" stays out", m.Path("rolled"))
			}
		case m.startsDown():
			m.sitOutDown(t)
		case i != lead:
			places = append(places, i)
		}
	}
	return places
}

// sitOutDown records that a member takes no part for their wounds.
func (m *Member) sitOutDown(t *model.Table) {
	t.Show(m.Name, "is out: %s", m.whyDown())
	t.SitOut(m.Entry())
	t.SitOut(m.Path("role"))
	if m.Rolled != "" {
		t.Forbid(m.Path("rolled"), "%s is out, and so has no roll on the table: %s", m.Name, m.whyDown())
	}
}

// findPrimary returns the place of the primary actor in the group: the one who is named, or else
// the first who takes part.
func findPrimary(t *model.Table, group []Member, own roleList) int {
	named := namedPrimaries(t, group, own)
	if len(named) == 0 {
		first := firstToLead(group, own)
		switch {
		case first >= 0:
		case slices.ContainsFunc(group, func(m Member) bool { return m.role(own) != Out }):
			t.Forbid("group", "all who would take part are out, with every Health box filled, so nobody can roll")
		default:
			t.Forbid("group", "everyone stays out, so there is nobody to roll")
		}
		return max(first, 0)
	}
	lead := &group[named[0]]
	t.Use(lead.Path("role"))
	if lead.startsDown() {
		t.Forbid(lead.Path("damage"), "%s is out, and cannot lead: %s", lead.Name, lead.whyDown())
	}
	for _, i := range named[1:] {
		t.Forbid(group[i].Path("role"), "there is one primary actor, and %s is that already", lead.Name)
	}
	return named[0]
}

// firstToLead returns the place of the first who takes part, or −1. If wounds keep the
// first listed out, those with a helper's role or roll keep to helping while anyone else can lead.
func firstToLead(group []Member, own roleList) int {
	listed := slices.IndexFunc(group, func(m Member) bool { return m.role(own) != Out })
	if listed < 0 || !group[listed].startsDown() {
		return listed
	}
	isFree := func(m Member) bool { return m.Role == "" && m.Rolled == "" && !m.startsDown() }
	if free := slices.IndexFunc(group, isFree); free >= 0 {
		return free
	}
	return slices.IndexFunc(group, func(m Member) bool { return m.role(own) != Out && !m.startsDown() })
}

// namedPrimaries lists the members whose role is primary. Any whom a step names take the place of the scenario's.
func namedPrimaries(t *model.Table, group []Member, own roleList) []int {
	var named, byStep []int
	for i := range group {
		m := &group[i]
		if m.role(own) != Primary {
			continue
		}
		named = append(named, i)
		t.Idle("the step names its own primary", m.Path("role"))
		if m.StepGives("role") {
			byStep = append(byStep, i)
		}
	}
	if len(byStep) > 0 {
		return byStep
	}
	return named
}
