package scenarios

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model/games"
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
	Others      *schema            `json:"additionalProperties,omitempty"`
	Required    []string           `json:"required,omitempty"`
	Items       *schema            `json:"items,omitempty"`
	AnyOf       []*schema          `json:"anyOf,omitempty"`
	AllOf       []*schema          `json:"allOf,omitempty"`
	If          *schema            `json:"if,omitempty"`
	Then        *schema            `json:"then,omitempty"`
	Not         *schema            `json:"not,omitempty"`
	Definitions map[string]*schema `json:"definitions,omitempty"`
}

var (
	nothing   = &schema{Not: &schema{}}
	anyText   = &schema{Type: "string"}
	actionRef = &schema{Ref: "#/definitions/action"}
)

// Schema returns a JSON Schema of the scenario format, for an editor's
// completion. It has each key and word in its usual spelling only.
func Schema() ([]byte, error) {
	root := sectionSchema(FileInputs())
	root.Dialect, root.Title = "http://json-schema.org/draft-07/schema#", "teamodds scenario"
	root.Properties["$schema"] = anyText
	action := &schema{Type: "object", Required: []string{"type"}, Properties: map[string]*schema{"type": wordSchema(games.Types())}}
	shared := map[string]*Field{}
	for _, game := range games.All {
		for _, kind := range game.Kinds {
			own := slices.DeleteFunc(Inputs(game, kind), func(f *Field) bool {
				if f.Top {
					shared[f.Key] = Pooled(shared[f.Key], f)
				}
				return f.Top
			})
			inputs := sectionSchema(own)
			inputs.Description, inputs.Properties["type"] = kind.Help, anyText
			isKind := &schema{Required: []string{"type"}, Properties: map[string]*schema{"type": wordSchema([]string{kind.Type})}}
			action.AllOf = append(action.AllOf, &schema{If: isKind, Then: inputs})
		}
	}
	for key, f := range shared {
		root.Properties[key] = fieldSchema(f)
	}
	root.Definitions = map[string]*schema{"action": action}
	return json.MarshalIndent(root, "", "  ")
}

// Pooled merges two games' declarations of one input, since a mission may mix them.
func Pooled(a, b *Field) *Field {
	if a == nil {
		return b
	}
	both := *a
	both.Min, both.Max, both.Open = min(a.Min, b.Min), max(a.Max, b.Max), a.Open || b.Open
	both.Words = slices.Compact(slices.Sorted(slices.Values(slices.Concat(a.Words, b.Words))))
	if a.Item != nil {
		both.Item = Pooled(a.Item, b.Item)
	}
	both.Fields = slices.Clone(a.Fields)
	for _, f := range b.Fields {
		if i := slices.IndexFunc(a.Fields, func(known *Field) bool { return known.Key == f.Key }); i >= 0 {
			both.Fields[i] = Pooled(a.Fields[i], f)
		} else {
			both.Fields = append(both.Fields, f)
		}
	}
	return &both
}

func sectionSchema(fields []*Field) *schema {
	s := &schema{Type: "object", Properties: map[string]*schema{}, Others: nothing}
	for _, f := range fields {
		if s.Properties[f.Key] = fieldSchema(f); f.Required {
			s.Required = append(s.Required, f.Key)
		}
	}
	return s
}

func wordSchema(words []string) *schema {
	s := &schema{}
	for _, word := range words {
		if s.Enum = append(s.Enum, json.RawMessage(strconv.Quote(word))); strings.Trim(word, "0123456789") == "" {
			s.Enum = append(s.Enum, json.RawMessage(word))
		}
	}
	return s
}

func fieldSchema(f *Field) *schema {
	number, flag := &schema{Type: "number"}, []*schema{{Type: "boolean"}, wordSchema([]string{"yes", "no"})}
	var forms []*schema
	switch f.Type {
	case Whole:
		forms = []*schema{{Type: "integer", Minimum: &f.Min, Maximum: &f.Max}, {Type: "string", Pattern: `^(none|[$+−-]?[0-9][0-9_e]*%?)$`}}
		if f.yesIsOn {
			forms = append(forms, flag...)
		}
	case Probability:
		forms = []*schema{{Type: "number", Minimum: new(0), Maximum: new(1)}, anyText}
	case Flag:
		forms = flag
	case Word:
		forms = []*schema{wordSchema(f.Choices())}
	case Text:
		forms = []*schema{anyText, number, flag[0]}
	case List:
		forms = []*schema{{Type: "array", Items: fieldSchema(f.Item)}, fieldSchema(f.Item)}
	case Group:
		forms = []*schema{{Type: "array", Items: fieldSchema(f.Item)}, anyText}
	case Keyed, Map:
		forms = []*schema{mapSchema(f)}
	case Section:
		if forms = []*schema{sectionSchema(f.Fields)}; f.Library {
			forms = append(forms, wordSchema(Tactics()))
		}
		if f.Short != "" || f.Library {
			forms = append(forms, anyText, number)
		}
	case Action:
		forms = []*schema{actionRef}
	case Custom:
	}
	s := &schema{Description: f.Help, AnyOf: forms}
	if f.Default != "" {
		s.Description += " Default: " + f.Default + "."
	}
	return s
}

func mapSchema(f *Field) *schema {
	s := &schema{Type: "object", Properties: map[string]*schema{}, Others: fieldSchema(f.Item)}
	for _, word := range f.Choices() {
		s.Properties[word] = &schema{Type: "integer", Minimum: &f.Item.Min, Maximum: &f.Item.Max}
	}
	return s
}
