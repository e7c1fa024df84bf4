package study_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

func worthOf(t *testing.T, yaml string) *study.Sensitivity {
	t.Helper()
	found, err := study.Worth(t.Context(), parse(t, yaml), study.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func leverAt(t *testing.T, s *study.Sensitivity, path string) study.Lever {
	t.Helper()
	i := slices.IndexFunc(s.Levers, func(l study.Lever) bool { return l.Path == path })
	if i < 0 {
		t.Fatalf("there is no lever for %s", path)
	}
	return s.Levers[i]
}

func TestWorthPricesAHuntersDots(t *testing.T) {
	found := worthOf(t, "group: [{name: Jo, traits: {wits: 5, drive: 1}}]\n"+
		"action: {type: hunter.roll, roll: wits + drive, modifier: -4}")
	// A third die takes success from 51% to 65.7%.
	buy, _ := found.BestBuy()
	if buy.Path != "group.Jo.traits.drive" || !buy.Unbeaten || !near(buy.PerExperience().Value, 0.147/2) {
		t.Errorf("the best buy is %+v", buy.Lever)
	}
	value, _ := found.BestValue()
	if value.Purchase.What != "a Specialty in Drive for Jo" || !near(value.PerExperience().Value, 0.147) {
		t.Errorf("the best value is %+v", value.Lever)
	}
	if wits := leverAt(t, found, "group.Jo.traits.wits"); wits.More != nil || wits.Purchase != nil {
		t.Errorf("a sixth dot is on offer: %+v", wits)
	}
	found = worthOf(t, "group: [{name: Jo, traits: {wits: 3}}]\naction: {type: hunter.roll, roll: wits + drive}")
	if got := leverAt(t, found, "group.Jo.traits.wits").PerExperience().Value; !near(got, 0.147/4) {
		t.Errorf("an Attribute gains %v for each Experience", got)
	}
}

func TestADotIsOneMembers(t *testing.T) {
	found := worthOf(t, "group: [{name: Hand, count: 4, pool: 1, again: none}]\naction: hunter.teamwork")
	var paths []string
	for _, lever := range found.InGroup(study.OfCell) {
		paths = append(paths, lever.Path)
	}
	if want := []string{"group.Hand 1.pool", "group.Hand 2.pool"}; !slices.Equal(paths, want) {
		t.Errorf("got %v, want the leader and one helper", paths)
	}
	// Each die of a helper's multiplies the chance of failure by 0.91.
	got := leverAt(t, found, "group.Hand 2.pool").More.Figure("success").Value
	if want := 1 - 0.7*0.91*0.91*0.91*0.91; !near(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestADerivedTraitStartsFromItsValue(t *testing.T) {
	const looks = "group: [{name: A, traits: {iq: 14}}]\naction: gurps.observation"
	for _, c := range []struct{ yaml, path, want string }{
		{calledShot, "action.opponent.traits.defense", "5"},
		{looks, "group.A.traits.per", "14"},
		{looks, "group.A.traits.observation", "9"},
		{"group: [{name: A}]\naction: gurps.stealth", "group.A.traits.dx", "10"},
		{"group: [{name: A}]\naction: gurps.stealth", "group.A.traits.iq", "10"},
	} {
		if got := leverAt(t, worthOf(t, c.yaml), c.path).Value; got != c.want {
			t.Errorf("%s starts from %s, want %s", c.path, got, c.want)
		}
	}
	if more := leverAt(t, worthOf(t, calledShot), "action.opponent.traits.defense").More; more.Difference.Value >= 0 {
		t.Errorf("one more Defense gives %+v", more.Difference)
	}
}

// Each GURPS action lists the skills that it rolls. The rolls themselves show if one is missing.
func TestEveryDefaultedSkillIsOnOffer(t *testing.T) {
	inputs := map[string]string{
		"gurps.tailing":  "quarry: {vision: 10}",
		"gurps.patch":    "by: gadgeteer",
		"gurps.payphone": "minutes: 2",
		"gurps.roll":     "skill: search",
		"gurps.contest":  "skill: streetwise, opponent: 10",
	}
	for _, kind := range scenarios.BuiltIn().Games().Types() {
		if !strings.HasPrefix(kind, "gurps.") || kind == "gurps.flame" {
			continue
		}
		const squad = "group: [{name: A, traits: {iq: 14}}, {name: B}]\n"
		found := worthOf(t, squad+"action: {type: "+kind+", "+inputs[kind]+"}")
		shows := func(l study.Lever) bool {
			return strings.HasPrefix(l.Path, "group.A.traits.") && l.More != nil &&
				!strings.Contains(l.More.Workings[0].Text, "default")
		}
		if !slices.ContainsFunc(found.Levers, shows) {
			t.Errorf("%s offers no skill in place of %v", kind, found.Results[0].Workings)
		}
	}
}

func TestWorthGroupsItsRows(t *testing.T) {
	found := worthOf(t, calledShot)
	for path, want := range map[string]study.LeverGroup{
		"group.Lead.pool":                  study.OfCell,
		"action.opponent.traits.athletics": study.OfOpposition,
		"action.modifier":                  study.OfSituation,
		"group.Helper.count":               study.OfSituation,
		"group.Helper.again":               study.OfSituation,
		"rules.success_on":                 study.OfRules,
		"action.tactic.roles.distract.min": study.OfRules,
	} {
		if got := leverAt(t, found, path).Group; got != want {
			t.Errorf("%s is in group %d, want %d", path, got, want)
		}
	}
	// At so many dice, 9-again is worth more than a die.
	found = worthOf(t, "group: [{name: A, pool: 14}]\naction: {type: hunter.roll, opponent: {pool: 14}}")
	if against := found.InGroup(study.OfOpposition); against[len(against)-1].Path != "action.opponent.again" {
		t.Errorf("the opposition's rows are %+v", against)
	}
}

func TestWorthPassesOverOnlyTheTraitsThatNobodyRolls(t *testing.T) {
	found := worthOf(t, `group:
  - {name: A, traits: {wits: 3, investigation: 2, larceny: 1, stealth: 1}}
  - {name: B, traits: {wits: 2, investigation: 1, larceny: 2, stealth: 1}}
  - {name: C, traits: {wits: 2, investigation: 3, larceny: 3, stealth: 1}}
action: {type: hunter.teamwork, roll: wits + investigation}`)
	for _, name := range []string{"A", "B", "C"} {
		if lever := leverAt(t, found, "group."+name+".traits.investigation"); lever.Swing() == 0 {
			t.Errorf("%s's Investigation changes nothing", name)
		}
	}
	if slices.ContainsFunc(found.Levers, func(l study.Lever) bool { return l.Path == "group.B.traits.larceny" }) {
		t.Error("B's Larceny was run")
	}
}
