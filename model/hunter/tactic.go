package hunter

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Tactic is a group action with roles.
type Tactic struct {
	Cell        `scope:"scenario"`
	Tactic      Definition `required:"yes" library:"Tactic" help:"The name of a built-in Tactic, the path of a file, or a definition."`
	Opponent    *Opponent  `help:"The monster."`
	Impossible  bool       `rare:"yes" default:"no" help:"It could never have worked, and fails outright."`
	SecondToday bool       `rare:"yes" default:"no" help:"The cell has used a Tactic today already."`
	Turns       int        `rare:"yes" range:"1..100" default:"10" help:"The most turns that a sustained Tactic is kept up."`
	Distance    *int       `rare:"yes" range:"1..10000" help:"For Corral: how far the monster must go. Left out, it takes one turn."`
}

// Build implements [model.Action].
func (a *Tactic) Build(t *model.Table) {
	a.Tactic.check(t)
	g := declareGrades(t, a.Tactic.Name)
	c, participants := a.crew(t)
	if source := a.Tactic.Source; source != "" {
		t.Note("%s", source)
	}
	t.Note("The primary risks Willpower to start the Tactic, in place of a risk's usual two benefits. " +
		"So any failure is dramatic.")
	t.Use("action.impossible")
	if a.Impossible {
		t.Note("The Tactic is impossible here, and fails whatever is rolled.")
	}

	today := t.Carry(model.Carried{Key: "tactics_today"})
	if a.SecondToday {
		t.Add(model.Increase(today, 1))
	}
	t.Reset(today, model.Day, model.Episode)
	t.UseIf(t.InMission() || a.SecondToday, "this is the day's first Tactic", "rules.repeat_penalty")
	t.UseIf(t.InMission() || a.Rules.RepeatPenalty > 0, "there is no repeat penalty", "action.second_today")
	first := opening{crew: c, effort: Risk, bonusDice: true, doomed: a.Impossible, penalty: a.Rules.RepeatPenalty}
	if first.penalty > 0 {
		first.repeated = today
		t.Note("House rule: each Tactic after a day's first loses %s.", diceText(first.penalty))
	}
	lasting := a.lasting(t, &c)
	successes := t.Measure("successes", "successes on the first roll")
	first.writes = append(g.vars(), successes, lasting.backfires, lasting.opened)
	first.report = func(r rolled, out *sim.Out) {
		g.set(out, r)
		out.Set(successes, r.successes)
		out.SetIf(lasting.backfires, !r.won)
		out.Set(lasting.opened, sim.Bit(r.won)+sim.Bit(r.exceptional))
	}
	parts := append(a.initiative(t, participants, c.foe), first.rules(t)...)
	if lasting.opened != sim.None {
		parts = append(parts, lasting.rule(first))
	}
	parts = append(parts, model.Increase(today, 1))
	t.Add(ifAttempted(t, c.lead.Member, g, parts)...)
}

// ifAttempted runs a Tactic only if its primary can risk Willpower.
func ifAttempted(t *model.Table, lead *Member, g grades, parts []sim.Part) []sim.Part {
	if !t.InMission() {
		if !lead.hasWillpower() {
			t.Forbid(lead.Path("willpower"), "a Tactic's primary must risk a point of Willpower, and %s has none", lead.Name)
		}
		return parts
	}
	t.Note("A primary with no Willpower, or who has risked it in this scene, cannot lead a Tactic. That counts as a plain failure.")
	e := newEffort(t, lead, Risk)
	unable := t.Chance("not_attempted", "the primary cannot risk Willpower", model.PartOf("failure"), model.Bad)
	return []sim.Part{
		&sim.Single{Reads: e.reads(), Writes: []sim.Var{unable, g.failure}, End: func(in sim.Values, _ int, out *sim.Out) {
			out.SetIf(unable, !e.stake(in).made)
			out.SetIf(g.failure, !e.stake(in).made)
		}},
		sim.Block{If: unable, Is: 0, Parts: parts},
	}
}

// crew makes everyone's pools. The participants include helpers past a role's maximum.
func (a *Tactic) crew(t *model.Table) (c crew, participants []*Member) {
	d := &a.Tactic
	roles := d.roles()
	lead := findPrimary(t, a.Group, roles)
	participants = []*Member{a.participant(t, a.Group[lead])}
	for i, m := range a.Group {
		if i != lead && m.role(roles) != Out {
			participants = append(participants, a.participant(t, m))
		}
	}
	if len(participants) < 3 {
		t.Note("The group is smaller than the recommended three.")
	}
	c = crew{rules: a.Rules, tactic: true}
	a.enlistLeader(t, &c, participants)
	for _, s := range a.cast(t, participants) {
		job := model.Spaced(s.role.Name)
		if s.surplus {
			t.Show(s.Name+" ("+job+")", "past the role's maximum of %d: no dice and no penalty", *s.role.Max)
			t.SitOut(s.Entry())
			continue
		}
		h := c.enlistHelper(t, s.Member, job, s.mustMake(t, s.role.demand()).Sum)
		if s.role.NoDice {
			h.succeeds = t.Chance(s.role.Name+"_success", "someone in the role "+job+" succeeds")
			t.Note("The role %s adds no dice, but its dramatic failure still costs the primary.", job)
		}
		c.helpers = append(c.helpers, h)
	}
	a.oppose(t, &c)
	c.check(t)
	a.Rules.noteHelp(t, c.helpers)
	return c, participants
}

func (a *Tactic) enlistLeader(t *model.Table, c *crew, participants []*Member) {
	d := &a.Tactic
	leader := participants[0]
	if leader.Effort == Spend {
		t.Forbid(leader.Path("effort"), "a Tactic's primary risks Willpower and cannot also spend it")
	}
	leader.Effort = NoEffort
	t.Idle("starting the Tactic is what the primary's risk buys", leader.Path("benefits"))
	d.heedSomeoneRequires(t, participants)
	made := leader.mustMake(t, demand{d.Primary.recipes(), d.Requires, tacticPath + ".primary", tacticPath + ".requires"})
	sum := made.Plus("nobody meets the requirement", -d.someoneShort(participants))
	sum = sum.Plus("modifier", t.Modifier())
	sum = sum.Plus("resisted", resist(t, d.ResistedBy, tacticPath+".resisted_by", a.Opponent))
	sum = sum.Plus("crowd", a.Rules.crowd(t, len(participants)))
	resisted := 0
	if a.Opponent != nil && d.onlyResisted() {
		resisted = c.resistWithWillpower(t, a.Opponent)
	}
	c.lead = c.enlist(t, leader, "leading", sum, resisted)
}

// participant returns a copy of a member, as a Tactic lets them roll.
func (a *Tactic) participant(t *model.Table, m Member) *Member {
	t.Use(m.Path("hunter"))
	if !*m.Hunter {
		t.Forbid(m.Path("hunter"), "only hunters can take part in a Tactic, and %s is not one; give them role: none", m.Name)
	}
	m.Rote = false
	return &m
}

func (a *Tactic) oppose(t *model.Table, c *crew) {
	d := &a.Tactic
	switch {
	case a.Opponent == nil && *d.Contested && len(d.OpposedBy) > 0:
		t.Invalid(opponentPath, "%s is a contest, so it needs an opponent, like opponent: {pool: 8}", d.Name)
	case a.Opponent == nil:
	case d.onlyResisted():
		t.Idle("the opponent resists, and does not roll", opponentPath)
	case *d.Contested:
		contest := demand{recipes: d.OpposedBy.recipes(), rollPath: tacticPath + ".opposed_by"}
		if len(d.OpposedBy) == 0 {
			contest.rollPath = opponentPath + ".roll"
		}
		c.oppose(t, a.Opponent, contest, false)
	default:
		t.Idle(d.Name+" is not a contest", opponentPath, tacticPath+".opposed_by")
	}
}
