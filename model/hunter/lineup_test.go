package hunter

import (
	"slices"
	"testing"

	"github.com/teamodds/teamodds/model"
)

func plainHunter(name string, traits Traits) Member {
	return Member{
		Person:    model.Person{Name: name},
		Character: Character{Traits: traits, Again: "10", Effort: NoEffort, Hunter: new(true)},
	}
}

func cellOf(limit int, group ...Member) Cell {
	return Cell{Group: group, Rules: Rules{
		SuccessOn: 8, MaxParticipants: limit, DicePerSuccess: new(1), DramaticFailurePenalty: new(4),
	}}
}

// shortlisted returns a line-up that must be on the shortlist for the top few.
func shortlisted(t *testing.T, action model.Searcher, top int, label string) model.Choice {
	t.Helper()
	list, err := action.Shortlist(t.Context(), model.Search{Goal: "success", Top: top, Most: 1000})
	if err != nil {
		t.Fatal(err)
	}
	i := slices.IndexFunc(list.Choices, func(c model.Choice) bool { return c.Label == label })
	if i < 0 {
		t.Fatalf("%q is not among %v", label, list.Choices)
	}
	return list.Choices[i]
}

func TestAWeakHelperWhoMeetsTheRequirementIsShortlisted(t *testing.T) {
	// The leader has 8 dice with the Scholar and 6 without.
	shortlisted(t, &Tactic{
		Cell: cellOf(2,
			plainHunter("Lead", Traits{"wits": 8}),
			plainHunter("Strong", Traits{"wits": 3}),
			plainHunter("Scholar", Traits{"wits": 2, "occult": 2})),
		Tactic: Definition{Primary: Formula{"wits"}, SomeoneRequires: Requirements{"occult": 2}},
	}, 1, "Lead leads; helping: Scholar; out: Strong")
}

func TestARoleWithNoDiceDoesNotStandInForOneWithDice(t *testing.T) {
	wits := Formula{"wits"}
	shortlisted(t, &Tactic{
		Cell: cellOf(2, plainHunter("A", Traits{"wits": 5}), plainHunter("B", Traits{"wits": 3})),
		Tactic: Definition{Primary: wits, Roles: []Role{
			{Name: "lookout", Roll: wits, Max: new(1), NoDice: true},
			{Name: "assist", Roll: wits, Max: new(1)},
		}},
	}, 1, "A leads; assist: B")
}

func TestALineUpIsRankedByTheSkillThatItRolls(t *testing.T) {
	teamwork := &Teamwork{Task{
		Cell: cellOf(3,
			plainHunter("A", Traits{"wits": 2, "brawl": 2, "weaponry": 2}),
			plainHunter("B", Traits{"wits": 2, "weaponry": 2}),
			plainHunter("C", Traits{"wits": 2, "brawl": 5})),
		Roll: Formula{"wits + brawl or weaponry"},
	}}
	// Each roll is no rote, 10-again, and a pool + 100. A and B roll Weaponry, but with C all roll Brawl.
	for label, want := range map[string][]byte{
		"A leads; helping: B; out: C": {0, 1, 104, 0, 1, 104},
		"A leads; helping: B, C":      {0, 1, 104, 0, 1, 101, 0, 1, 107},
	} {
		if got := shortlisted(t, teamwork, 100, label).Rank.Strengths; !slices.Equal(got, want) {
			t.Errorf("%s has the strengths %v, want %v", label, got, want)
		}
	}
}

func TestALeaderWithMoreRollsIsShortlistedBesideOneWithMoreDice(t *testing.T) {
	lucky := plainHunter("Lucky", Traits{"wits": 2})
	lucky.Modifier = 5
	teamwork := &Teamwork{Task{
		Cell:     cellOf(1, lucky, plainHunter("Patient", Traits{"wits": 6})),
		Roll:     Formula{"wits"},
		Extended: &Extended{Target: 10},
	}}
	shortlisted(t, teamwork, 1, "Lucky leads; out: Patient")
	shortlisted(t, teamwork, 1, "Patient leads; out: Lucky")
}

func TestReach(t *testing.T) {
	// Of four helpers, each role must leave one for the other.
	tactic := &Tactic{Cell: cellOf(5), Tactic: Definition{Name: "T", Roles: []Role{
		{Name: "watch", Min: 1, Max: new(5)},
		{Name: "herd", Min: 1, Max: new(3)},
	}}}
	notes := tactic.rolesOutOfReach()
	want := []string{"The limit of 5 leaves T too few helpers to fill watch (3 of its 5 places)."}
	if !slices.Equal(notes, want) {
		t.Errorf("got %q, want %q", notes, want)
	}
}

func TestLineUpsAreCountedAsIfTheyWereListed(t *testing.T) {
	var group []Member
	for i, dots := range []int{3, 2, 3, 5, 1, 3, 2, 4} { // some are just alike
		group = append(group, plainHunter(string(rune('A'+i)), Traits{"wits": dots, "resolve": 2, "composure": 2}))
	}
	wits := Formula{"wits"}
	tactic := &Tactic{Cell: cellOf(4, group...), Tactic: Definition{Primary: wits, Roles: []Role{
		{Name: "watch", Roll: wits, Min: 1, Max: new(3)},
		{Name: "herd", Roll: wits, Max: new(2)},
	}}}
	for _, points := range []*int{nil, new(2)} {
		// With a goal that more dice may hurt, every line-up is listed.
		all, err := tactic.Shortlist(t.Context(), model.Search{Goal: "other", Points: points, Most: 100_000})
		if err != nil {
			t.Fatal(err)
		}
		search := model.Search{Goal: "success", Points: points, Top: 1, Rows: 1, Most: 100_000}
		few, err := tactic.Shortlist(t.Context(), search)
		if err != nil || few.Considered != len(all.Choices) {
			t.Errorf("%d are counted (%v), and %d listed", few.Considered, err, len(all.Choices))
		}
	}
}
