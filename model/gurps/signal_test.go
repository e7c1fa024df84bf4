package gurps_test

import (
	"fmt"
	"testing"

	. "github.com/teamodds/teamodds/model/modeltest"
)

const (
	operator = `traits: {"Electronics Operation (Communications)": 12}`
	// unlike is a pair whose communicators need a patch.
	unlike = "{name: A, communicator: radio, traits: {communications: 10}}, {name: B, communicator: cell phone}"
)

func TestMessage(t *testing.T) {
	// BAD counts only under jamming.
	Check(t, solo(operator, "message, bad: -2"),
		Values{"delivered": upTo(12), "garbled": fumble, "silent": 1 - upTo(12) - fumble})
	Check(t, solo(operator, "message, bad: -2, jamming: yes"),
		Values{"delivered": 0.5, "false_message": fumble, "intercepted": 0.5 - fumble})
	Check(t, solo(operator, "message, blackout: yes"), Values{"silent": 1})
}

func TestUnlikeCommunicators(t *testing.T) {
	Refuses(t, scenario(unlike, "message"), "only like communicators")
	Refuses(t, scenario(unlike, "network"), "only like communicators")
	Check(t, scenario(unlike, "message, patched: yes"), Values{"delivered": 0.5})
	// With no patch nothing is sent, so there is nothing to intercept.
	Check(t, mission(unlike, "message, jamming: yes"), Values{"s1.silent": 1, "s1.intercepted": 0})
	// B's phone is no obstacle to a message for someone else.
	Check(t, scenario(unlike+", {name: C, communicator: radio}", "message, to: [C]"), Values{"delivered": 0.5})
}

func TestANetworkThatIsNeverSetUpDoesNotGoDown(t *testing.T) {
	Check(t, mission("{name: A, traits: {communications: 10}}", "network, blackout: yes", "network"),
		Values{"s1.stays_up": 0, "s2.stays_up": 0.5})
	Check(t, mission(unlike, "network"), Values{"s1.stays_up": 0, "network_down": 0})
}

func TestPhoneBetrays(t *testing.T) {
	const message = "message, phone_betrays: yes"
	Check(t, solo(operator, message), Values{"garbled": 0, "phone_betrays": fumble, "silent": 1 - upTo(12)})
	// This tail cannot lose the contest, so only the phone gives it away.
	const expert = "{name: A, traits: {communications: 10, shadowing: 30}}"
	Check(t, mission(expert, message, "tailing, quarry: {vision: 3}"), Values{"s2.seen": fumble, "s2.lost": 0})
	// It is the phone of the first to fumble. At 16, A does so only on an 18.
	const pair = "{name: A, traits: {communications: 16}}, {name: B, traits: {communications: 10, stealth: 10}}"
	Check(t, mission(pair, message+", group_roll: everyone", "stealth, actor: B"),
		Values{"s2.unnoticed": 0.5 * (1 - upTo(17)*fumble)})
}

func TestPatch(t *testing.T) {
	Check(t, solo(operator, "patch, by: gadgeteer"), Values{"success": upTo(12)})
	// Rank 3 and five others of Rank 1 make Rank 4, which rolls against 10; then +5 −2.
	const team = "{name: A, traits: {rank: 3}}, {name: B, traits: {rank: 1}, count: %d}"
	Check(t, scenario(fmt.Sprintf(team, 5), "patch, earlier_requests: 2"), Values{"success": upTo(13)})
	// With four others it is still Rank 3, which rolls against 9.
	Check(t, scenario(fmt.Sprintf(team, 4), "patch, earlier_requests: 2"), Values{"success": upTo(12)})
}

func TestGesture(t *testing.T) {
	// Gesture defaults to IQ − 4.
	Check(t, solo("traits: {iq: 14}", "gesture"), Values{"delivered": 0.5, "garbled": fumble})
	Check(t, solo("traits: {iq: 14}", "gesture, complex: yes"), Values{"delivered": 0})
}

func TestPayphone(t *testing.T) {
	// Urban Survival defaults to Per − 5.
	Check(t, solo("traits: {per: 15}", "payphone, minutes: 2"), Values{"found": 0.75, "minutes": (0.5 + 2*0.25) / 0.75})
	const together = "payphone, minutes: 1, group_roll: everyone"
	Check(t, solo("traits: {per: 15}, count: 3", together), Values{"found": 0.875})
	Check(t, solo("count: 1", "payphone"), Values{"found": 1})
	Check(t, solo("serendipity: yes", "payphone, minutes: 2"), Values{"found": 1, "minutes": 0})
	// The first search takes A's Serendipity, and the second takes B's.
	Check(t, mission("{name: A, serendipity: 1}, {name: B, serendipity: 1}", together, together),
		Values{"s2.found": 1, "A.serendipity": 0, "B.serendipity": 0})
}
