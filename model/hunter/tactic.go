package hunter

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Tactic is a group action with roles.
type Tactic struct {
	Cell        `scope:"scenario"`
	Tactic      Definition `required:"yes" library:"Tactic" label:"Tactic" whose:"the Tactic's" help:"The name of a built-in Tactic, the path of a file, or a definition."`
	Opponent    *Opponent  `file:"yes" whose:"the opponent's" help:"The monster."`
	Impossible  bool       `rare:"yes" default:"no" help:"It could never have worked, and fails outright."`
	SecondToday bool       `rare:"yes" default:"no" label:"second Tactic today" help:"The cell has used a Tactic today already."`
	Turns       int        `rare:"yes" range:"1..100" default:"10" help:"The most turns that a sustained Tactic is kept up."`
	Distance    *int       `rare:"yes" range:"1..10000" help:"For Corral: how far the monster must go. Left out, it takes one turn."`
}

// recommendedParticipants is the smallest cell that the rules recommend for a Tactic.
const recommendedParticipants = 3

// Build implements [model.Action].
func (a *Tactic) Build(t *model.Table) {
	a.Tactic.check(t)
	results := declareRollResults(t, a.Tactic.Name)
	participants := a.participants(t)
	first := firstRoll{team: a.team(t, participants), effort: Risk, hasBonusDice: true, impossible: a.Impossible}
	first.givenBonus = a.givenBonus
	a.noteReadings(t)
	noteKept(t, a.Group, a.Opponent, a.Tactic.required())
	today := a.carryTacticsToday(t)
	if a.Rules.RepeatPenalty > 0 {
		first.repeated = today
		t.Note("House rule: each Tactic after a day's first loses %s.", diceText(a.Rules.RepeatPenalty))
	}

	sustained := a.effect(t, first.opponent)
	successes := t.Measure("successes", "successes on the first roll")
	first.writes = append(results.vars(), successes, sustained.backfires, sustained.firstTurn)
	first.reportKey = "Tactic"
	first.report = func(roll rollOutcome, out *sim.Out) {
		results.set(out, roll)
		out.Set(successes, roll.successes)
		sustained.recordFirstTurn(roll, out)
	}

	parts := a.initiative(t, participants, first.opponent != nil)
	if sustained.turns > 1 {
		parts = append(parts, sim.Block{Title: "turn", From: 1})
	}
	parts = append(parts, first.parts(t)...)
	if sustained.firstTurn != sim.None {
		parts = append(parts, laterTurns{effect: sustained, first: &first}.parts(t)...)
	}
	parts = append(parts, model.Increase(today, 1))
	t.Add(a.ifAttempted(t, &first.team, results.failure, parts)...)
}

func (a *Tactic) noteReadings(t *model.Table) {
	if source := a.Tactic.Source; source != "" {
		t.Note("%s", source)
	}
	t.Note("The primary risks Willpower to start the Tactic, in place of a risk's usual two benefits. " +
		"So any failure is dramatic.")
	t.Use("action.impossible")
	if a.Impossible {
		t.Note("The Tactic is impossible here, and fails whatever is rolled.")
	}
}

// carryTacticsToday returns the count of the Tactics that the cell has used today.
func (a *Tactic) carryTacticsToday(t *model.Table) sim.Var {
	today := t.Carry(model.Carried{Key: "tactics_today"})
	if a.SecondToday {
		t.Add(model.Increase(today, 1))
	}
	t.Reset(today, model.Day, model.Episode)
	t.UseIf(t.InMission() || a.SecondToday, "this is the day's first Tactic", "rules.repeat_penalty")
	t.UseIf(t.InMission() || a.Rules.RepeatPenalty > 0, "there is no repeat penalty", "action.second_today")
	return today
}

// participants returns copies of all who take part, the primary first. Helpers past a role's maximum are among them.
func (a *Tactic) participants(t *model.Table) []*Member {
	var participants []*Member
	for _, place := range findParticipants(t, a.Group, a.Tactic.roles()) {
		m, able := inTactic(*a.Group[place].inStep(t))
		t.Use(m.Path("hunter"))
		if !able {
			t.Forbid(m.Path("hunter"),
				"only hunters can take part in a Tactic, and %s is not one; give them role: none", m.Name)
		}
		participants = append(participants, m)
	}
	if len(participants) < recommendedParticipants {
		t.Note("The group is smaller than the recommended three.")
	}
	return participants
}

// inTactic returns a copy of a member as a Tactic lets them roll, and whether it lets them take part at all.
func inTactic(m Member) (*Member, bool) {
	m.Rote = false
	return &m, *m.Hunter
}

// team makes everyone's pools.
func (a *Tactic) team(t *model.Table, participants []*Member) team {
	tm := team{rules: a.Rules, isTactic: true, rollsAgain: a.mayGoOn()}
	primary := a.addLeader(t, &tm, participants)
	for _, s := range a.seatHelpers(t, participants) {
		tm.addSeatedHelper(t, s)
	}
	tm.useFormulas(t, len(participants), primary, a.Tactic.primaryRoll())
	a.addOpponent(t, &tm)
	tm.check(t)
	a.Rules.noteHelp(t, tm.helpers)
	tm.sortCrowd(t)
	return tm
}

// addLeader makes the primary's pool, and returns what it is made of.
func (a *Tactic) addLeader(t *model.Table, tm *team, participants []*Member) basePool {
	d := &a.Tactic
	leader := participants[0]
	if leader.Effort == Spend {
		t.Forbid(leader.Path("effort"), "a Tactic's primary risks Willpower and cannot also spend it")
	}
	leader.Effort = NoEffort // the risk adds nothing to the pool
	t.Idle("starting the Tactic is what the primary's risk buys", leader.Path("benefits"))
	d.useSomeoneRequires(t, participants)
	primary := leader.requirePool(t, d.primaryRoll())
	sum := primary.Plus("nobody meets the requirement", -d.someoneShort(participants...))
	sum = sum.Plus("modifier", t.Modifier())
	sum = sum.Plus("resisted", -resistance(t, d.ResistedBy, tacticPath+".resisted_by", a.Opponent))
	sum = sum.Plus("crowd", -a.Rules.crowdPenalty(t, len(participants)))
	resisted := 0
	if a.Opponent != nil && d.onlyResisted() {
		resisted = tm.resistWithWillpower(t, a.Opponent)
	}
	mayTie := a.Opponent != nil && a.Rules.mayReroll(false)
	tm.lead = tm.newRoller(t, leader, "leading", sum, resisted, tm.rollsAgain || mayTie)
	return primary
}

func (tm *team) addSeatedHelper(t *model.Table, s seat) {
	job := model.Spaced(s.role.Name)
	if s.surplus {
		if s.Rolled != "" {
			t.Forbid(s.Path("rolled"), "%s has rolled, but is past the maximum of %d in the role %s",
				s.Name, *s.role.Max, job)
		}
		t.Show(s.Name+" ("+job+")", "past the role's maximum of %d: no dice and no penalty", *s.role.Max)
		t.SitOut(s.Entry())
		return
	}
	h := tm.newHelper(t, s.Member, job, s.requirePool(t, s.role.roll()).Sum)
	h.roleName = s.role.Name
	if s.role.NoDice {
		h.succeeds = t.Chance(s.role.successResult(), "someone in the role "+job+" succeeds",
			model.Not("nobody in the role "+job+" succeeds"))
		t.Note("The role %s adds no dice, but its dramatic failure still costs the primary.", job)
	}
	tm.helpers = append(tm.helpers, h)
}

func (a *Tactic) addOpponent(t *model.Table, tm *team) {
	d := &a.Tactic
	switch {
	case a.Opponent == nil:
		if *d.Contested && len(d.OpposedBy) > 0 {
			t.Invalid(opponentPath, "%s is a contest, so it needs an opponent, like opponent: {pool: 8}", d.Name)
		}
	case d.onlyResisted():
		t.Idle("the opponent resists, and does not roll", opponentPath)
	case *d.Contested:
		roll := rollSpec{recipes: d.OpposedBy.recipes(), rollPath: tacticPath + ".opposed_by"}
		if len(d.OpposedBy) == 0 {
			roll.rollPath = opponentPath + ".roll"
		}
		tm.contest(t, a.Opponent, roll, false)
	default:
		t.Idle(d.Name+" is not a contest", opponentPath, tacticPath+".opposed_by")
	}
}
