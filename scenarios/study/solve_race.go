package study

import (
	"cmp"
	"math"
	"slices"
)

// raceConfidence is high since a race looks at many candidates, several times each.
const raceConfidence = 0.99999

// These keep the trials of a search's stages apart from each other, and from those of [runner.pick].
const (
	raceStreams  = 1 << 16
	surveyStream = 2 << 48
	settleStream = 3 << 48
)

// A verdict says which place on a scale is nearest to the target.
type verdict struct {
	best int
	// contenders lists those that are not clearly further.
	contenders []int
}

// choose simulates some places to find the nearest to the target. Of any twins, the first stands for all.
func (v *valueSearch) choose(places []int) (verdict, error) {
	firsts := v.firstTwins(places, v.goalPass())
	var distinct []int
	for i, place := range places {
		if firsts[i] == place {
			distinct = append(distinct, place)
		}
	}
	found, err := v.chooseAmong(distinct)
	if err != nil {
		return found, err
	}
	for i, place := range places {
		if firsts[i] == place {
			continue
		}
		v.recordTwin(place, v.seen[firsts[i]])
		if slices.Contains(found.contenders, firsts[i]) {
			found.contenders = append(found.contenders, place)
		}
	}
	return found, nil
}

// chooseAmong is choose for places that all differ. If it is saving trials, it begins with a race.
func (v *valueSearch) chooseAmong(places []int) (verdict, error) {
	if v.saving {
		var err error
		places, err = v.race(places)
		if err != nil {
			return verdict{}, err
		}
		if len(places) == 1 {
			return verdict{places[0], places}, nil
		}
	}
	nearness := func(value float64) float64 { return -math.Abs(value - v.target) }
	picker := *v.runner
	if v.saving {
		// Many are left only where the odds are level, and then little hangs on the choice.
		picker.Trials = v.shareOfTrials(int64(min(len(places)/2, trialsPerRound)))
	}
	picked, results, err := picker.pick(chosen(v.jobs, places), nearness, 1)
	if err != nil {
		return verdict{}, err
	}
	v.recordAll(places, results)
	best := places[picked[0]]
	// One that is behind by several times the noise will be seen to be so with few trials.
	isFarBehind := func(place int) bool {
		d := Difference(v.figure(place), v.figure(best))
		return d == nil || nearness(v.figure(best).Value)-nearness(v.figure(place).Value) > 1.5*(d.High-d.Low)
	}
	return verdict{best, slices.DeleteFunc(places, isFarBehind)}, nil
}

// settle moves a choice that luck has made on a level stretch to the end of it that is nearer to the present value.
func (v *valueSearch) settle(found verdict) (verdict, error) {
	inwards := cmp.Compare(v.scale.now, found.best)
	// Counted in steps inwards from the choice, level is on the stretch and off is not.
	level, off := 0, 1
	at := func(steps int) int { return found.best + steps*inwards }
	for off <= distance(found.best, v.scale.now) && (!v.tried[at(off)] || slices.Contains(found.contenders, at(off))) {
		off++
	}
	if off == 1 || sideOf(v.figure(found.best), v.target) == 0 {
		return found, nil
	}
	// On one stream, values that make the same rolls give the very same figure.
	p := v.goalPass()
	p.stream = settleStream
	p.trials = v.Trials
	if v.saving {
		p.trials = v.shareOfTrials(4)
	}
	if err := v.runAt([]int{found.best}, p); err != nil {
		return found, err
	}
	// The whole stretch is often level, so its far end goes first.
	for steps := off - 1; level+1 < off; steps = (level + off) / 2 {
		if err := v.runAt([]int{at(steps)}, p); err != nil {
			return found, err
		}
		if v.isNoWorse(v.figure(at(steps)), v.figure(found.best)) {
			level = steps
		} else {
			off = steps
		}
	}
	if level == 0 {
		return found, nil
	}
	return verdict{at(level), []int{at(level)}}, nil
}

// isNoWorse reports whether a simulated figure is as near to the target as the top one, but for
// noise that is small beside their miss.
func (v *valueSearch) isNoWorse(f, top *Figure) bool {
	d := Difference(f, top)
	if d == nil {
		return false
	}
	miss := math.Abs(top.Value - v.target)
	margin := (d.High - d.Low) / 2
	return d.Value == 0 || math.Abs(f.Value-v.target)-miss < margin && margin < miss/4
}

// race simulates some places with four times the trials in each round, and drops each once it is surely
// further from the target than another. It returns those that are left when a round would cost a whole run.
func (v *valueSearch) race(left []int) ([]int, error) {
	p := v.goalPass()
	p.trials = fewestTrials
	p.confidence = raceConfidence
	for round := uint64(1); ; round++ {
		p.stream = (raceStreams + round) << 32
		// What was tried on the way here has had its first round.
		due := slices.DeleteFunc(slices.Clone(left), func(place int) bool { return round == 1 && v.tried[place] })
		results, err := v.run(chosen(v.jobs, due), p)
		if err != nil {
			return nil, err
		}
		v.recordAll(due, results)
		// reach is how far from the target the nearest can be.
		reach := math.Inf(1)
		for _, place := range left {
			if f := v.figure(place); f.Exists() {
				reach = min(reach, max(f.High-v.target, v.target-f.Low))
			}
		}
		if math.IsInf(reach, 1) {
			return left, nil // the goal may be too rare to show in so few trials
		}
		left = slices.DeleteFunc(left, func(place int) bool {
			f := v.figure(place)
			return !f.Exists() || max(f.Low-v.target, v.target-f.High) > reach
		})
		p.trials *= 4
		if len(left) == 1 || p.trials*int64(len(left)) > v.Trials {
			return left, nil
		}
	}
}

func (v *valueSearch) recordAll(places []int, results []Result) {
	for i, place := range places {
		v.record(place, results[i])
	}
}
