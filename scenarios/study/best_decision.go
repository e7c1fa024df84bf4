package study

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/sim"
)

// A decision is the choice of a line-up for an action, or for one step of a mission.
type decision struct {
	scenarios.Play
	// searcher is nil for an action that lists its choices.
	searcher model.Searcher
	search   model.Search
	// written is the scenario's own line-up, or nil. It may be chosen unless it passes the limits in beyond.
	written *candidate
	beyond  []string
	// starts holds the line-ups that are worth trying whatever the others are. Without a searcher there are no more.
	starts []*candidate
}

// A candidate is a line-up that a decision could go for.
type candidate struct {
	model.Choice
	// key spells out its edits, and so is empty for the scenario's own line-up.
	key string
	// cost is the most Willpower that it places, over all of a step's repeats.
	cost int
}

func (d *decision) candidates(choices ...model.Choice) []*candidate {
	candidates := make([]*candidate, len(choices))
	for i, choice := range choices {
		var key strings.Builder
		for _, input := range choice.Inputs {
			if !input.Already {
				key.WriteString(inputPath(input) + "=" + input.Value + "\n")
			}
		}
		candidates[i] = &candidate{Choice: choice, key: key.String(), cost: choice.Points * d.Repeat}
	}
	return candidates
}

func inputPath(input model.Input) string { return strings.Join(input.Key, ".") }

// allowsWritten reports whether the scenario's own line-up may be chosen.
func (d *decision) allowsWritten() bool { return d.written != nil && len(d.beyond) == 0 }

// withWritten returns some candidates without repeats, after the scenario's own if that may be chosen.
func (d *decision) withWritten(candidates []*candidate) []*candidate {
	var all []*candidate
	seen := map[string]bool{}
	if d.allowsWritten() {
		all = append(all, d.written)
		seen[d.written.key] = true
	}
	for _, c := range candidates {
		if !seen[c.key] {
			seen[c.key] = true
			all = append(all, c)
		}
	}
	return all
}

// playsToPlan returns the plays that leave a choice: all, or the one step that is named.
func playsToPlan(s *scenarios.Scenario, step string) ([]scenarios.Play, error) {
	plays, err := s.Plays()
	if err != nil {
		return nil, err
	}
	plays = slices.DeleteFunc(plays, func(play scenarios.Play) bool { return !hasChoice(play) })
	if len(plays) == 0 {
		return nil, errNoChoice
	}
	if step == "" {
		return plays, nil
	}
	var names []string
	for _, play := range plays {
		if model.Fold(step) == model.Fold(play.Step) {
			return []scenarios.Play{play}, nil
		}
		names = append(names, play.Step)
	}
	return nil, fmt.Errorf("there is no step %q with a line-up to choose%s", step, model.Suggest(step, names))
}

// actionsBefore lists the actions of the steps that come before one.
func actionsBefore(s *scenarios.Scenario, step string) []model.Action {
	if step == "" {
		return nil
	}
	plays, _ := s.Plays() // playsToPlan has reported any error
	var earlier []model.Action
	for _, play := range plays {
		if play.Step == step {
			break
		}
		earlier = append(earlier, play.Action)
	}
	return earlier
}

func (p *planner) newDecision(play scenarios.Play) (*decision, error) {
	d := &decision{Play: play}
	searcher, searches := play.Action.(model.Searcher)
	if !searches {
		d.starts = d.candidates(play.Action.(model.Chooser).Choices()...)
		d.written = &candidate{Choice: model.Choice{Label: model.AsWritten}}
		if i := slices.IndexFunc(d.starts, func(c *candidate) bool { return c.key == "" }); i >= 0 {
			d.written = d.starts[i]
		}
		return d, nil
	}

	d.searcher = searcher
	d.search = model.Search{Goal: p.Goal, Top: p.Top, Modifier: play.Modifier, InMission: play.Step != ""}
	d.search.Earlier = actionsBefore(p.base, play.Step)
	d.search.Terms = p.terms
	d.search.Rows = p.Top
	if p.Willpower != nil {
		d.search.Points = new(*p.Willpower / play.Repeat)
	}
	sample, err := searcher.Sample(p.ctx, d.search)
	if err != nil {
		if play.Step != "" {
			err = fmt.Errorf("in the step %s: %w", play.Step, err)
		}
		return nil, errors.Join(err, p.unplayable)
	}
	p.report.Notes = append(p.report.Notes, sample.Notes...)
	d.starts = d.candidates(sample.Starts...)
	if sample.Written != nil {
		d.written = d.candidates(*sample.Written)[0]
		d.beyond = sample.Beyond
	}
	return d, nil
}

// leaveAlone narrows a decision that makes no difference to the goal. It keeps the scenario's own line-up,
// and others only in case that passes a limit or holds Willpower that is needed elsewhere.
func (d *decision) leaveAlone() {
	if d.allowsWritten() && d.written.cost == 0 {
		d.starts = nil
	} else {
		d.starts = d.starts[len(d.starts)-1:]
	}
	d.searcher = nil
}

// stepsTooLate names the last steps of a mission, from where on no line-up can bear on a result.
// It follows what the result is computed from, back to the first step that it meets or to any carried state.
func stepsTooLate(sheet *model.Sheet, goal string) []string {
	result, err := findResult(sheet.Results, goal)
	program, invalid := sheet.Plan.Analyze()
	if err != nil || invalid != nil {
		return nil
	}
	needed := map[sim.Var]bool{result.Var: true}
	isNeeded := func(v sim.Var) bool { return needed[v] }
	var late []string
	for _, top := range slices.Backward(program.Nodes) {
		if slices.ContainsFunc(sheet.Carried(), func(c model.Carried) bool { return needed[c.Var] }) {
			break
		}
		var step string
		var reads, writes []sim.Var
		for n := range sim.Walk([]*sim.Node{top}) {
			reads = append(reads, n.Reads...)
			writes = append(writes, n.Writes...)
			if step == "" {
				step = n.Title
			}
		}
		bears := slices.ContainsFunc(writes, isNeeded)
		if step != "" {
			ownResult := func(r model.Result) bool { return r.Step == step && needed[r.Var] }
			if bears || slices.ContainsFunc(sheet.Results, ownResult) {
				break
			}
			late = append(late, step)
		}
		if bears {
			for _, v := range reads {
				needed[v] = true
			}
		}
	}
	return late
}
