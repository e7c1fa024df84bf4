package page_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/scenarios"
)

// These build scenarios with the form's controls alone. A pool of n succeeds 1 − 0.7ⁿ of the time.

func TestFormBuildsAMission(t *testing.T) {
	f := formOf(t, "group: [{name: Jo, pool: 2}, {name: Al, pool: 1}]\naction: hunter.roll")
	f.press("steps-add")
	f.enter("steps-#1-name", "first")
	f.enter("steps-#2-name", "second")
	f.enter("steps-#2-action-type", "hunter.roll")
	f.press("steps-#2-group:1")
	f.wantAttribute("steps-#2-group:1", "aria-pressed", "false")
	f.enter("outcomes-new", "both")
	f.enter("outcomes-#1-value", "first.success && second.success")
	f.wantOdds("15.30%") // 51% of 30%

	f.press("Move second earlier")
	f.wantAttribute("steps-#1-name", "value", "second")
	f.press("Al…")
	f.enter("steps-#1-group-#1-pool", "2")
	f.enter("outcomes-#1-label", "both get in")
	f.wantOdds("26.01% chance that both get in")
	f.press("Undo this step's changes to Al")
	f.wantOdds("15.30%")

	f.enter("steps-#2-if", "second.success")
	f.enter("steps-#2-repeat", "2")
	f.enter("steps-#2-until", "first.success")
	f.wantOdds("22.80%") // 30% of 1 − 0.49²
	f.press("steps-#1-adjust-add")
	f.enter("steps-#1-adjust-#1-modifier", "1")
	f.wantOdds("38.75%") // 51% of 1 − 0.49²
}

func TestFormChangesOneMemberInAStepThatHasEveryone(t *testing.T) {
	f := formOf(t, "group: [{name: Jo, pool: 2}, {name: Al, pool: 1}]\nsteps: [{name: a, action: hunter.roll}]")
	f.press("Jo…")
	f.enter("steps-#1-group-#1-pool", "3")
	f.wantAttribute("steps-#1-group:2", "aria-pressed", "true")
	f.wantOdds("65.70%")
}

func TestFormBuildsAMechanic(t *testing.T) {
	f := formOf(t, lone)
	f.enter("mechanics-new", "lift")
	f.press("Make it the action")
	f.press("Remove hits")
	f.enter("mechanics-#1-inputs-new", "weight")
	f.enter("mechanics-#1-member-new", "might")
	f.enter("mechanics-#1-results-#1:name", "lifted")
	f.enter("mechanics-#1-results-#1-label", "it is lifted")
	f.enter("mechanics-#1-play", "roll = d4\nlifted = roll + leader.might >= weight")
	f.enter("action-weight", "6")
	f.enter("group-#1-might", "2")
	f.wantOdds("25.00% chance that it is lifted")
}

func TestFormAsksForTheTraitThatLeavesARoleEmpty(t *testing.T) {
	f := exampleForm(t, "nights-hunt")
	f.enter("steps-#2-action-tactic", "lure") // whose bait rolls Presence, which nobody has
	f.wantText("group-#2:box", "Fill in Presence.")
	f.enter("group-#2-traits-presence", "3")
	f.wantText("steps-#3-if-problem", "nothing is called corral.arrives")
	f.enter("steps-#3-if", "corral.success")
	f.wantOdds("Jo (bait)")
}

func TestFormStartsARuleFromTheListOfGames(t *testing.T) {
	f := formOf(t, lone)
	f.wantText("game", "A new rule of your own")
	f.enter("game", scenarios.OwnRule)
	f.get("mechanics-#1-play")
	f.wantOdds("% chance")
}

func TestFormOpensWhatIsWrittenShort(t *testing.T) {
	f := formOf(t, `mechanics: {lift: {inputs: {weight: 4}, play: up = d4 >= weight, results: {up: it is up}}}
action: lift
outcomes: {down: "!up"}`)
	f.enter("mechanics-#1-inputs-#1-range", "1..4")
	f.enter("mechanics-#1-inputs-#1-default", "3")
	f.enter("mechanics-#1-results-#1-label", "it rises")
	f.enter("outcomes-#1-label", "it stays")
	f.wantOdds("50.00% chance that it stays")
	f.wantOdds("it rises")

	f = formOf(t, "group: [{name: Jo, pool: 2, weapon: melee}]\naction: {type: hunter.attack, opponent: {pool: 1}}")
	f.enter("group-#1-weapon-damage", "2")
	f.wantAttribute("group-#1-weapon-damage", "value", "2")
	f.wantText("group-#1:more", "Kind of weapon melee")
	f.press("Remove weapon")
	f.wantAttribute("group-#1-weapon-damage", "value", "")
}

func TestFormBuildsATactic(t *testing.T) {
	f := exampleForm(t, "controlled-immolation")
	f.press("Make it your own")
	f.wantAttribute("action-tactic-primary", "value", "stamina + firearms or athletics")
	f.wantOdds("71.31%")
	f.enter("action-tactic-primary", "resolve + firearms")
	f.enter("action-tactic-roles-#1:name", "pin")
	f.wantOdds("Resolve 2, Firearms 3")
	f.enter("action-tactic-roles-new", "lookout")
	f.enter("action-tactic-roles-#3-roll", "wits + science")
	f.enter("group-#4-role", "lookout")
	f.wantOdds("Lee (lookout)")
}

func TestFormBuildsASweepAndVariants(t *testing.T) {
	f := formOf(t, lone)
	f.enter("sweep-add", "group.Jo.pool")
	f.enter("sweep-#1", "1, 5")
	f.wantText("sweep:box", "Jo's dice")
	f.wantOdds("83.19%")
	f.enter("sweep-#1", "1, many")
	f.wantText("sweep-#1-problem", "not a number")
	f.press("Remove Jo's dice")

	f.enter("variants-new", "Easy")
	f.enter("variants-#1-add", "rules.success_on")
	f.enter("variants-#1-#1", "6")
	f.enter("variants-#1:name", "Easier")
	f.wantOdds("75.00%") // 1 − 0.5²
	f.wantOdds("Easier")
}

func TestFormAddsToAnEmptyGroup(t *testing.T) {
	for _, group := range []string{"", "group:\n", "group: []\n"} {
		f := formOf(t, group+"action: hunter.roll")
		f.wantOdds("For the odds, fill in the group's first member.")
		f.press("+ Add member")
		f.enter("group-#1-pool", "1")
		f.wantOdds("30.00%")
	}
}

func TestFormTakesDiceAndRollsAlreadyMade(t *testing.T) {
	f := formOf(t, lone)
	f.enter("group-#1-rolled", "dramatic")
	f.wantOdds("already rolled a dramatic failure")
	f.press("just-dice")
	f.enter("action-roll", "d4 == 4")
	f.wantOdds("25.00%")
}

// Each control's path must lead to the very input that it shows.
func TestFormShowsWhatIsTypedWhereItWasTyped(t *testing.T) {
	for _, name := range []string{"home-made-tactic", "house-rules", "blades-group-action"} {
		f := exampleForm(t, name)
		yaml := f.view.YAML
		for _, e := range f.elements {
			id := e.attributes["id"]
			// Members' cards are alike.
			if e.tag != "input" || e.attributes["data-path"] == "" || laterMember.MatchString(id) {
				continue
			}
			typed := "7"
			if e.attributes["data-do"] == "rename" || strings.HasSuffix(id, "-name") {
				typed = "seven"
			}
			f.view.YAML = yaml
			f.enterInto(e, typed)
			f.wantAttribute(id, "value", typed)
		}
	}
}

var laterMember = regexp.MustCompile(`^f-group-#[2-9]`)
