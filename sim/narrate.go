package sim

import "math/rand/v2"

// A Story is one trial, played with real dice.
type Story struct {
	Lines  []Line
	values []int
}

// Value returns what v was when the trial ended.
func (s *Story) Value(v Var) int { return s.values[v] }

// A Line is one thing that happened: a heading, a roll or a change.
type Line struct {
	// Heading is the title of a block, at the start of its Round of Rounds.
	Heading       string
	Round, Rounds int

	// Roll has Dice for a roll, which showed Faces and came to Outcome.
	Roll    Roll
	Faces   []Face
	Outcome string

	// Var is not None for a variable that a rule set, From one value To another.
	Var      Var
	From, To int
}

// A Face is what one die showed. Again marks a further roll of the die before it.
type Face struct {
	Value int
	Again bool
}

// A Narrator plays single trials of a plan. It is not safe for concurrent use.
type Narrator struct {
	program  *program
	steppers []stepper
	steps    int
}

// NewNarrator returns a narrator for plan.
func NewNarrator(plan *Plan) *Narrator {
	p := compile(plan)
	return &Narrator{program: p, steppers: make([]stepper, len(p.stages))}
}

// Tell plays one trial. The same seed tells the same story.
func (n *Narrator) Tell(seed uint64) (*Story, error) {
	if n.steps > maxStates {
		clear(n.steppers)
		n.steps = 0
	}
	story := &Story{values: make([]int, len(n.program.vars))}
	for v, use := range n.program.vars {
		story.values[v] = use.start
	}
	h := &realHand{random: rand.New(rand.NewPCG(Reseed(seed, 0), Reseed(seed, 1)))}
	return story, n.run(n.program.ops, story, h)
}

func (n *Narrator) run(ops []op, story *Story, h *realHand) error {
	for _, o := range ops {
		b := o.block
		if b == nil {
			if err := n.play(o.stage, story, h); err != nil {
				return err
			}
			continue
		}
		for round := 1; round <= b.rounds() && (b.If == None || story.values[b.If] == b.Is); round++ {
			if b.Title != "" {
				story.Lines = append(story.Lines, Line{Heading: b.Title, Round: round, Rounds: b.rounds()})
			}
			if err := n.run(o.body, story, h); err != nil {
				return err
			}
		}
	}
	return nil
}

func (n *Narrator) play(stage int, story *Story, h *realHand) error {
	s := n.program.stages[stage]
	if n.steppers[stage] == nil {
		n.steppers[stage] = s.open()
	}
	states, reads := n.steppers[stage], make([]int, len(s.reads))
	for i, v := range s.reads {
		reads[i] = story.values[v]
	}
	state := states.start(reads)
	for rolls := 0; ; rolls++ {
		n.steps++
		roll := states.roll(state)
		if roll.Dice == nil {
			break
		}
		if rolls > maxRolls {
			return ErrEndless
		}
		h.faces = nil
		outcome, words := roll.Dice.Play(h)
		story.Lines = append(story.Lines, Line{Roll: roll, Faces: h.faces, Outcome: words})
		state = states.next(state, outcome)
	}
	changes, err := states.end(state)
	for i, v := range s.writes {
		if old := story.values[v]; changes[i] != unchanged {
			story.values[v] = changes[i].apply(old)
			story.Lines = append(story.Lines, Line{Var: v, From: old, To: story.values[v]})
		}
	}
	return err
}

type realHand struct {
	random *rand.Rand
	faces  []Face
}

func (h *realHand) Roll(sides int) int {
	face := 1 + h.random.IntN(sides)
	h.faces = append(h.faces, Face{Value: face})
	return face
}

func (h *realHand) Again(sides int) int {
	face := h.Roll(sides)
	h.faces[len(h.faces)-1].Again = true
	return face
}

func (h *realHand) Happens(p float64) bool { return h.random.Float64() < p }
