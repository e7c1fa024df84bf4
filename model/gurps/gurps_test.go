package gurps_test

import (
	"fmt"
	"math"
	"testing"

	. "github.com/teamodds/teamodds/model/modeltest"
)

// upTo is the published 3d6 table: of 216 rolls, how many are at or under each number.
var upTo = map[int]float64{3: 1, 4: 4, 5: 10, 6: 20, 7: 35, 8: 56, 9: 81, 10: 108, 11: 135, 12: 160, 13: 181, 14: 196, 15: 206, 16: 212}

func under(skill int) float64 { return upTo[skill] / 216 }

// Between equals, 6d6 comes to exactly 21 in 4332 of 46656 rolls, and the rest split evenly.
const (
	tie  = 4332.0 / 46656
	edge = (1 - tie) / 2
)

func solo(traits, action string) string {
	return "group: [{name: A, " + traits + "}]\naction: {type: gurps." + action + "}"
}

func TestSuccessTable(t *testing.T) {
	for skill := 3; skill <= 20; skill++ {
		critical := under(min(max(skill-10, 4), 6))
		fumble := 1 - under(min(skill+9, 16)) // 17 and 18, or ten over
		if skill >= 16 {
			fumble = 1.0 / 216
		}
		Check(t, solo(fmt.Sprintf("traits: {guns: %d}", skill), "roll, skill: Guns"),
			Values{"success": under(min(max(skill, 4), 16)), "critical_success": critical, "critical_failure": fumble, "margin": float64(skill) - 10.5})
	}
	Check(t, solo("traits: {guns: 12}", "roll, skill: guns, bad: -10"), Values{"failure": 1, "critical_failure": 0, "margin": math.NaN()})
}

func TestWhoRolls(t *testing.T) {
	const squad = "group: [{name: A, traits: {stealth: 10}}, {name: B, traits: {stealth: 15}}, {name: C, traits: {dx: 14}}]\naction: {type: gurps.stealth, "
	Check(t, squad+"}", Values{"unnoticed": under(14)})
	Says(t, squad+"}", "Stealth 15, one untrained −1 = 14")
	Check(t, squad+"group_roll: best}", Values{"unnoticed": under(15)})
	Check(t, squad+"group_roll: actor}", Values{"unnoticed": under(10)})
	Check(t, squad+"actor: C}", Values{"unnoticed": under(9)})
	Check(t, squad+"group_roll: everyone}", Values{"unnoticed": under(10) * under(15) * under(9)})
	Check(t, solo("traits: {dx: 14}", "stealth"), Values{"unnoticed": under(9)})
}

func TestLuckAndComplementarySkills(t *testing.T) {
	Check(t, solo("luck: yes", "roll, skill: DX"), Values{"success": 1 - 0.125})
	Check(t, solo("luck: yes", "roll, skill: DX, use_luck: no"), Values{"success": 0.5})
	// At 10: 4 rolls are critical each way, and 104 each way are plain.
	want := (4*under(12) + 104*under(11) + 104*under(9) + 4*under(8)) / 216
	Check(t, solo("traits: {acting: 10}", "roll, skill: iq, complementary: acting"), Values{"success": want})
}

func TestContests(t *testing.T) {
	Check(t, solo("traits: {iq: 12}", "contest, skill: iq, opponent: {level: 12}"), Values{"win": edge, "tie": tie, "lose": edge, "margin": 0})
	Check(t, solo("traits: {stealth: 11}", "stealth, cover: behind, climbing_shoes: yes, watchers: [{hearing: 12, vision: 18}]"), Values{"unnoticed": edge})
	Check(t, solo("traits: {stealth: 12}", "stealth, cover: sensors, climbing_shoes: yes, watchers: [{sensors: 12, hearing: 18}]"), Values{"unnoticed": edge})
	Check(t, solo("traits: {stealth: 18}, light: glow stick", "stealth"), Values{"unnoticed": 0})
	Check(t, solo("traits: {camouflage: 12}", "camouflage, watchers: [{vision: 12}]"), Values{"unnoticed": edge + tie})
	Check(t, solo("traits: {shadowing: 14}", "crowd, styled_clothing: 2, watchers: [{vision: 9, streetwise: 12}]"), Values{"unnoticed": edge})
	Check(t, solo("traits: {observation: 12}", "observation, hidden: {stealth: 12}"), Values{"notices": edge + tie})
	Check(t, solo("traits: {observation: 12}", "observation, hidden: {camouflage: 12}"), Values{"notices": edge})
}

func TestHiddenGear(t *testing.T) {
	// The article's rifle: Bulk −7 is halved to −3, and the car's SM +3 makes up for it.
	Check(t, solo("traits: {smuggling: 12}", "smuggling, items: [{bulk: -7}, {bulk: -2}], vehicle_sm: 3"), Values{"unnoticed": under(12)})
	// Rigid DR 5 is the worst, the holstered pistol is one more, the wire no penalty: 14 − 5 − 1 + 2.
	Check(t, solo("traits: {holdout: 14}", "holdout, undercover_clothing: 2, items: [{dr: 5}, {bulk: -2, holster: 1}, {holdout: 3}]"), Values{"unnoticed": under(10)})
}

func TestLight(t *testing.T) {
	const look = "observation, darkness: -4, distance: "
	const eyes = "traits: {observation: 14}, "
	Check(t, solo(eyes+"light: heavy_flashlight", look+"10"), Values{"notices": under(14)})
	Check(t, solo(eyes+"light: heavy_flashlight", look+"11"), Values{"notices": under(10)})
	Check(t, solo(eyes+"light: backlit_display", look+"1"), Values{"notices": under(11)})
	Check(t, solo(eyes+"night_vision: yes", look+"99"), Values{"notices": under(14)})
	Check(t, solo(eyes, "observation, darkness: -10"), Values{"notices": 0})
	Check(t, solo("traits: {dx: 14}", "flame, checks: 3"), Values{"stays_lit": 0.125, "checks_passed": 0.875})
}

func TestCommunications(t *testing.T) {
	const operator = `traits: {"Electronics Operation (Communications)": 12}`
	fumble := 4.0 / 216
	Check(t, solo(operator, "message, bad: -2"), Values{"delivered": under(12), "garbled": fumble, "silent": 1 - under(12) - fumble})
	Check(t, solo(operator, "message, bad: -2, jamming: yes"), Values{"delivered": 0.5, "false_message": fumble, "intercepted": 0.5 - fumble})
	Check(t, solo(operator, "message, phone_betrays: yes"), Values{"garbled": 0, "phone_betrays": fumble, "silent": 1 - under(12)})
	Check(t, solo(operator, "message, blackout: yes"), Values{"silent": 1})
	Check(t, solo(operator, "patch, by: gadgeteer"), Values{"success": under(12)})
	// Rank 3 and five others of Rank 1 make Rank 4, which rolls against 10; then +5 −2.
	Check(t, "group: [{name: A, traits: {rank: 3}}, {name: B, traits: {rank: 1}, count: 5}]\naction: {type: gurps.patch, earlier_requests: 2}", Values{"success": under(13)})
	// Gesture defaults to IQ − 4.
	Check(t, solo("traits: {iq: 14}", "gesture"), Values{"delivered": 0.5, "garbled": fumble})
	Check(t, solo("traits: {iq: 14}", "gesture, complex: yes"), Values{"delivered": 0})
}

func TestPayphone(t *testing.T) {
	Check(t, solo("traits: {per: 15}", "payphone, minutes: 2"), Values{"found": 0.75, "minutes": (0.5 + 2*0.25) / 0.75})
	Check(t, solo("traits: {per: 15}, count: 3", "payphone, minutes: 1, group_roll: everyone"), Values{"found": 0.875})
	Check(t, solo("traits: {per: 15}, count: 2", "observation, group_roll: everyone"), Values{"notices": 0.75})
	Check(t, solo("serendipity: yes", "payphone, minutes: 2"), Values{"found": 1, "minutes": 0})
	Check(t, solo("count: 1", "payphone"), Values{"found": 1})
}

func TestRefusals(t *testing.T) {
	const unlike = "group: [{name: A, communicator: radio}, {name: B, communicator: cell phone}]\naction: {type: gurps."
	for yaml, words := range map[string]string{
		solo("count: 1", "roll, skill: dx, bad: +3"):                        "always a penalty",
		solo("traits: {stelth: 15}", "stealth"):                             `did you mean "stealth"`,
		solo("traits: {stealth: 15}", "roll, skill: stelth"):                "lacks that skill",
		solo(`traits: {"Stealth (Urban)": 15}`, "roll, skill: stealth"):     "spell them alike",
		solo("count: 1", "stealth, cover: behind, watchers: [{vision: 9}]"): "rolls hearing",
		solo("count: 1", "holdout, items: [{bulk: 2}]"):                     "never positive",
		solo("count: 1", "camouflage, concealment: no"):                     "needs some concealment",
		solo("count: 1", "stealth, actor: Z"):                               "nobody in the group",
		unlike + "message}":                                                 "only like communicators",
		unlike + "network}":                                                 "only like communicators",
		"group: [{name: A, traits: {lockpicking: 12}}, {name: B, traits: {lockpiking: 12}}]\naction: {type: gurps.roll, skill: lockpicking, group_roll: covered}": "spell them alike",
	} {
		Refuses(t, yaml, words)
	}
}
