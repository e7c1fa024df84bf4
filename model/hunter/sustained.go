package hunter

import (
	"strconv"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// maxTurns is the longest that a Tactic is kept up.
const maxTurns = 100

// An effect is what a sustained Tactic does from turn to turn. The zero effect is that of any other Tactic.
type effect struct {
	// firstTurn passes on how the first roll came out: lostTurn, wonTurn or exceptionalTurn.
	firstTurn sim.Var
	// backfires is the result for the Tactic's Failure effect.
	backfires sim.Var
	// kind tells effects apart that have different results.
	kind string
	// turns is the most turns to win, each of which deals damage.
	turns, damage int
	// report sets the effect's results, which writes lists.
	writes []sim.Var
	report func(progress, *sim.Out)
}

const (
	lostTurn = iota
	wonTurn
	exceptionalTurn
)

// progress is how far a sustained Tactic has got.
type progress struct {
	turnsWon       int8
	anyExceptional bool
	// damage is the opponent's, earlier steps' included.
	damage int16
}

// recordFirstTurn passes the first roll on to the later turns.
func (e effect) recordFirstTurn(roll rollOutcome, out *sim.Out) {
	out.SetIf(e.backfires, !roll.won)
	out.Set(e.firstTurn, turnResult(roll))
}

// turnResult returns lostTurn, wonTurn or exceptionalTurn.
func turnResult(roll rollOutcome) int {
	switch {
	case roll.exceptional:
		return exceptionalTurn
	case roll.won:
		return wonTurn
	}
	return lostTurn
}

// laterTurns plays the turns after the first, until one is lost or none is left.
type laterTurns struct {
	effect effect
	first  *firstRoll
}

type laterTurnsState struct {
	turn     turn
	progress progress
}

func (l laterTurns) parts(t *model.Table) []sim.Part {
	if l.effect.turns > 1 && (l.first.woundedHelpers() > maxWoundedForAllTurns || l.first.rollsInStretches()) {
		return l.turnByTurn(t)
	}
	return []sim.Part{l.rule()}
}

// rule returns one rule for all the turns.
func (l laterTurns) rule() sim.Part {
	rule := &sim.Rule[laterTurnsState]{
		Reads:  append(l.first.woundVars(), l.effect.firstTurn, l.first.opponent.woundVar(), l.first.repeated),
		Writes: l.effect.writes,
		Start:  l.start,
		Roll:   func(s laterTurnsState) sim.Roll { return l.first.roll(s.turn) },
		Next:   l.next,
		End:    func(s laterTurnsState, out *sim.Out) { l.effect.report(s.progress, out) },
		During: func(s laterTurnsState) string { return "turn " + strconv.Itoa(int(s.progress.turnsWon)+1) },
		Tell:   func(s laterTurnsState, outcome int) string { return l.tell(s.turn, outcome) },
	}
	return model.KeyedBy(rule, "later turns", l.progressKey(), l.first.laterRuleKey(false))
}

// noProgress returns the progress before the first turn.
func (l laterTurns) noProgress(in sim.Values) progress {
	var p progress
	if opponent := l.first.opponent; opponent.hasHealth() {
		p.damage = int16(min(in.Get(opponent.damage), *opponent.Health))
	}
	return p
}

func (l laterTurns) start(in sim.Values) laterTurnsState {
	p := l.noProgress(in)
	firstTurn := in.Get(l.effect.firstTurn)
	if firstTurn == lostTurn {
		return endedAt(p)
	}
	first := l.first.woundedTurn(in)
	first.leadModifier += l.first.repeatModifier(in)
	return l.afterWin(p, firstTurn == exceptionalTurn, first)
}

func (l laterTurns) next(s laterTurnsState, outcome int) laterTurnsState {
	s.turn = l.first.next(s.turn, outcome)
	switch {
	case s.turn.won:
		return l.afterWin(s.progress, l.first.outcome(s.turn).exceptional, s.turn)
	case s.turn.phase == over:
		return endedAt(s.progress)
	}
	return s
}

// tell says how a turn comes out, at its last roll.
func (l laterTurns) tell(s turn, outcome int) string {
	after := l.first.next(s, outcome)
	switch {
	case after.phase != over:
		return ""
	case !after.won:
		return "the cell loses the turn, and the Tactic ends"
	case l.first.outcome(after).exceptional:
		return "the cell wins the turn with an exceptional success"
	}
	return "the cell wins the turn"
}

// countWin adds a turn that is won, and reports whether another follows.
func (l laterTurns) countWin(p progress, exceptional bool) (after progress, goesOn bool) {
	opponent := l.first.opponent
	p.turnsWon++
	p.anyExceptional = p.anyExceptional || exceptional
	if opponent.hasHealth() {
		p.damage += int16(l.effect.damage)
	}
	burntDown := l.effect.damage > 0 && opponent.isDown(int(p.damage))
	return p, int(p.turnsWon) < l.effect.turns && !burntDown
}

// afterWin counts a turn that is won, and begins the next if there is one.
func (l laterTurns) afterWin(p progress, exceptional bool, won turn) laterTurnsState {
	p, goesOn := l.countWin(p, exceptional)
	if !goesOn {
		return endedAt(p)
	}
	next := turn{wounds: won.wounds, leadModifier: won.leadModifier}
	next.opponentModifier = l.first.opponent.woundModifier(int(p.damage))
	return laterTurnsState{progress: p, turn: l.first.begin(next)}
}

func endedAt(p progress) laterTurnsState {
	return laterTurnsState{progress: p, turn: turn{phase: over}}
}
