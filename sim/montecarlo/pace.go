package montecarlo

// A pace is how many steps a rule's trials take in each round. Too many are
// wasted on trials that have ended; too few, on looking for those that have not.
type pace struct {
	// strides is by round, the last going on for ever. While it is nil, the rule is
	// being sampled: it takes one step a round, and rolling counts the trials.
	strides []int
	rolling []int
}

// plannedSteps is how far ahead a pace is planned.
const plannedSteps = 96

// roundCost is what it costs to find the trials that are still rolling and pack them, in steps.
const roundCost = 4

// stride returns the steps to take in a round, which so many trials begin.
func (p *pace) stride(round, trials int) int {
	if p.strides != nil {
		return p.strides[min(round, len(p.strides)-1)]
	}
	if round <= plannedSteps {
		if round == len(p.rolling) {
			p.rolling = append(p.rolling, 0)
		}
		p.rolling[round] += trials
	}
	return min(round, 1)
}

// plan picks the strides that would have been cheapest for the sampled trials, by
// dynamic programming from the last step back. The first round has all trials, and
// may take no step just to drop those with no roll.
func (p *pace) plan(neverRolls bool) {
	if neverRolls {
		// It takes no bytes, so the other rules get the same whether it runs or not.
		p.strides = []int{0}
		return
	}
	if len(p.rolling) == 0 {
		p.strides = []int{2}
		return
	}
	all := p.rolling[0]
	rolling := p.rolling[1:] // by steps taken
	// cost is that of finishing from a round that begins after so many steps, and best is its stride.
	cost := make([]int, len(rolling)+maxStride+1)
	best := make([]int, len(rolling))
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
		cost[step] += rolling[step] * roundCost
	}
	first, _ := cheapest(0, all, 0)
	p.strides = []int{first}
	for step := first; step < len(rolling); step += best[step] {
		p.strides = append(p.strides, best[step])
	}
	// A trial that outlasts the sample takes longer strides, the longer the sample went on.
	p.strides = append(p.strides, min(2+len(rolling)/8, maxStride))
	p.rolling = nil
}
