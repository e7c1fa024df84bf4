package hunter

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Task holds the inputs that a lone roll and Teamwork share.
type Task struct {
	Cell       `scope:"scenario"`
	Roll       Formula   `help:"The traits rolled, like wits + investigation. Not needed where members have a pool."`
	Opponent   *Opponent `file:"yes" whose:"the opponent's" help:"Makes the roll a contest, or is the target who resists it."`
	ResistedBy Formula   `rare:"yes" label:"resistance" help:"The opponent's trait, or a number, that comes off the primary's pool."`
	Extended   *Extended `rare:"yes" label:"extended action" help:"Makes it several rolls towards a total."`
}

// Roll is one character's roll.
type Roll struct{ Task }

// Teamwork is a roll with helpers.
type Teamwork struct{ Task }

// Build implements [model.Action].
func (a *Roll) Build(t *model.Table) {
	participants := findParticipants(t, a.Group, nil)
	lead := a.Group[participants[0]].Name
	for _, other := range participants[1:] {
		t.Idle("only "+lead+" rolls", a.Group[other].Entry())
		t.Note("Only %s rolls. For the others to help, use hunter.teamwork.", lead)
	}
	a.build(t, participants[:1], false)
}

// Build implements [model.Action].
func (a *Teamwork) Build(t *model.Table) { a.build(t, findParticipants(t, a.Group, nil), true) }

// build lays out a roll by the members at these places in the group, of whom the first leads.
func (a *Task) build(t *model.Table, participants []int, isTeamwork bool) {
	tm, primary := a.team(t, participants, isTeamwork)
	results := declareRollResults(t, "the roll")
	successes := t.Measure("successes", "successes")
	first := firstRoll{team: tm, effort: tm.lead.Effort, hasBonusDice: isTeamwork, givenBonus: a.givenBonus}
	noteKept(t, a.Group, a.Opponent, nil)
	if a.Extended != nil {
		t.Add(tm.ifStanding(t, results.failure, a.Extended.parts(t, first, primary, results, successes))...)
		return
	}
	first.writes = append(results.vars(), successes)
	first.reportKey = "task"
	first.report = func(roll rollOutcome, out *sim.Out) {
		results.set(out, roll)
		out.Set(successes, roll.successes)
	}
	t.Add(tm.ifStanding(t, results.failure, first.parts(t))...)
}

// ifStanding runs a roll only if no earlier step has put its primary out.
func (tm *team) ifStanding(t *model.Table, failure sim.Var, parts []sim.Part) []sim.Part {
	wounds := tm.lead.wounds
	if wounds == sim.None {
		return parts
	}
	unable := t.Chance(notAttempted, tm.lead.Name+" is out, and cannot roll", model.PartOf("failure"), model.Bad,
		model.Not(tm.lead.Name+" can make the attempt"))
	standing := func(in sim.Values) bool { return in.Get(wounds) != takenOut }
	return ifAble([]sim.Var{wounds}, standing, "standing", unable, failure, parts)
}

// team makes everyone's pools, and also returns what the primary's is made of.
func (a *Task) team(t *model.Table, participants []int, isTeamwork bool) (team, basePool) {
	lead := a.Group[participants[0]].inStep(t)
	alone := len(participants) == 1
	roll := a.skillOptions().choose(participants).roll
	primary := lead.requirePool(t, roll)
	sum := primary.Plus("modifier", t.Modifier())
	sum = sum.Plus("resisted", -resistance(t, a.ResistedBy, "action.resisted_by", a.Opponent))
	if isTeamwork {
		sum = sum.Plus("crowd", -a.Rules.crowdPenalty(t, len(participants)))
	}
	tm := team{rules: a.Rules, rollsAgain: a.Extended != nil}
	resisted := 0
	if a.Opponent != nil && !a.contested() {
		resisted = tm.resistWithWillpower(t, a.Opponent)
	}
	job := "leading"
	if alone {
		job = ""
	}
	tm.lead = tm.newRoller(t, lead, job, sum, resisted, tm.rollsAgain || a.contested() && a.Rules.mayReroll(alone))
	for _, place := range participants[1:] {
		m := a.Group[place].inStep(t)
		if m.role(nil) == helpingRole {
			t.Use(m.Path("role"))
		}
		tm.helpers = append(tm.helpers, tm.newHelper(t, m, helpingRole, m.requirePool(t, roll).Sum))
	}
	tm.useFormulas(t, len(participants), primary, roll)
	if a.contested() {
		tm.contest(t, a.Opponent, rollSpec{rollPath: opponentPath + ".roll"}, alone)
		if a.ResistedBy.usesTraits() {
			// Without a roll it would only resist, even if what it rolls is its pool.
			t.Use(opponentPath + ".roll")
		}
	}
	tm.check(t)
	if isTeamwork {
		a.Rules.noteHelp(t, tm.helpers)
	}
	tm.sortCrowd(t)
	return tm, primary
}

// contested is false for an opponent who only resists.
func (a *Task) contested() bool {
	return a.Opponent != nil && (len(a.Opponent.Roll) > 0 || !a.ResistedBy.usesTraits())
}
