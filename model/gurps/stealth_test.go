package gurps_test

import (
	"fmt"
	"testing"

	. "github.com/teamodds/teamodds/model/modeltest"
)

func TestStealth(t *testing.T) {
	// Each of these is a contest at 12 against 12, which must be won.
	const shoes = "stealth, climbing_shoes: yes, "
	Check(t, solo("traits: {stealth: 11}", shoes+"cover: behind, watchers: [{hearing: 12, vision: 18}]"),
		Values{"unnoticed": win})
	Check(t, solo("traits: {stealth: 12}", shoes+"cover: sensors, watchers: [{sensors: 12, hearing: 18}]"),
		Values{"unnoticed": win})
	Check(t, solo("traits: {stealth: 12}", shoes+"cover: shadows, watchers: [{hearing: 5, vision: 12}]"),
		Values{"unnoticed": win})

	Check(t, solo("traits: {stealth: 18}, light: glow stick", "stealth"), Values{"unnoticed": 0})
}

func TestEveryWatcherMustBeBeaten(t *testing.T) {
	// The watcher at 0 cannot win, which leaves a contest between equals whoever is listed first.
	const sneak = "traits: {stealth: 30}"
	Check(t, solo(sneak, "stealth, watchers: [{hearing: 30}, {hearing: 0}]"), Values{"unnoticed": win})
	Check(t, solo(sneak, "stealth, watchers: [{hearing: 0}, {hearing: 30}]"), Values{"unnoticed": win})
}

func TestCamouflageWinsTies(t *testing.T) {
	Check(t, solo("traits: {camouflage: 12}", "camouflage, watchers: [{vision: 12}]"), Values{"unnoticed": win + tie})
	Check(t, solo("traits: {camouflage: 10}", "camouflage, clothing: 2, watchers: [{vision: 5, observation: 12}]"),
		Values{"unnoticed": win + tie})
}

func TestCrowd(t *testing.T) {
	Check(t, solo("traits: {shadowing: 14}", "crowd, styled_clothing: 2, watchers: [{vision: 9, streetwise: 12}]"),
		Values{"unnoticed": win})
}

func TestHiddenGear(t *testing.T) {
	// The article's rifle: Bulk −7 is halved to −3, and the car's SM +3 makes up for it.
	Check(t, solo("traits: {smuggling: 12}", "smuggling, items: [{bulk: -7}, {bulk: -2}], vehicle_sm: 3"),
		Values{"unnoticed": upTo(12)})
	// Rigid DR 5 is the worst, the holstered pistol is one more, the wire no penalty: 14 − 5 − 1 + 2.
	const items = "items: [{dr: 5}, {bulk: -2, holster: 1}, {holdout: 3}]"
	Check(t, solo("traits: {holdout: 14}", "holdout, undercover_clothing: 2, "+items), Values{"unnoticed": upTo(10)})
	// A third of flexible DR 4 is rounded up to 2, and the coat is +4.
	Check(t, solo("traits: {holdout: 10}", "holdout, long_coat: yes, items: [{dr: 4, flexible: yes}]"),
		Values{"unnoticed": upTo(12)})
	// Something tiny is a bonus, if it is all there is.
	Check(t, solo("traits: {holdout: 10}", "holdout, items: [{holdout: 2}]"), Values{"unnoticed": upTo(12)})
}

func TestTailingInAVehicle(t *testing.T) {
	// Driving is the lower, and 14 − 2 is the quarry's 12.
	const tailing = "tailing, in_vehicle: yes, quarry_on_foot: yes, quarry: {vision: 12}"
	Check(t, solo("traits: {shadowing: 16, driving: 14}", tailing), Values{"follows": win, "margin": 0})
}

func TestNoticingSomeoneHidden(t *testing.T) {
	const lookout = "traits: {observation: 12}"
	Check(t, solo(lookout, "observation, hidden: {stealth: 12}"), Values{"notices": win + tie})
	Check(t, solo(lookout, "observation, hidden: {camouflage: 12}"), Values{"notices": win})
}

func TestOneWhoNoticesIsEnough(t *testing.T) {
	Check(t, solo("traits: {per: 15}, count: 2", "observation, group_roll: everyone"), Values{"notices": 0.75})
	// A's margin is always the better.
	const pair = "{name: A, traits: {observation: 30}}, {name: B, traits: {observation: 5}}"
	Check(t, scenario(pair, "observation, group_roll: everyone"), Values{"margin": 30 - 10.5})
}

// lookInTheDark writes a scenario in which someone with Observation 14 and some gear looks through darkness of −4.
func lookInTheDark(gear string, yards int) string {
	return solo("traits: {observation: 14}, "+gear, fmt.Sprintf("observation, darkness: -4, distance: %d", yards))
}

func TestHowFarLightsReach(t *testing.T) {
	for light, yards := range map[string]int{
		"match": 1, "lighter": 1, "glow stick": 2, "hand flare": 5, "electric lantern": 5,
		"mini flashlight": 5, "heavy flashlight": 10, "small tactical light": 25, "large tactical light": 100,
	} {
		Check(t, lookInTheDark("light: "+light, yards), Values{"notices": upTo(14)})
		Check(t, lookInTheDark("light: "+light, yards+1), Values{"notices": upTo(10)})
	}
	Check(t, lookInTheDark("light: backlit display", 1), Values{"notices": upTo(11)})
	Check(t, lookInTheDark("light: backlit display", 2), Values{"notices": upTo(10)})
	Check(t, lookInTheDark("night_vision: yes", 99), Values{"notices": upTo(14)})
}

func TestTotalDarknessBlindsAtAnyLevel(t *testing.T) {
	const look = "observation, darkness: -10"
	const keen = "{name: A, traits: {observation: 30}}"
	Check(t, scenario(keen, look), Values{"notices": 0})
	Check(t, scenario(keen, look+", hidden: {stealth: 3}"), Values{"notices": 0})
	const pair = keen + ", {name: B, night_vision: yes, traits: {observation: 10}}"
	Check(t, scenario(pair, look+", group_roll: everyone"), Values{"notices": 0.5})
}

func TestFlame(t *testing.T) {
	Check(t, solo("traits: {dx: 14}", "flame, checks: 3"), Values{"stays_lit": 0.125, "checks_passed": 0.875})
}
