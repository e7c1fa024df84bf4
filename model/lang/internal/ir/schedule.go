package ir

import "slices"

// schedule returns a block's instructions, with arithmetic moved up to just after the
// last thing that it reads. A total of the members' rolls then takes in each as it is
// made, and the solver never holds them all at once.
func schedule(block *Block) []instruction {
	if block.scheduled != nil {
		return block.scheduled
	}
	// groups holds instructions that keep their order, each with the arithmetic that follows it.
	var groups [][]instruction
	writtenIn := map[*Var]int{}
	for _, in := range block.instructions {
		group := -1
		if a, ok := in.(*assign); ok && !a.to.handedOn {
			for _, v := range a.value.reads {
				if written, ok := writtenIn[v]; ok {
					group = max(group, written)
				}
			}
		}
		if group < 0 {
			group = len(groups)
			groups = append(groups, nil)
		}
		groups[group] = append(groups[group], in)
		eachWrite(in, func(v *Var) { writtenIn[v] = group })
	}
	block.scheduled = slices.Concat(groups...)
	return block.scheduled
}

// eachWrite visits the variables that an instruction writes, at any depth.
func eachWrite(instruction instruction, visit func(*Var)) {
	switch in := instruction.(type) {
	case *assign:
		visit(in.to)
	case *roll:
		for _, q := range in.questions {
			for _, v := range q.answers {
				visit(v)
			}
		}
	}
	for _, block := range blocksOf(instruction) {
		for _, inner := range block.instructions {
			eachWrite(inner, visit)
		}
	}
}

func blocksOf(instruction instruction) []*Block {
	switch in := instruction.(type) {
	case *branch:
		return []*Block{in.yes, in.no}
	case *loop:
		return []*Block{in.body}
	}
	return nil
}
