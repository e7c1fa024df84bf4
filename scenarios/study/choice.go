package study

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// pathOf returns where an action's input stands in a step or, with none, in the scenario.
func pathOf(step string, input model.Input) []string {
	var path []string
	if step != "" {
		path = []string{"steps", step}
	}
	if !input.Top {
		path = append(path, "action")
	}
	return append(path, input.Key...)
}

func editsOf(step string, inputs ...model.Input) []scenarios.Edit {
	edits := make([]scenarios.Edit, len(inputs))
	for i, input := range inputs {
		edits[i] = scenarios.Put(input.Value, pathOf(step, input)...)
	}
	return edits
}

func paramsOf(step string, inputs ...model.Input) []Param {
	var params []Param
	for _, input := range inputs {
		params = append(params, Param{scenarios.JoinPath(pathOf(step, input)), input.Value})
	}
	return params
}

// choiceJobs returns a job for each way to go about a step.
func choiceJobs(s *scenarios.Scenario, step string, choices []model.Choice) []job {
	jobs := make([]job, len(choices))
	for i, choice := range choices {
		jobs[i] = job{
			label:    choice.Label,
			params:   paramsOf(step, choice.Inputs...),
			scenario: func() (*scenarios.Scenario, error) { return s.With(editsOf(step, choice.Inputs...)...) },
		}
	}
	return jobs
}
