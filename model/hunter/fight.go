package hunter

import (
	"fmt"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// maxFighters is the most hunters in one fight.
const maxFighters = 20

// The ways in which an opponent picks a hunter.
const (
	targetRandom  = "random"
	targetWeakest = "weakest"
)

// Fight is the cell and its opponent attacking each other until one side is out.
type Fight struct {
	Cell      `scope:"scenario"`
	Opponent  *Opponent      `required:"yes" file:"yes" whose:"the opponent's" help:"Who the cell fights."`
	Turns     int            `range:"1..100" default:"20" label:"most turns" help:"The fight is broken off after so many turns, and is then not won."`
	Targets   string         `words:"random,weakest,first" default:"random" label:"choice of target" help:"Which hunter the opponent attacks: any who stands, the one with the fewest boxes left, or the first listed."`
	MostSpent map[string]int `rare:"yes" names:"member" usual:"1" range:"0..60" label:"most Willpower spent" each:"most Willpower that %s spends" help:"By a hunter's name, the points after which they stop spending Willpower."`
}

// A fight is a [Fight] with its variables. It is many small rules, one for each who attacks
// and who is attacked, because one rule over everyone's wounds would not fit in a table.
type fight struct {
	*Fight
	hunters []*fighter
	pack    *fighter
	// Each of squads has a bit for each of its hunters who is not out. Where there are several, headcount counts
	// those hunters, and is otherwise None. standing is the headcount, or else the only squad.
	squads              []sim.Var
	standing, headcount sim.Var
	// going is yes while there is another turn to play, and turn counts those that are over.
	going, turn sim.Var
}

// Build implements [model.Action].
func (a *Fight) Build(t *model.Table) {
	members := a.fighting(t)
	if len(members) == 0 {
		return
	}
	win := t.Chance("win", "the cell wins the fight", model.Short("winning"), model.Headline,
		model.Not("the cell does not win the fight"))
	anyoneDown := t.Chance("anyone_down", "a hunter is out", model.Bad, model.Short("a hunter out"),
		model.Not("no hunter is out"))
	turns := t.Counter("turns", "turns that the fight lasts", model.Bad)

	now := *a
	now.Opponent = a.Opponent.underAttack(t)
	noteKept(t, a.Group, now.Opponent, nil)
	f := &fight{Fight: &now, going: t.Scratch(0), turn: t.Scratch(0)}
	f.formSquads(t, len(members))
	for _, m := range members {
		f.hunters = append(f.hunters, f.newHunter(t, m, members))
	}
	f.pack = f.newPack(t, members)
	f.note(t)

	loadPack, storePack := f.pack.carry(t, f.Opponent)
	t.Add(loadPack...)
	for _, h := range f.hunters {
		t.Add(f.standUp(h))
	}
	seats, initiative := f.initiative(t)
	t.Add(initiative...)
	t.Add(f.goesOn())
	t.Add(sim.While{If: f.going, Is: 1, Title: "turn", Parts: f.turnParts(t, seats)})
	t.Add(storePack...)
	t.Add(f.ending(win, anyoneDown), sim.Compute{To: turns, Value: f.turn})
	for _, h := range f.hunters {
		damage := t.Counter("damage", h.name+"'s Health boxes filled", model.Of(h.name), model.Bad,
			model.Short("damage"))
		t.Add(sim.Compute{To: damage, Value: sim.Binary{X: h.harm, Op: sim.Min, Y: sim.Const(h.health())}})
	}
}

// fighting returns the members who take part, in their listed order, or none if there can be no fight.
func (a *Fight) fighting(t *model.Table) []*Member {
	checkRoles(t, a.Group, nil)
	var members []*Member
	for i := range a.Group {
		m := &a.Group[i]
		if m.role(nil) != Out {
			t.Idle("a fight has no roles", m.Path("role"))
			members = append(members, m)
		}
	}
	stands := func(m *Member) bool { return !m.downAt(m.startingDamage()) }
	switch {
	case len(members) > maxFighters:
		t.Forbid("group", "%d hunters fight; the limit is %d", len(members), maxFighters)
	case !slices.ContainsFunc(members, stands):
		t.Forbid("group", "everyone is out or stays out, so there is nobody to fight")
	default:
		return members
	}
	return nil
}

// note shows everyone's dice, and records the inputs that count.
func (f *fight) note(t *model.Table) {
	f.Rules.noteAttacks(t)
	t.Use("action.turns", opponentPath+".name", opponentPath+".count")
	t.UseIf(len(f.hunters) > 1, "there is only one hunter to attack", "action.targets")
	for name := range f.MostSpent {
		model.Find(t, f.Group, "most_spent."+name, name)
	}
	show := func(who, attack string, c *fighter) {
		modifier, _ := c.initiative()
		t.Show(who, "%s; %s, Initiative %s", attack, c.defenses(), model.Number(modifier))
	}
	for _, h := range f.hunters {
		show(h.name, h.firstAttack(f.pack.defense()), h)
	}
	who := "against " + f.pack.name
	if f.pack.count > 1 {
		who = fmt.Sprintf("against %s × %d", f.pack.name, f.pack.count)
		t.Note("The pack shares one Initiative, and the hunters all attack the first of it that stands.")
	}
	attack := f.pack.firstAttack(0)
	if f.pack.meetsDefense() {
		attack = "before Defense, " + attack
	}
	show(who, attack, f.pack)
	t.Note("Everyone attacks once a turn: nobody dodges, flees or uses a power.")
}

// turnParts returns one turn. The opponent's attacks are written once, between the hunters who beat
// its Initiative and those who do not, so that the simulator makes them for all its trials together.
func (f *fight) turnParts(t *model.Table, seats []sim.Var) []sim.Part {
	parts := []sim.Part{sim.Set{Var: f.pack.met, To: 0}}
	attacks := make([]sim.Part, len(f.hunters))
	for i, h := range f.hunters {
		attacks[i] = sim.Block{If: h.up, Is: 1, Parts: []sim.Part{f.attackRule(h, f.pack)}}
	}
	parts = append(parts, f.inOrder(t, seats, beforeOpponent, attacks)...)
	parts = append(parts, f.packAttacks(t)...)
	parts = append(parts, f.inOrder(t, seats, f.afterOpponent(), attacks)...)
	lastTurn := sim.Block{If: f.turn, Is: f.Turns, Parts: []sim.Part{sim.Set{Var: f.going, To: 0}}}
	return append(parts, f.goesOn(), model.Increase(f.turn, 1), lastTurn)
}

// inOrder returns the attacks of the hunters on one side of the opponent's Initiative, seat by seat.
// A large cell's are a loop: written out, they would make the plan grow as the square of the cell.
func (f *fight) inOrder(t *model.Table, seats []sim.Var, side int, attacks []sim.Part) []sim.Part {
	if !f.isLarge() {
		var parts []sim.Part
		for _, seat := range seats {
			parts = append(parts, oneOf(seat, side, attacks)...)
		}
		return parts
	}
	place := t.Scratch(0)
	acting := t.Scratch(0)
	lookUps := make([]sim.Part, len(seats))
	for i, seat := range seats {
		lookUps[i] = sim.Compute{To: acting, Value: seat}
	}
	goOn := sim.Compute{To: place, Value: sim.Binary{X: place, Op: sim.Plus, Y: sim.Const(1)}}
	each := slices.Concat(oneOf(place, 0, lookUps), oneOf(acting, side, attacks), []sim.Part{goOn})
	return []sim.Part{sim.Set{Var: place, To: 0}, sim.Block{Times: len(seats), Parts: each}}
}

// oneOf runs the first of some parts if v is first, the second if it is one more, and so on.
func oneOf(v sim.Var, first int, parts []sim.Part) []sim.Part {
	blocks := make([]sim.Part, len(parts))
	for i := range parts {
		blocks[i] = sim.Block{If: v, Is: first + i, Else: i > 0, Parts: parts[i : i+1]}
	}
	return blocks
}

// standUp returns the rule that counts a hunter as standing, unless they are out already.
func (f *fight) standUp(h *fighter) sim.Part {
	rule := &sim.Single{
		Reads:  []sim.Var{h.harm},
		Writes: []sim.Var{h.squad, f.headcount, h.up},
		End: func(in sim.Values, _ int, out *sim.Out) {
			if !h.isOut(in.Get(h.harm)) {
				out.Add(h.squad, h.bit)
				out.Add(f.headcount, 1)
				out.SetIf(h.up, true)
			}
		},
	}
	return model.KeyedBy(rule, "standing up", h.bodyKey(), h.bit)
}

// goesOn returns the rule that says whether both sides still stand.
func (f *fight) goesOn() sim.Part {
	rule := &sim.Single{
		Reads:  []sim.Var{f.standing, f.pack.harm},
		Writes: []sim.Var{f.going},
		End: func(in sim.Values, _ int, out *sim.Out) {
			out.SetIf(f.going, in.Is(f.standing) && !f.pack.isOut(in.Get(f.pack.harm)))
		},
	}
	return model.KeyedBy(rule, "fighting on", f.pack.bodyKey())
}

func (f *fight) ending(win, anyoneDown sim.Var) sim.Part {
	rule := &sim.Single{
		Reads:  []sim.Var{f.standing, f.pack.harm},
		Writes: []sim.Var{win, anyoneDown},
		End: func(in sim.Values, _ int, out *sim.Out) {
			out.SetIf(win, f.pack.isOut(in.Get(f.pack.harm)))
			out.SetIf(anyoneDown, in.Get(f.standing) != f.everyone())
		},
	}
	return model.KeyedBy(rule, "fight result", f.pack.bodyKey(), f.everyone())
}
