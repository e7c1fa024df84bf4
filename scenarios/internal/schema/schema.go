// Package schema writes the declarations of a scenario's inputs as a JSON Schema.
package schema

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/teamodds/teamodds/model"
)

// Declarations is all that the schema is made from.
type Declarations struct {
	Games model.Games
	// FileInputs are the keys at the top of a scenario that do not depend on its actions.
	FileInputs []*model.Field
	// TopKeys are the keys there that its actions may read.
	TopKeys []string
	// MostVariants is the most variants that a scenario may have.
	MostVariants int
	// LibraryNames lists the names by which an input may be given.
	LibraryNames func(*model.Field) []string
}

// JSON returns the schema.
func (d Declarations) JSON() ([]byte, error) {
	root := d.section(d.FileInputs)
	root.Dialect = "http://json-schema.org/draft-07/schema#"
	root.Title = "teamodds scenario"
	root.Properties["$schema"] = anyText
	root.Definitions = map[string]*schema{"action": d.action()}
	d.allowMechanics(root)
	root.Properties["variants"].AnyOf = []*schema{d.variants()}
	for _, game := range d.Games {
		root.Definitions[usesName(game)] = uses(game)
	}
	for _, key := range d.TopKeys {
		d.addTopKey(root, key)
	}
	return json.MarshalIndent(root, "", "  ")
}

// variants matches names, each with paths and their values, or with nothing.
func (d Declarations) variants() *schema {
	inputs := anyOf(&schema{Type: "object"}, &schema{Type: "null"})
	inputs.Description = "The inputs that this variant sets: a path, with a value."
	byName := &schema{Type: "object", MostKeys: d.MostVariants}
	byName.Others, _ = json.Marshal(inputs) // a schema always encodes
	return byName
}

const mechanicsKey = "mechanics"

var hasMechanics = having(mechanicsKey, anything)

// allowMechanics lets a scenario with mechanics have actions of any type, since a schema
// cannot know their names. Any other scenario is held to the types that there are.
func (d Declarations) allowMechanics(root *schema) {
	types := oneOfWords(d.Games.Types()...)
	known := where("action", anyOf(types, having("type", types)))
	steps := where("steps", &schema{Items: known, Properties: known.Properties})
	everywhere := &schema{AllOf: []*schema{known, steps}}
	root.AllOf = append(root.AllOf, &schema{If: &schema{Not: hasMechanics}, Then: everywhere})

	definition := d.section(model.FindField(d.FileInputs, mechanicsKey).Item.Fields)
	byName := root.Properties[mechanicsKey].AnyOf[0]
	byName.Others, _ = json.Marshal(anyOf(definition, anyText)) // a schema always encodes
}

// action matches an action's type alone, or its type with the inputs of that type.
func (d Declarations) action() *schema {
	types := anyOf(oneOfWords(d.Games.Types()...), anyText)
	action := having("type", types)
	for _, game := range d.Games {
		for _, kind := range game.Kinds {
			own := slices.DeleteFunc(game.Inputs(kind), func(f *model.Field) bool { return f.Top })
			inputs := d.section(own)
			inputs.Description = kind.Help
			inputs.Properties["type"] = anyText
			action.AllOf = append(action.AllOf, &schema{If: having("type", oneOfWords(kind.Type)), Then: inputs})
		}
	}
	return anyOf(action, types)
}

func usesName(game model.Game) string { return "uses_" + game.Name }

// uses matches a scenario with one of a game's actions.
func uses(game model.Game) *schema {
	types := oneOfWords(model.Games{game}.Types()...)
	hasAction := having("action", anyOf(types, having("type", types)))
	steps := anyOf(hasAction, &schema{Type: "array", Contains: hasAction})
	return anyOf(hasAction, having("steps", steps))
}

// addTopKey declares a key at the top of the scenario. What it may hold depends on
// the games in play, so there is a rule for each subset of the games that read it.
func (d Declarations) addTopKey(root *schema, key string) {
	var readers model.Games
	var ofAnyGame *model.Field
	for _, game := range d.Games {
		if input := model.FindField(game.TopInputs(), key); input != nil {
			readers = append(readers, game)
			ofAnyGame = model.MergeFields(ofAnyGame, input)
		}
	}
	if ofAnyGame == nil {
		root.Properties[key] = anything
		return
	}
	root.Properties[key] = &schema{Description: ofAnyGame.Help}
	for subset := range 1 << len(readers) {
		condition, input := inPlay(readers, subset, key)
		rule := where(key, nothing)
		if input != nil || ofAnyGame.Only == "" {
			rule = d.topInput(cmp.Or(input, ofAnyGame), root.Definitions, key+"_"+strconv.Itoa(subset))
		}
		if ofAnyGame.Type == model.Group {
			// A mechanic may give members any input.
			condition.AllOf = append(condition.AllOf, &schema{Not: hasMechanics})
		}
		root.AllOf = append(root.AllOf, &schema{If: condition, Then: rule})
	}
}

// inPlay returns the condition that a scenario uses just those games whose bit is set
// in subset, and their joint declaration of a key. With no games, that is nil.
func inPlay(games model.Games, subset int, key string) (condition *schema, input *model.Field) {
	condition = &schema{}
	for i, game := range games {
		used := ref(usesName(game))
		if subset&(1<<i) == 0 {
			condition.AllOf = append(condition.AllOf, &schema{Not: used})
			continue
		}
		condition.AllOf = append(condition.AllOf, used)
		input = model.MergeFields(input, model.FindField(game.TopInputs(), key))
	}
	return condition, input
}

// topInput holds one key of a scenario to its declaration. A group's members go
// into the definitions under a name, since steps may list them too.
func (d Declarations) topInput(input *model.Field, definitions map[string]*schema, name string) *schema {
	if input.Type != model.Group {
		return where(input.Key, d.field(input))
	}
	inputs := d.section(input.Item.Fields)
	inputs.Properties["file"] = &schema{
		Type:        "string",
		Description: "A character file, or a folder of them. The other inputs here override the file's.",
	}
	// A file gives what is required.
	inputs.AnyOf = []*schema{{Required: inputs.Required}, {Required: []string{"file"}}}
	inputs.Required = nil
	definitions[name] = inputs
	member := ref(name)
	path := &schema{Type: "string", Description: "A character file, or a folder of them."}
	pick := anyOf(member, anyText, anyNumber)
	step := where("group", anyOf(listOf(pick), pick))
	return &schema{Properties: map[string]*schema{
		input.Key: anyOf(listOf(anyOf(member, path)), member, anyText),
		// A list of one step needs no brackets.
		"steps": {Items: step, Properties: step.Properties},
	}}
}
