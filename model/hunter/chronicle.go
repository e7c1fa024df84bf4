package hunter

import (
	"slices"
	"strconv"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
)

// Chronicle follows everyone's Integrity through many game sessions.
type Chronicle struct {
	Cell            `scope:"scenario"`
	Sessions        int     `required:"yes" range:"1..500" label:"games" help:"How many games are played."`
	Events          []Event `required:"yes" most:"30" whose:"event %s's" help:"The breaking points that may come in each game, in order."`
	BuyIntegrity    bool    `default:"no" label:"buying back Integrity" help:"After a game, a member with 10 Beats buys back a lost dot."`
	BuyUpTo         *int    `rare:"yes" range:"1..10" label:"Integrity to buy up to" help:"The Integrity to buy up to. Left out, it is the member's own at the start."`
	BeatsPerSession int     `rare:"yes" range:"0..20" default:"0" label:"Beats for each game" help:"Beats that each game gives besides those for breaking points."`
}

// An Event is a breaking point that may come in any game.
type Event struct {
	Trauma
	Chance   *float64 `default:"1" help:"How likely it is, for each member in each game."`
	Together bool     `default:"no" help:"When it comes, it comes to everyone at once."`
}

// Five Beats make an Experience, and a dot of Integrity costs two.
const beatsPerDot = 10

// Build implements [model.Action].
func (a *Chronicle) Build(t *model.Table) {
	anyoneLost := t.Chance("anyone_lost", "someone falls to Integrity 0", model.Bad,
		model.Short("someone is lost"), model.Not("nobody falls to Integrity 0"))
	noteCode(t, a.Rules)
	a.noteBuying(t)
	t.Pass(model.Downtime)
	checkRoles(t, a.Group, nil)
	noteUnhindered(t, a.Group)

	common := a.declareCommon(t)
	members := make([]chronicleMember, len(a.Group))
	for i := range a.Group {
		members[i] = a.member(t, &a.Group[i], common)
		t.Add(members[i].recordBands, members[i].snapshot(t, 0))
	}
	starts := make([]sim.Part, len(common.stretches))
	for i, s := range common.stretches {
		starts[i] = s.start(common)
	}
	for game := 1; game <= a.Sessions; game++ {
		var parts []sim.Part
		for i, s := range common.stretches {
			parts = append(parts, starts[i])
			for _, m := range members {
				if m.faces != nil {
					parts = append(parts, m.faces[i])
				}
				if s.last {
					parts = append(parts, m.afterGame...)
					parts = append(parts, m.snapshot(t, game))
				}
			}
		}
		t.Add(sim.Block{Title: "game " + strconv.Itoa(game), Parts: parts})
	}
	for _, m := range members {
		t.Add(m.finish(anyoneLost))
	}
}

func (a *Chronicle) noteBuying(t *model.Table) {
	if a.BuyIntegrity {
		t.Note("A dot is bought back after a game for 10 Beats (two Experiences), one a game at most. " +
			"Integrity 0 is final.")
	}
	t.Use("action.buy_integrity")
	t.UseIf(a.BuyIntegrity, "nothing is bought", "action.buy_up_to")
	t.UseIf(a.BuyIntegrity || t.InMission(), "nothing is bought", "action.beats_per_session")
}

// chronicleCommon is what all the members' rules in a chronicle share.
type chronicleCommon struct {
	// causes holds each event's causes, and firsts the first times among them.
	causes [][]cause
	firsts firstTimes
	// stretches holds all the events, in order.
	stretches []stretch
	// game is the number of the game being played.
	game sim.Var
	// together has a bit for each event of the current stretch that comes to everyone.
	together sim.Var
}

func (a *Chronicle) declareCommon(t *model.Table) chronicleCommon {
	var common chronicleCommon
	for i := range a.Events {
		e := &a.Events[i]
		path := eventPath(i)
		t.Use(path + ".chance")
		t.UseIf(len(a.Group) > 1 && *e.Chance < 1, "it comes to everyone anyway", path+".together")
		common.causes = append(common.causes, e.causes(t, path, &common.firsts))
	}
	common.stretches = splitEvents(a.Events, common.causes)
	common.game = t.Scratch(0)
	if slices.ContainsFunc(a.Events, func(e Event) bool { return e.Together }) {
		common.together = t.Scratch(0)
	}
	return common
}

func eventPath(i int) string { return "action.events." + strconv.Itoa(i+1) }

// comesTo returns the roll that gives 1 if the event comes in a game.
func (e *Event) comesTo(who string) sim.Roll {
	return sim.Roll{Dice: dice.Event(*e.Chance), Who: who, For: "meeting" + e.caption()}
}
