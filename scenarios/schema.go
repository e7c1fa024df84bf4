package scenarios

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/teamodds/teamodds/model"
)

// A schema is a piece of JSON Schema.
type schema struct {
	Dialect     string             `json:"$schema,omitempty"`
	Ref         string             `json:"$ref,omitempty"`
	Title       string             `json:"title,omitempty"`
	Description string             `json:"description,omitempty"`
	Type        string             `json:"type,omitempty"`
	Enum        []json.RawMessage  `json:"enum,omitempty"`
	Pattern     string             `json:"pattern,omitempty"`
	Minimum     *int               `json:"minimum,omitempty"`
	Maximum     *int               `json:"maximum,omitempty"`
	Properties  map[string]*schema `json:"properties,omitempty"`
	Patterns    map[string]*schema `json:"patternProperties,omitempty"`
	// Others holds for any key besides the Properties.
	Others      json.RawMessage    `json:"additionalProperties,omitempty"`
	Required    []string           `json:"required,omitempty"`
	Items       *schema            `json:"items,omitempty"`
	Contains    *schema            `json:"contains,omitempty"`
	AnyOf       []*schema          `json:"anyOf,omitempty"`
	AllOf       []*schema          `json:"allOf,omitempty"`
	If          *schema            `json:"if,omitempty"`
	Then        *schema            `json:"then,omitempty"`
	Not         *schema            `json:"not,omitempty"`
	Definitions map[string]*schema `json:"definitions,omitempty"`
}

var (
	anything = &schema{}
	nothing  = &schema{Not: anything}
	anyText  = &schema{Type: "string"}
	noOthers = json.RawMessage("false")
)

func ref(name string) *schema { return &schema{Ref: "#/definitions/" + name} }

// having matches a mapping that has key, with a value that matches.
func having(key string, value *schema) *schema {
	return &schema{Type: "object", Required: []string{key}, Properties: map[string]*schema{key: value}}
}

// Schema returns a JSON Schema of the format, for an editor's completion. It has
// each key and word in its usual spelling only, but for the names of traits.
func (f *Format) Schema() ([]byte, error) {
	root := sectionSchema(FileInputs())
	root.Dialect = "http://json-schema.org/draft-07/schema#"
	root.Title = "teamodds scenario"
	root.Properties["$schema"] = anyText
	root.Definitions = map[string]*schema{"action": actionSchema(f.games)}
	for _, game := range f.games {
		root.Definitions["uses_"+game.Name] = usesSchema(game)
	}
	for _, key := range f.topKeys {
		f.addTopSchemas(root, key)
	}
	return json.MarshalIndent(root, "", "  ")
}

func actionSchema(games model.Games) *schema {
	action := having("type", wordSchema(games.Types()))
	for _, game := range games {
		for _, kind := range game.Kinds {
			inputs := sectionSchema(slices.DeleteFunc(game.Inputs(kind), func(f *model.Field) bool { return f.Top }))
			inputs.Description = kind.Help
			inputs.Properties["type"] = anyText
			action.AllOf = append(action.AllOf, &schema{If: having("type", wordSchema([]string{kind.Type})), Then: inputs})
		}
	}
	return &schema{AnyOf: []*schema{action, wordSchema(games.Types())}}
}

// usesSchema matches a scenario with one of a game's actions.
func usesSchema(game model.Game) *schema {
	types := wordSchema(model.Games{game}.Types())
	acts := having("action", &schema{AnyOf: []*schema{types, having("type", types)}})
	steps := &schema{AnyOf: []*schema{acts, {Type: "array", Contains: acts}}}
	return &schema{AnyOf: []*schema{acts, having("steps", steps)}}
}

// addTopSchemas declares a key at the top of the scenario. What it may hold depends
// on the games in play, so there is a rule for each set of the games that read it.
func (f *Format) addTopSchemas(root *schema, key string) {
	readers := slices.DeleteFunc(f.Games(), func(g model.Game) bool { return model.FindField(g.TopInputs(), key) == nil })
	root.Properties[key] = anything
	for set := range 1 << len(readers) {
		var inPlay, all *model.Field
		condition := &schema{}
		for i, game := range readers {
			input := model.FindField(game.TopInputs(), key)
			all = model.MergeFields(all, input)
			uses := ref("uses_" + game.Name)
			if set>>i&1 == 1 {
				inPlay = model.MergeFields(inPlay, input)
				condition.AllOf = append(condition.AllOf, uses)
			} else {
				condition.AllOf = append(condition.AllOf, &schema{Not: uses})
			}
		}
		if all == nil {
			return
		}
		root.Properties[key] = &schema{Description: all.Help}
		then := &schema{Properties: map[string]*schema{key: nothing}}
		if inPlay != nil || all.Only == "" {
			then = topSchema(cmp.Or(inPlay, all), root.Definitions, key+"_"+strconv.Itoa(set))
		}
		root.AllOf = append(root.AllOf, &schema{If: condition, Then: then})
	}
}

// topSchema holds one key of a scenario to its declaration. A group's members go
// into the definitions under a name, since steps may list them too.
func topSchema(input *model.Field, definitions map[string]*schema, name string) *schema {
	if input.Type != model.Group {
		return &schema{Properties: map[string]*schema{input.Key: fieldSchema(input)}}
	}
	definitions[name] = sectionSchema(input.Item.Fields)
	member := ref(name)
	pick := &schema{AnyOf: []*schema{member, anyText, {Type: "number"}}}
	step := &schema{Properties: map[string]*schema{"group": {AnyOf: []*schema{{Type: "array", Items: pick}, pick}}}}
	return &schema{Properties: map[string]*schema{
		input.Key: {AnyOf: []*schema{{Type: "array", Items: member}, member, anyText}},
		"steps":   {Items: step, Properties: step.Properties},
	}}
}
