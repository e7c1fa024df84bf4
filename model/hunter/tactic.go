package hunter

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Tactic is a group action with roles.
type Tactic struct {
	Cell        `scope:"scenario"`
	Tactic      Definition `required:"yes" library:"tactic" help:"The name of a built-in Tactic, the path of a file, or a definition."`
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
	t.Note("The primary risks Willpower for no benefit, so any failure is dramatic.")
	if a.Impossible {
		t.Note("The Tactic is impossible here, and fails whatever is rolled.")
	}

	today := t.Carry(model.Carried{Key: "tactics_today"})
	if a.SecondToday {
		t.Add(model.Increase(today, 1))
	}
	t.Renew(model.Day, today, sim.Set{Var: today, To: 0})
	t.Renew(model.Episode, today, sim.Set{Var: today, To: 0})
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
		if !lead.HasWillpower() {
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
	d, lead := &a.Tactic, primary(t, a.Group)
	participants = []*Member{a.participant(t, a.Group[lead])}
	for i, m := range a.Group {
		if i != lead && m.role() != Out {
			participants = append(participants, a.participant(t, m))
		}
	}
	if len(participants) < 3 {
		t.Note("The group is smaller than the recommended three.")
	}
	leader := participants[0]
	if leader.Effort == Spend {
		t.Forbid(leader.Path("effort"), "a Tactic's primary risks Willpower and cannot also spend it")
	}
	leader.Effort = NoEffort // the Tactic uses up the risk's benefits

	sum := leader.mustMake(t, tacticPath+".primary", d.Primary.recipes(), d.Requires).
		Plus("nobody meets the requirement", -d.someoneShort(participants)).
		Plus("modifier", t.Modifier).Plus("resisted", resist(t, d.ResistedBy, a.Opponent)).
		Plus("crowd", a.Rules.crowd(t, len(participants)))
	c = crew{rules: a.Rules}
	c.lead = c.enlist(t, leader, "leading", sum)
	cast := d.cast(t, participants[1:])
	seated := make([]int, len(cast.roles))
	for _, m := range participants[1:] {
		i := cast.roleOf[m]
		role := cast.roles[i]
		if seated[i]++; seated[i] > role.Max {
			t.Show(m.Name+" ("+model.Spaced(role.Name)+")", "past the role's maximum of %d: no dice and no penalty", role.Max)
			continue
		}
		made := m.mustMake(t, tacticPath+".roles."+role.Name+".roll", role.Roll.recipes(), role.Requires)
		h := c.enlist(t, m, model.Spaced(role.Name), made.Sum)
		if role.NoDice {
			h.succeeds = t.Chance(role.Name+"_success", "someone in the role "+h.job+" succeeds")
			t.Note("The role %s adds no dice, but its dramatic failure still costs the primary.", h.job)
		}
		c.helpers = append(c.helpers, h)
	}
	a.oppose(t, &c)
	c.check(t)
	return c, participants
}

// participant returns a copy of a member, as a Tactic lets them roll.
func (a *Tactic) participant(t *model.Table, m Member) *Member {
	if !m.Hunter {
		t.Forbid(m.Path("hunter"), "only hunters can take part in a Tactic, and %s is not one; give them role: none", m.Name)
	}
	if m.Rote {
		t.Note("No roll in a Tactic is rote, so %s's is not.", m.Name)
		m.Rote = false
	}
	return &m
}

// someoneShort is the shortfall of the participant who comes nearest to the requirement.
func (d *Definition) someoneShort(participants []*Member) int {
	least := d.SomeoneRequires.shortfall(&participants[0].Character, "")
	for _, m := range participants[1:] {
		least = min(least, d.SomeoneRequires.shortfall(&m.Character, ""))
	}
	return least
}

// Opposed reports whether an opponent's dice bear on the Tactic.
func (d *Definition) Opposed() bool { return d.Contested || d.ResistedBy.usesTraits() }

func (a *Tactic) oppose(t *model.Table, c *crew) {
	d := &a.Tactic
	onlyResists := d.ResistedBy.usesTraits() && len(d.OpposedBy) == 0
	switch {
	case a.Opponent == nil && d.Contested && len(d.OpposedBy) > 0:
		t.Invalid(opponentPath, "%s is a contest, so it needs an opponent, like opponent: {pool: 8}", d.Name)
	case a.Opponent == nil || onlyResists:
	case d.Contested:
		c.foe, c.ties = a.Rules.oppose(t, a.Opponent, d.OpposedBy), a.Rules.ties(t, false)
	default:
		t.Note("%s is not a contest, so the opponent does not roll.", d.Name)
	}
}
