package sim

// A pace is how many steps a rule's trials take in each round. Too many are
// wasted on trials that have ended; too few, on looking for those that have not.
type pace struct {
	// strides is by round, the last going on for ever. While it is nil, the rule is
	// being timed: it takes one step a round, and rolling counts the trials.
	strides []int
	rolling []int
}

// timedSteps is how far ahead a pace is planned.
const timedSteps = 96

func (p *pace) stride(round, trials int) int {
	if p.strides != nil {
		return p.strides[min(round, len(p.strides)-1)]
	}
	if round <= timedSteps {
		if round == len(p.rolling) {
			p.rolling = append(p.rolling, 0)
		}
		p.rolling[round] += trials
	}
	return min(round, 1)
}

// plan picks the cheapest strides for the trials that were timed. The first
// round has all trials, and may take no step just to drop those with no roll.
func (p *pace) plan() {
	const lookCost, packCost = 1, 3 // as against one step
	if len(p.rolling) == 0 {
		p.strides = []int{2}
		return
	}
	all, rolling := p.rolling[0], p.rolling[1:]
	cost, best := make([]int, len(rolling)+maxStride+1), make([]int, len(rolling))
	cheapest := func(from, trials, least int) (stride, total int) {
		for s := least; s <= maxStride; s++ {
			if c := trials*s + cost[from+s]; s == least || c < total {
				stride, total = s, c
			}
		}
		return stride, total
	}
	for step := len(rolling) - 1; step >= 0; step-- {
		best[step], cost[step] = cheapest(step, rolling[step], 1)
		cost[step] += rolling[step] * (lookCost + packCost)
	}
	first, _ := cheapest(0, all, 0)
	p.strides = []int{first}
	for step := first; step < len(rolling); step += best[step] {
		p.strides = append(p.strides, best[step])
	}
	p.strides = append(p.strides, min(2+len(rolling)/8, maxStride))
}
