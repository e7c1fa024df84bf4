package hunter_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	. "github.com/teamodds/teamodds/model/modeltest"
)

func TestRoleWords(t *testing.T) {
	const cell = "group: [{name: A, " + one + "}, {name: B, pool: 2, again: none, role: %s}]\naction: hunter.%s"
	for _, word := range []string{"Leader", "lead", "primary actor"} {
		Check(t, fmt.Sprintf(cell, word, "roll"), Values{"failure": miss(2)})
	}
	for _, word := range []string{"absent", "OUT", "none"} {
		Check(t, fmt.Sprintf(cell, word, "teamwork"), Values{"failure": miss(1)})
	}
	for _, word := range []string{"scout", "healer", "herd"} {
		Check(t, fmt.Sprintf(cell, word, "teamwork"), Values{"bonus_dice": 0.6})
	}
	for _, slip := range []string{"leeder", "laed", "abscent", "non", "primry"} {
		Refuses(t, fmt.Sprintf(cell, slip, "teamwork"), "did you mean")
	}
	Refuses(t, strings.Replace(fmt.Sprintf(cell, "absnet", "breaking_point"), "hunter.breaking_point",
		"{type: hunter.breaking_point, level: low}", 1), `did you mean "absent"`)
	// A Tactic's own role keeps its meaning.
	Check(t, "group: [{name: A, "+one+"}, {name: B, "+one+", role: lead}]\n"+
		"action: {type: hunter.tactic, tactic: {roles: {lead: {min: 1}}}}", Values{"bonus_dice": 0.3})
}

func TestStayingOutOfAChronicle(t *testing.T) {
	Check(t, `group: [{name: A, pool: 3, integrity: 1}, {name: B, role: none, integrity: 1}]
action: {type: hunter.chronicle, sessions: 1, events: [{level: low}], buy_integrity: yes}`,
		Values{"anyone_lost": 0.7, "B.integrity": 1, "B.dots_bought": 0})
}

func TestFirstTimes(t *testing.T) {
	const twice = "group: [{name: A, pool: 9, integrity: 10}]\n" +
		"steps: [{name: s, repeat: 2, action: {type: hunter.breaking_point, event: %s}}]"
	for event, rolls := range map[string]float64{
		"first_supernatural": 2, "first_torturing_a_monster": 2, "first_physical_torture": 1, "first_mental_torture": 1,
		"first_supernatural, kind: Mind Control": 1,
	} {
		Check(t, fmt.Sprintf(twice, event), Values{"A.beats": rolls})
	}
	// Killing a vampire is no preparation for torturing one, or for killing a ghoul.
	Check(t, `group: [{name: A, pool: 9, integrity: 10}]
action:
  type: hunter.chronicle
  sessions: 3
  events:
    - {event: first_monster_kill, kind: vampire}
    - {event: first_monster_kill, kind: Vampire}
    - {event: first_monster_kill, kind: ghoul}
    - {event: first_torturing_a_monster, kind: vampire}`, Values{"A.integrity": 10 - 2*miss(8) - miss(7)})
}

func TestOpponentsWillpower(t *testing.T) {
	const resisted = "{type: hunter.roll, resisted_by: resolve, opponent: {traits: {resolve: 1}, effort: %s}}"
	const jo = "group: [{name: Jo, pool: 5}]\n"
	once := fmt.Sprintf(resisted, "spend, willpower: 1")
	Check(t, jo+"steps: [{name: a, action: "+once+"}, {name: b, action: "+once+"}, {name: c, begin: day, action: "+once+"}]",
		Values{"a.failure": miss(2), "b.failure": miss(4), "c.failure": miss(2), "monster.willpower": 0})
	// A later step that does not say how much there is goes on from the earlier.
	Check(t, jo+"steps: [{name: a, action: "+once+"}, {name: b, action: "+fmt.Sprintf(resisted, "spend")+"}]",
		Values{"b.failure": miss(4)})
	Check(t, jo+"steps: [{name: a, action: "+once+"}, {name: b, action: "+fmt.Sprintf(resisted, "spend, willpower: 2")+"}]",
		Values{"b.failure": miss(2)})
	Check(t, jo+"action: "+fmt.Sprintf(resisted, "risk"), Values{"failure": miss(4)})
	Check(t, jo+"action: "+fmt.Sprintf(resisted, "spend, willpower: 0"), Values{"failure": miss(4)})
	Says(t, jo+"action: "+once, "resisted −1, its Willpower −2 = 2 dice")
	// It counts for the first roll of several.
	Check(t, jo+"action: "+strings.Replace(once, "{type", "{extended: {target: 1, rolls: 2}, type", 1),
		Values{"failure": miss(2) * miss(4)})
	Check(t, jo+"action: {type: hunter.tactic, tactic: {resisted_by: defense}, opponent: {traits: {defense: 1}, effort: spend}}",
		Values{"failure": miss(2)})
	// One risk a scene: afterwards its one die can only tie.
	Check(t, jo+`rules: {ties: hunters}
steps: [{name: a, repeat: 2, action: {type: hunter.roll, opponent: {`+one+`, effort: risk}}}]`, Values{"a.failure": miss(5)})
}

func TestAStepsTraitsReplaceOnlyThePoolThatTheyMake(t *testing.T) {
	const step = "group: [{name: A, pool: 4, traits: {wits: 1}}]\n" +
		"steps: [{name: s, group: [{name: A, %s}], action: {type: hunter.roll, roll: wits + brawl}}]"
	Check(t, fmt.Sprintf(step, "traits: {Brawl: 1}"), Values{"s.failure": miss(2)})
	Check(t, fmt.Sprintf(step, "traits: {dexterity: 3}"), Values{"s.failure": miss(4)})
	Check(t, fmt.Sprintf(step, "traits: {brawl: 1}, pool: 3"), Values{"s.failure": miss(3)})
}

// Weak, risking and 8-again helpers make the most dice a poor guide to the best odds.
func TestFreeHelpersAgainstEveryPlacement(t *testing.T) {
	const action = `
action:
  type: hunter.tactic
  opponent: {pool: %d}
  tactic:
    roles:
      a: {roll: wits + brawl, min: 1, max: 2}
      b: {roll: strength + occult, min: 1, max: 1}
      c: {roll: wits + drive, max: 2, no_dice: %t}`
	for seed := range uint64(25) {
		random := rand.New(rand.NewPCG(seed, 3))
		helpers := make([]string, 2+random.IntN(3))
		for i := range helpers {
			helpers[i] = fmt.Sprintf("name: H%d, traits: {wits: %d, strength: %d, brawl: %d, occult: %d, drive: %d}, %s",
				i, 1+random.IntN(2), 1+random.IntN(4), random.IntN(3), random.IntN(3), random.IntN(3),
				[]string{"again: 10", "again: 10", "again: 8", "effort: risk", "effort: spend"}[random.IntN(5)])
		}
		lead := fmt.Sprintf("group:\n- {name: L, pool: %d}", 1+random.IntN(8))
		rest := fmt.Sprintf(action, 1+random.IntN(12), random.IntN(3) == 0)
		best := 0.0
		for placement := range int(math.Pow(3, float64(len(helpers)))) {
			text := lead
			var filled [3]int
			for _, h := range helpers {
				text += fmt.Sprintf("\n- {%s, role: %c}", h, 'a'+placement%3)
				filled[placement%3]++
				placement /= 3
			}
			if filled[0] >= 1 && filled[0] <= 2 && filled[1] == 1 && filled[2] <= 2 {
				best = max(best, Exact(t, text+rest)["success"])
			}
		}
		free := lead + "\n- {" + strings.Join(helpers, "}\n- {") + "}" + rest
		if got := Exact(t, free)["success"]; math.Abs(got-best) > 1e-9 {
			t.Errorf("left to themselves they get %v, and at best %v, in\n%s", got, best, free)
		}
	}
}

func TestTheWeakestStandsByWhenEveryRoleIsFull(t *testing.T) {
	Check(t, `group: [{name: L, pool: 1}, {name: Weak, `+one+`}, {name: Strong, pool: 2, again: none}]
action: {type: hunter.tactic, tactic: {roles: {only: {max: 1}}}}`, Values{"bonus_dice": 0.6})
}
