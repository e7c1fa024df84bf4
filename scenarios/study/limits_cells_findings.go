package study

import (
	"slices"

	"github.com/teamodds/teamodds/sim/stats"
)

// OutOfLineBy is how far a Tactic's figure must be from the median of all, with its whole interval, to be out of line.
const OutOfLineBy = 0.10

// CellAdvice says which cap or crowd penalty keeps the most cells inside the band. A cell that
// cannot field an action is outside. For several actions, each share is the mean of theirs.
type CellAdvice struct {
	// InBand is the share of cells inside the band, by participants − 1.
	InBand []stats.Estimate
	// Cap is the size with the largest share, or 0 if no cell is ever inside.
	// Of several, it is the largest within the limit, or else the smallest.
	Cap int
	// AsGood lists the other sizes that are not clearly worse.
	AsGood []int
	// Gain is the cap's share less the limit's, cell by cell. Its interval allows for the cap's being
	// the best of several. It is nil if the limit was not tried, or there is no cap or only one cell.
	Gain *stats.Estimate
	// Crowds has an entry for each crowd penalty from 0, until no harsher one can do better: the share
	// inside the band, averaged over the sizes above the limit. It is empty if there are no such sizes.
	Crowds []stats.Estimate
	// CrowdPenalty is the least with the largest share.
	CrowdPenalty int
	// OwnCrowds is the share under the rules' own penalty, and CrowdGain the best one's lead over it, as Gain is.
	OwnCrowds stats.Estimate
	CrowdGain *stats.Estimate
}

// BeatsLimit reports whether the cap keeps clearly more cells inside the band than the rules' limit does.
func (a CellAdvice) BeatsLimit() bool { return isClearGain(a.Gain) }

// BeatsPenalty reports whether the crowd penalty keeps clearly more cells inside than the rules' own does.
func (a CellAdvice) BeatsPenalty() bool { return isClearGain(a.CrowdGain) }

func isClearGain(d *stats.Estimate) bool { return d != nil && d.Low > 0 }

// Compares reports whether a set has enough rows to tell which are out of line.
func (set *CellSet) Compares() bool { return len(set.Rows) >= 5 }

// findOutOfLine compares each row with the median of all.
func (set *CellSet) findOutOfLine(goal Goal) {
	var means, unfielded []float64
	for _, row := range set.Rows {
		result := &row.Results[set.Judged-1]
		unfielded = append(unfielded, result.Spread.CannotField.Value)
		if f := goal.of(result); f.Exists() {
			means = append(means, f.Value)
		}
	}
	if len(means) > 0 {
		set.Median = median(means)
	}
	if !set.Compares() {
		return
	}
	for i := range set.Rows {
		row := &set.Rows[i]
		result := &row.Results[set.Judged-1]
		row.HardToField = result.Spread.CannotField.Low > median(unfielded)+OutOfLineBy
		switch f := goal.of(result); {
		case !f.Exists():
		case f.Low > set.Median+OutOfLineBy:
			row.OutOfLine = Above
		case f.High < set.Median-OutOfLineBy:
			row.OutOfLine = Below
		}
	}
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// findCaps finds the best cap for each row, and for all together.
func (set *CellSet) findCaps(band *Band) {
	bySize := make([][]sample, len(set.Rows[0].Results))
	for i := range set.Rows {
		row := &set.Rows[i]
		inside := make([]sample, len(bySize))
		for k := range bySize {
			inside[k] = row.fielded.goals(k+1).on(Inside, band)
			bySize[k] = append(bySize[k], inside[k])
		}
		row.Advice.chooseCap(inside, set.Limit)
	}
	together := make([]sample, len(bySize))
	for k, rows := range bySize {
		together[k] = averaged(rows)
	}
	set.Advice.chooseCap(together, set.Limit)
}

// chooseCap is given the cells that are inside the band, by participants − 1.
func (a *CellAdvice) chooseCap(inside []sample, limit int) {
	best := 0.0
	for i, cells := range inside {
		share := cells.share()
		a.InBand = append(a.InBand, share)
		tiesNearerLimit := a.Cap > 0 && i+1 <= limit && share.Value > best-rounding
		if share.Value > best+rounding || tiesNearerLimit {
			best = share.Value
			a.Cap = i + 1
		}
	}
	if a.Cap == 0 {
		return
	}
	for i, cells := range inside {
		gain := inside[a.Cap-1].minus(cells, max(len(inside)-1, 1))
		if i+1 == limit {
			a.Gain = gain
		}
		if i+1 != a.Cap && !isClearGain(gain) {
			a.AsGood = append(a.AsGood, i+1)
		}
	}
}

// A penaltySearch follows the cells over the limit as the crowd penalty grows.
type penaltySearch struct {
	// inside has, for each penalty from 0, the share of those sizes at which each cell is inside the band.
	inside []sample
	best   int
	// done is set once no harsher penalty can do better.
	done bool
}

// add takes the next penalty's cells that are inside the band, and those that do better than it.
func (p *penaltySearch) add(inside, tooGood sample) {
	p.inside = append(p.inside, inside)
	share := inside.share().Value
	if share > p.inside[p.best].share().Value+rounding {
		p.best = len(p.inside) - 1
	}
	p.done = share+tooGood.share().Value <= p.inside[p.best].share().Value+rounding
}

// advise gives the search's outcome, against the rules' own penalty.
func (p *penaltySearch) advise(a *CellAdvice, own sample) {
	for _, cells := range p.inside {
		a.Crowds = append(a.Crowds, cells.share())
	}
	a.CrowdPenalty = p.best
	a.OwnCrowds = own.share()
	a.CrowdGain = p.inside[p.best].minus(own, max(len(p.inside)-1, 1))
}

// findCellPenalties finds the best crowd penalty for each row, and for all together.
func (r *runner) findCellPenalties(l *Limits, set *CellSet) error {
	if l.Cells.Most <= set.Limit {
		return nil
	}
	// Line-ups are solved in order to be chosen, so simulating each penalty too would only add noise.
	solver := *r
	solver.report = new(*r.report)
	solver.report.Method = Exact
	better := l.Goal.betterSide()
	searches := make([]penaltySearch, len(set.Rows))
	var together penaltySearch
	all := make([]int, len(set.Rows))
	for i := range all {
		all[i] = i
	}
	for penalty := 0; penalty <= harshestPenalty; penalty++ {
		open := slices.DeleteFunc(slices.Clone(all), func(i int) bool { return searches[i].done && together.done })
		fielded, err := solver.withPenalty(set, open, penalty)
		if err != nil {
			return err
		}
		inside := make([]sample, len(open))
		tooGood := make([]sample, len(open))
		for k, i := range open {
			inside[k] = fielded[k].crowdsOn(Inside, l.Band)
			tooGood[k] = fielded[k].crowdsOn(better, l.Band)
			if !searches[i].done {
				searches[i].add(inside[k], tooGood[k])
			}
		}
		if !together.done {
			together.add(averaged(inside), averaged(tooGood))
		}
	}
	written, err := solver.withPenalty(set, all, set.Penalty)
	if err != nil {
		return err
	}
	own := make([]sample, len(set.Rows))
	for i := range set.Rows {
		own[i] = written[i].crowdsOn(Inside, l.Band)
		searches[i].advise(&set.Rows[i].Advice, own[i])
	}
	together.advise(&set.Advice, averaged(own))
	return nil
}

// withPenalty returns the odds of some of a set's rows under a crowd penalty.
func (r *runner) withPenalty(set *CellSet, rows []int, penalty int) ([]*fieldedCells, error) {
	var fielded []*fieldedCells
	for _, i := range rows {
		fielded = append(fielded, set.Rows[i].fielded)
	}
	return r.refieldCells(fielded, set.Limit, penalty)
}

// crowdsOn returns the share of the sizes over the limit at which each cell is on one side of the band.
func (f *fieldedCells) crowdsOn(side Side, band *Band) sample {
	var sizes []sample
	for size := f.limit.Most + 1; size <= len(f.odds); size++ {
		sizes = append(sizes, f.goals(size).on(side, band))
	}
	return averaged(sizes)
}
