package hunter

import (
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/lang"
)

// Rules holds the house rules.
type Rules struct {
	SuccessOn              int    `range:"2..10" default:"8" label:"lowest face that succeeds" help:"The lowest face that is a success."`
	ExceptionalAt          int    `range:"1..50" default:"5" label:"successes for an exceptional success" help:"The successes that make an exceptional success."`
	DicePerSuccess         *int   `range:"0..10" default:"1" label:"dice for each success" help:"What each of a helper's successes adds."`
	HelpersAdd             string `words:"dice,successes" default:"dice" label:"what helpers add" help:"Whether helpers add dice to the primary's pool, or successes to its result."`
	DramaticFailurePenalty *int   `range:"0..50" default:"4" help:"The dice that each helper's dramatic failure costs the primary."`
	MaxBonusDice           *int   `range:"0..100" label:"most bonus dice" help:"The most that helpers can add, before penalties."`
	MaxParticipants        int    `range:"1..50" default:"5" label:"participant limit" help:"The participant limit, primary included."`
	CrowdPenalty           int    `range:"0..50" default:"0" help:"Dice off the primary's roll, once, when over the limit."`
	RepeatPenalty          int    `range:"0..50" default:"0" help:"Dice off each Tactic after a day's first."`
	Ties                   string `words:"hunters,opponent,reroll" label:"who wins ties" help:"Who wins a tied contest. Left out: the hunters, but a lone character rolls again."`
	ChanceDieAgain         bool   `default:"no" label:"10-again on a chance die" help:"A chance die's 10 is rolled again, as in the first edition."`

	BonusDice    lang.Formula `replaces:"dice_per_success,helpers_add,dramatic_failure_penalty,max_bonus_dice" label:"formula for bonus dice" help:"A formula for the primary's net dice from helpers, like max(successes). It may read successes, dramatic_failures, participants and skill."`
	OpponentDice lang.Formula `label:"formula for the opponent's dice" help:"A formula for dice added to the opponent's roll, like participants - 3."`
}

// noteDice names the house rules that bear on any roll.
func (r Rules) noteDice(t *model.Table) {
	t.UseUnder("rules", "success_on", "chance_die_again")
	if r.SuccessOn != 8 {
		t.Note("House rule: a die succeeds on %d or more.", r.SuccessOn)
	}
	if r.ChanceDieAgain {
		t.Note("House rule: a chance die's 10 is rolled again.")
	}
}

func (r Rules) noteExceptional(t *model.Table) {
	t.Use("rules.exceptional_at")
	if r.ExceptionalAt != 5 {
		t.Note("House rule: an exceptional success takes %d.", r.ExceptionalAt)
	}
}

// noteHelp names the house rules that bear on helpers.
func (r Rules) noteHelp(t *model.Table, helpers []roller) {
	t.UseIf(len(helpers) > 0, "nobody helps", bonusDicePath)
	if r.BonusDice != "" {
		if len(helpers) > 0 {
			t.Note("House rule: the primary's dice from helpers are %s.", r.BonusDice)
		}
		return
	}
	t.UseIf(len(helpers) > 0, "nobody helps", "rules.helpers_add", "rules.dice_per_success", "rules.max_bonus_dice")
	atRisk := slices.ContainsFunc(helpers, func(h roller) bool { return h.canFumbleOn(h.plain) })
	t.UseIf(atRisk, "no helper can fail dramatically", "rules.dramatic_failure_penalty")
	if len(helpers) == 0 {
		return
	}
	if r.HelpersAdd == "successes" {
		t.Note("House rule: helpers add successes to the primary's result, not dice. " +
			"A dramatic failure still costs dice.")
	}
	if *r.DicePerSuccess != 1 {
		t.Note("House rule: each of a helper's successes adds %d.", *r.DicePerSuccess)
	}
	if atRisk && *r.DramaticFailurePenalty != 4 {
		t.Note("House rule: a helper's dramatic failure costs %s.", diceText(*r.DramaticFailurePenalty))
	}
	if r.MaxBonusDice != nil {
		t.Note("House rule: helpers add at most %d, before penalties.", *r.MaxBonusDice)
	}
}

// crowdPenalty returns the dice that the primary loses with so many participants.
func (r Rules) crowdPenalty(t *model.Table, participants int) int {
	t.Use("rules.max_participants")
	t.UseIf(participants > r.MaxParticipants, "the group is within the limit", "rules.crowd_penalty")
	if participants > r.MaxParticipants {
		t.Note("The group is over the limit of %d participants. Its odds are given all the same.", r.MaxParticipants)
	}
	return r.diceLostToCrowd(participants)
}

func (r Rules) diceLostToCrowd(participants int) int {
	if participants <= r.MaxParticipants {
		return 0
	}
	return r.CrowdPenalty
}

// The ways to settle a tied contest.
const (
	huntersWinTies   = "hunters"
	opponentWinsTies = "opponent"
	rerollTies       = "reroll"
)

var tiesInWords = map[string]string{
	huntersWinTies:   "the hunters win ties",
	opponentWinsTies: "the opponent wins ties",
	rerollTies:       "both sides roll a tie again",
}

// mayReroll reports whether a tied contest is rolled again.
func (r Rules) mayReroll(alone bool) bool { return r.Ties == rerollTies || r.Ties == "" && alone }

// ties says how a tied contest is settled, for a lone character or for a team.
func (r Rules) ties(t *model.Table, alone bool) string {
	t.Use("rules.ties")
	usual := huntersWinTies
	if alone {
		usual = rerollTies
	}
	if r.Ties != "" && r.Ties != usual {
		t.Note("House rule: %s.", tiesInWords[r.Ties])
		return r.Ties
	}
	t.Note("In the contest %s, and no successes always loses.", tiesInWords[usual])
	return usual
}

func diceText(n int) string { return model.Plural(n, "die", "dice") }
