package sim

import (
	"gonum.org/v1/gonum/mathext/prng"

	"github.com/teamodds/teamodds/sim/internal/machine"
)

// Playable stands for a *[Rule] or a *[Fold], and gives a second way to run it, with the same odds.
// The simulator takes that way if the part has too many states for a table.
type Playable struct {
	Part      Part
	NewPlayer func() Player
}

// A Player rolls a part's dice one by one. It is used by one goroutine at a time.
type Player interface {
	// Play sets every one of the part's Writes in every trial. What it sets depends on the batch alone.
	Play(b Batch) error
}

// A Batch is some trials of a [Playable].
type Batch struct {
	// Size is the number of trials.
	Size   int
	Random *prng.SplitMix64

	node    *Node
	in, out [][]int
}

// In returns each trial's value of v, which must be among the part's Reads.
func (b Batch) In(v Var) []int { return b.in[position(v, b.node.Reads, "Reads")][:b.Size] }

// Out returns where each trial's value of v goes. It must be among the part's Writes.
func (b Batch) Out(v Var) []int { return b.out[position(v, b.node.Writes, "Writes")][:b.Size] }

func (p Playable) appendNodes(nodes []*Node, b *builder) []*Node {
	before := len(nodes)
	nodes = b.appendAll(nodes, []Part{p.Part})
	if len(nodes) == before+1 && nodes[before].Machine != nil && p.NewPlayer != nil {
		n := nodes[before]
		n.Machine.Rule = playableMachine{Rule: n.Machine.Rule, node: n, newPlayer: p.NewPlayer}
	}
	return nodes
}

// playableMachine implements [machine.Playable].
type playableMachine struct {
	machine.Rule
	node      *Node
	newPlayer func() Player
}

func (m playableMachine) NewPlayer() func(machine.Batch) error {
	player := m.newPlayer()
	return func(b machine.Batch) error {
		return player.Play(Batch{Size: b.Size, Random: b.Random, node: m.node, in: b.Reads, out: b.Writes})
	}
}
