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
	var edits []scenarios.Edit
	for _, input := range inputs {
		if !input.Already {
			edits = append(edits, scenarios.Put(input.Value, pathOf(step, input)...))
		}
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
