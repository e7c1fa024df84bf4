package hunter

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// tacticsTable has the Tactics that can be fielded, the fight, and then the Tactics that cannot.
func (s *cellSheet) tacticsTable() model.OverviewTable {
	t := model.OverviewTable{
		Heading: "Tactics, best first",
		Columns: slices.Concat(model.TextColumns("Tactic"), model.NumberColumns("Odds", "WP"),
			model.TextColumns("Line-up (dice)")),
	}
	var unable [][]string
	for _, f := range s.tactics {
		if !isPlayable(f) {
			unable = append(unable, []string{f.Label, "–", "", model.Capital(s.whyNot(f)) + "."})
			continue
		}
		tm := playedTeam(f)
		var helpers []*Character
		for _, h := range tm.helpers {
			helpers = append(helpers, &h.Character)
		}
		t.Add(f.Label, f.Main.Text, strconv.Itoa(1+pointsUsed(helpers)), s.lineUp(f, tm)+"."+effectsText(f))
	}
	for _, f := range s.fights {
		t.Add(s.fightRow(f)...)
	}
	t.Rows = append(t.Rows, unable...)
	return t
}

// rebuild runs part of a played action's Build again, to learn the dice that it made.
func rebuild(move model.Move, part buildFunc) {
	move.Action = part
	new(model.Sheet).Table(model.Place{}).Play(move)
}

// playedTeam returns the dice of a Tactic that is playable.
func playedTeam(f model.Finding) team {
	a := f.Move.Action.(*Tactic)
	var tm team
	rebuild(f.Move, func(t *model.Table) { tm = a.team(t, a.participants(t)) })
	return tm
}

// effortMade returns the character's effort, unless they cannot make it.
func (c *Character) effortMade() string {
	if !c.hasWillpower() || c.Effort == Risk && !c.canRisk() {
		return NoEffort
	}
	return c.Effort
}

// pointsUsed counts the points of Willpower that some characters risk or spend.
func pointsUsed(characters []*Character) int {
	count := 0
	for _, c := range characters {
		if c.effortMade() != NoEffort {
			count++
		}
	}
	return count
}

// briefDice is a pool as it stands in brackets after a name: "5", or "7, 9-again, risks".
func (c *Character) briefDice(pool Pool) string {
	if outcome, rolled := c.Rolled.outcome(); rolled {
		return "rolled " + saySuccesses(outcome)
	}
	text := strings.Replace(pool.String(), diceText(pool.Dice), strconv.Itoa(pool.Dice), 1)
	text = strings.TrimPrefix(text, "a ")
	if effort := c.effortMade(); effort != NoEffort {
		text += ", " + effort + "s"
	}
	return text
}

// lineUp says who does what in a Tactic, with their dice and the opponent's.
func (s *cellSheet) lineUp(f model.Finding, tm team) string {
	a := f.Move.Action.(*Tactic)
	who := func(r roller) string { return s.short[r.Name] + " (" + r.briefDice(r.first) + ")" }
	if a.SecondToday {
		tm.lead.first = tm.lead.first.plus(-a.Rules.RepeatPenalty)
	}
	clauses := []string{who(tm.lead) + " leads"}
	if own := tm.lead.first.Dice; own <= 0 && tm.lead.Rolled == "" && len(tm.helpers) > 0 {
		// It is no chance die yet, since help is still to come.
		dice := "help only"
		if own < 0 {
			dice = "help less " + strconv.Itoa(-own)
		}
		clauses[0] = s.short[tm.lead.Name] + " (" + dice + ") leads"
	}
	for _, role := range a.Tactic.roles().names() {
		var names []string
		for _, h := range tm.helpers {
			if h.job == model.Spaced(role) {
				names = append(names, who(h))
			}
		}
		if len(names) > 0 {
			clauses = append(clauses, model.Spaced(role)+": "+strings.Join(names, ", "))
		}
	}
	switch resisted, _ := a.opposingDice(); {
	case a.Impossible:
		clauses = append(clauses, "impossible here")
	case tm.opponent != nil:
		clauses = append(clauses, "against "+tm.opponent.briefDice(tm.opponent.first))
	case a.Tactic.onlyResisted():
		clauses = append(clauses, "resisted by "+strconv.Itoa(resisted))
	default:
		clauses = append(clauses, "unopposed")
	}
	return strings.Join(clauses, "; ")
}

// effectsText gives the chances of what a Tactic goes on to do, and of its Failure effect.
func effectsText(f model.Finding) string {
	var text string
	if f.Main.Key == "arrives" {
		text += " The odds are for the whole distance."
	}
	if downed := f.Figure("downed"); downed.Text != "" {
		text += " It burns to its last box: " + downed.Rough + "."
	}
	for _, key := range []string{"inferno", "monster_acts"} {
		if effect := f.Figure(key); effect.Text != "" {
			text += " Failure: " + effect.Label + ", " + effect.Rough + "."
		}
	}
	return text
}

// fightRow is the fight's row among the Tactics.
func (s *cellSheet) fightRow(f model.Finding) []string {
	label := model.Capital(f.Label)
	if !isPlayable(f) {
		return []string{label, "–", "", model.Capital(f.NotPlayable) + "."}
	}
	a := f.Move.Action.(*Fight)
	var attacks []string
	var fighters []*Character
	var against string
	rebuild(f.Move, func(t *model.Table) {
		for _, m := range a.fighting(t) {
			if m.startsDown() {
				continue
			}
			hunter := a.Rules.hunterAttacker(t, m)
			pool := hunter.pool(m.effortMade() != NoEffort, m.startingDamage(), a.Opponent.defense())
			attacks = append(attacks, s.short[m.Name]+" ("+m.briefDice(pool)+")")
			fighters = append(fighters, &m.Character)
		}
		o := a.Rules.opposingAttacker(t, a.Opponent)
		against = o.briefDice(o.pool(o.effortMade() != NoEffort, o.startingDamage(), 0))
		if o.meetsDefense() {
			against += " less Defense"
		}
	})
	cost := strconv.Itoa(pointsUsed(fighters))
	if slices.ContainsFunc(fighters, func(c *Character) bool { return c.effortMade() == Spend }) {
		cost += "+" // they spend on every attack
	}
	text := fmt.Sprintf("%s; against %s. Someone is taken out: %s. It lasts about %s.",
		strings.Join(attacks, ", "), against, f.Figure("anyone_down").Rough,
		model.Plural(int(math.Round(f.Figure("turns").Value)), "turn", "turns"))
	return []string{label, f.Main.Text, cost, text}
}

// whyNot says in a few words why the cell cannot field a Tactic.
func (s *cellSheet) whyNot(f model.Finding) string {
	a, isRead := f.Move.Action.(*Tactic)
	if !isRead {
		return f.NotPlayable
	}
	return cmp.Or(a.tooFew(), a.unfilledPart(), a.opponentLacks(), a.tooFewAble(), f.NotPlayable)
}

// ableHunters returns those who can take part in a Tactic at all.
func (a *Tactic) ableHunters() []Member {
	return slices.DeleteFunc(slices.Clone(a.Group), func(m Member) bool {
		return !*m.Hunter || m.startsDown()
	})
}

// tooFew says so if the Tactic takes more hunters than there are, or than the rules allow.
func (a *Tactic) tooFew() string {
	roles := a.Tactic.roles()
	fewest := make(headcount, len(roles))
	needed := 1
	for i, role := range roles {
		fewest[i] = role.Min
		needed += role.Min
	}
	needed += roles.missing(fewest)
	takes := "it takes " + model.Plural(needed, "hunter", "hunters")
	if able := len(a.ableHunters()); able < needed {
		return fmt.Sprintf("%s, and they have %d", takes, able)
	}
	if a.Rules.MaxParticipants < needed {
		return fmt.Sprintf("%s, and the participant limit is %d", takes, a.Rules.MaxParticipants)
	}
	return ""
}

// lackedByAll returns the Attributes for want of which nobody can make a roll, or "" if someone can.
func lackedByAll(group []Member, roll rollSpec) string {
	var lacked []string
	for _, m := range group {
		pool, able := m.bestPool(roll)
		if able {
			return ""
		}
		lacked = appendNew(lacked, cmp.Or(model.Title(pool.missing), "a pool"))
	}
	return model.JoinWords(lacked, "or")
}

// unfilledPart names the first part that the Tactic needs and nobody can take.
func (a *Tactic) unfilledPart() string {
	hunters := a.ableHunters()
	if lacked := lackedByAll(hunters, a.Tactic.primaryRoll()); lacked != "" {
		return "nobody can lead: their sheets lack " + lacked
	}
	canLead := func(m Member) bool {
		_, able := m.bestPool(a.Tactic.primaryRoll())
		return able && m.canRisk() && m.Effort != Spend
	}
	if !slices.ContainsFunc(hunters, canLead) {
		return "nobody who could lead can risk Willpower"
	}
	for _, role := range a.Tactic.roles() {
		if lacked := lackedByAll(hunters, role.roll()); lacked != "" && role.Min > 0 {
			return "nobody can take the role " + model.Spaced(role.Name) + ": their sheets lack " + lacked
		}
	}
	return ""
}

// opponentLacks names the trait for want of which the opponent cannot roll or resist.
func (a *Tactic) opponentLacks() string {
	if _, able := a.opposingDice(); able || a.Opponent == nil || !a.Tactic.opposed() {
		return ""
	}
	rolls := a.Opponent.Roll
	if len(rolls) == 0 {
		rolls = slices.Concat(a.Tactic.OpposedBy, a.Tactic.ResistedBy)
	}
	var lacked []string
	for _, trait := range traitsIn(rolls.recipes()) {
		if _, known := a.Opponent.Traits.rating(trait); !known {
			lacked = appendNew(lacked, model.Title(trait))
		}
	}
	if len(lacked) == 0 {
		return "the opponent needs a pool"
	}
	return "the opponent has no " + model.JoinWords(lacked, "or") + ", and no pool"
}

// tooFewAble says so if each part could be taken, but not all at once.
func (a *Tactic) tooFewAble() string {
	if _, err := a.Sample(context.Background(), model.Search{Top: 1}); err != nil {
		return "too few of them have the Attributes that its roles roll"
	}
	return ""
}
