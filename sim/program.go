package sim

// A program is a plan, with what its consumers need to know about each variable.
type program struct {
	ops      []op
	stages   []*stage
	vars     []variable // by Var
	reported []Var
}

// An op runs one stage or, if block is set, the ops in body.
type op struct {
	stage int
	add   *Add
	set   *Set
	block *Block
	body  []op
}

type variable struct {
	start    int
	reported bool
	// writers counts the ops that write it; one in a loop counts twice.
	writers int
	// read is set if it is read after it may have been written.
	read bool
}

// stored reports whether trials must hold the variable. A result with a single
// writer need not be held: counting how that rule ended is enough.
func (v variable) stored() bool { return v.read || v.reported && v.writers > 1 }

// counted reports whether the variable is tallied where its rule ends.
func (v variable) counted() bool { return v.reported && v.writers == 1 && !v.read }

type compiler struct {
	*program
	index map[Part]int
}

func compile(plan *Plan) *program {
	p := &program{vars: make([]variable, len(plan.starts)+1), reported: distinct(plan.Reported)}
	for i, start := range plan.starts {
		p.vars[i+1].start = start
	}
	for _, v := range p.reported {
		p.vars[v].reported = true
	}
	p.ops = (&compiler{p, map[Part]int{}}).all(plan.Parts)
	p.trace(p.ops)
	return p
}

func (c *compiler) all(parts []Part) []op {
	ops := make([]op, len(parts))
	for i, part := range parts {
		ops[i] = part.compile(c)
	}
	return ops
}

func (c *compiler) rule(part Part, build func() *stage) op {
	i, ok := c.index[part]
	if !ok {
		i = len(c.stages)
		c.index[part] = i
		c.stages = append(c.stages, build())
	}
	return op{stage: i}
}

func (r *Rule[S]) compile(c *compiler) op { return c.rule(r, r.stage) }
func (r *Single) compile(c *compiler) op  { return c.rule(r, r.stage) }
func (b Block) compile(c *compiler) op    { return op{block: &b, body: c.all(b.Parts)} }

func (s Set) compile(c *compiler) op {
	o := c.rule(s, (&Single{Writes: []Var{s.Var}, End: func(_ Values, _ int, out *Out) { out.Set(s.Var, s.To) }}).stage)
	o.set = &s
	return o
}

func (a Add) compile(c *compiler) op {
	o := c.rule(a, (&Single{Reads: []Var{a.From}, Writes: []Var{a.To}, End: func(in Values, _ int, out *Out) {
		out.changes[0] = a.change(in.Get(a.From))
	}}).stage)
	o.add = &a
	return o
}

// trace fills in who reads and writes each variable. Going round a loop twice
// shows all that any number of rounds would.
func (p *program) trace(ops []op) {
	read := func(v Var) { p.vars[v].read = p.vars[v].read || p.vars[v].writers > 0 }
	for _, o := range ops {
		if o.block != nil {
			for range min(o.block.rounds(), 2) {
				read(o.block.If)
				p.trace(o.body)
			}
			continue
		}
		for _, v := range p.stages[o.stage].reads {
			read(v)
		}
		for _, v := range p.stages[o.stage].writes {
			p.vars[v].writers++
		}
	}
}

func (b *Block) rounds() int { return max(b.Times, 1) }
