// Package narrate plays single trials of a plan with real die faces.
//
// It makes each roll die by die and uses no table, no odds and no sharing of equal
// rules. That makes it an independent check on the other engines.
package narrate

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
	"github.com/teamodds/teamodds/sim/internal/machine"
)

// A Narrator plays single trials of a plan. It is not safe for concurrent use.
type Narrator struct {
	program *sim.Program
	trials  []machine.Trials // by machine, each for one trial
	// starts has each variable's first value.
	starts []int
	// story is the one being told, or else untold.
	story  *Story
	untold Story
	hand   hand
	// lines counts those of the story.
	lines int
	reads []int
}

// New returns a narrator for a plan, if the plan is valid.
func New(plan *sim.Plan) (*Narrator, error) {
	program, err := plan.Analyze()
	if err != nil {
		return nil, err
	}
	n := &Narrator{program: program}
	for _, m := range program.Machines {
		n.trials = append(n.trials, m.NewTrials(1))
	}
	for _, v := range program.Vars {
		n.starts = append(n.starts, v.Start)
	}
	return n, nil
}

// Tell plays one trial. The same seed tells the same story. With an error, the
// story goes as far as the trial did.
func (n *Narrator) Tell(seed uint64) (*Story, error) {
	n.story = &Story{}
	n.hand.quiet = false
	return n.story, n.play(seed)
}

// Try returns what v would be at the end of a seed's story. It keeps no lines, and so is several times as fast.
func (n *Narrator) Try(seed uint64, v sim.Var) (int, error) {
	n.story = &n.untold
	n.hand.quiet = true
	err := n.play(seed)
	return n.story.Value(v), err
}

// Length returns about how many lines the last trial's story has, or would have.
func (n *Narrator) Length() int { return n.lines }

func (n *Narrator) play(seed uint64) (err error) {
	defer machine.Recover(&err)
	n.story.values = append(n.story.values[:0], n.starts...)
	n.lines = 0
	n.hand.begin(seed)
	return n.run(n.program.Nodes)
}

// keepsLine counts one more line, and reports whether it goes into the story.
func (n *Narrator) keepsLine() bool {
	n.lines++
	return !n.hand.quiet
}

// set changes a variable, on behalf of a part.
func (n *Narrator) set(by *sim.Node, v sim.Var, value int) {
	if n.keepsLine() {
		n.tell(Line{Var: v, From: n.story.values[v], To: value, Constant: by.Kind == sim.KindSet})
	}
	n.story.values[v] = value
}

func (n *Narrator) run(nodes []*sim.Node) error {
	for _, node := range nodes {
		var err error
		switch node.Kind {
		case sim.KindBlock, sim.KindWhile:
			err = n.runRounds(node)
		case sim.KindRule, sim.KindPool:
			err = n.runRule(node)
		case sim.KindSet, sim.KindAdd, sim.KindCompute:
			for _, v := range node.Writes {
				n.set(node, v, node.Apply(n.read(node), n.story.values[v]))
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// read returns the values of a node's reads, valid until the next call.
func (n *Narrator) read(node *sim.Node) []int {
	n.reads = n.reads[:0]
	for _, v := range node.Reads {
		n.reads = append(n.reads, n.story.values[v])
	}
	return n.reads
}

func (n *Narrator) runRounds(node *sim.Node) error {
	for round := 1; round <= node.Rounds && n.story.passes(node.Guard); round++ {
		if node.Title != "" && n.keepsLine() {
			n.tell(heading(node, round))
		}
		if err := n.run(node.Body); err != nil {
			return err
		}
		if node.Kind == sim.KindWhile && n.lines+n.hand.rolled > maxStory {
			return ErrTooLong
		}
	}
	if node.Kind == sim.KindWhile && n.story.passes(node.Guard) {
		return node.Endless()
	}
	return nil
}

func heading(node *sim.Node, round int) Line {
	switch {
	case node.From != 0:
		return Line{Heading: node.Title + " " + strconv.Itoa(node.From+round-1)}
	case node.Kind == sim.KindBlock:
		return Line{Heading: node.Title, Round: round, Rounds: node.Rounds}
	}
	return Line{Heading: node.Title, Round: round}
}

// rollPool rolls a pool's dice one by one, and tells them in sorted order.
func (n *Narrator) rollPool(pool dice.Pool, who, purpose string) []int {
	n.hand.faces = nil
	faces := pool.Play(&n.hand)
	if !n.keepsLine() {
		return faces
	}
	var sorted []string
	for _, face := range slices.Backward(slices.Sorted(slices.Values(faces))) {
		sorted = append(sorted, strconv.Itoa(face))
	}
	roll := sim.Roll{Dice: dice.New(pool.Name, dice.Odds{}, nil), Who: who, For: purpose}
	outcome := cmp.Or(strings.Join(sorted, ", "), "nothing")
	n.tell(Line{Roll: roll, Faces: n.hand.faces, Outcome: outcome, Sorted: true})
	return faces
}

// maxStory bounds the lines and faces of one story, and so its time and memory.
const maxStory = 2_000_000

// ErrTooLong is the error for a trial with too much in it to tell.
var ErrTooLong = errors.New("this trial is too long to tell")

func (n *Narrator) tell(line Line) { n.story.Lines = append(n.story.Lines, line) }

func (n *Narrator) runRule(node *sim.Node) error {
	trial := n.trials[node.Machine.Index]
	var roll machine.Roll
	if fold, ok := trial.(machine.FoldTrials); ok {
		fold.Play(0, n.read(node), n.rollPool)
	} else {
		roll = trial.Start(0, n.read(node))
	}
	teller, tells := trial.(machine.Teller)
	during := ""
	for rolls := 0; roll.Dice != nil; rolls++ {
		if rolls > sim.MaxRolls {
			return sim.ErrEndless
		}
		if n.hand.quiet {
			n.lines++
			roll = trial.Next(0, roll.Dice.Outcome(&n.hand))
			continue
		}
		if tells && teller.During(0) != during {
			during = teller.During(0)
			n.tell(Line{Heading: during})
		}
		n.hand.faces = nil
		outcome, words := roll.Dice.Play(&n.hand)
		line := Line{Roll: sim.Roll(roll), Faces: n.hand.faces, Outcome: words}
		if tells {
			line.Meaning = teller.Tell(0, outcome)
		}
		n.lines++
		n.tell(line)
		roll = trial.Next(0, outcome)
	}
	changes, err := trial.End(0)
	for i, v := range node.Writes {
		if changes[i] != machine.Unchanged {
			n.set(node, v, changes[i].Apply(n.story.values[v]))
		}
	}
	return err
}
