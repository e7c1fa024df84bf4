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

func TestCamouflageWinsTies(t *testing.T) {
	Check(t, solo("traits: {camouflage: 12}", "camouflage, watchers: [{vision: 12}]"), Values{"unnoticed": win + tie})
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
}

func TestLightInTheDark(t *testing.T) {
	for _, c := range []struct {
		gear         string
		yards, level int
	}{
		{"light: heavy_flashlight", 10, 14},
		{"light: heavy_flashlight", 11, 10},
		{"light: backlit_display", 1, 11},
		{"light: backlit_display", 2, 10},
		{"night_vision: yes", 99, 14},
	} {
		look := fmt.Sprintf("observation, darkness: -4, distance: %d", c.yards)
		Check(t, solo("traits: {observation: 14}, "+c.gear, look), Values{"notices": upTo(c.level)})
	}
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
