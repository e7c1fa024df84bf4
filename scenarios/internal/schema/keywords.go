package schema

import (
	"encoding/json"
	"strconv"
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
	// Others is the schema of any key besides the Properties and Patterns.
	Others      json.RawMessage    `json:"additionalProperties,omitempty"`
	MostKeys    int                `json:"maxProperties,omitempty"`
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
	anything   = &schema{}
	nothing    = &schema{Not: anything}
	anyText    = &schema{Type: "string"}
	anyNumber  = &schema{Type: "number"}
	anyBoolean = &schema{Type: "boolean"}
	noOthers   = json.RawMessage("false")
)

func ref(name string) *schema { return &schema{Ref: "#/definitions/" + name} }

// having matches a mapping that has key, with a value that matches.
func having(key string, value *schema) *schema {
	return &schema{Type: "object", Required: []string{key}, Properties: map[string]*schema{key: value}}
}

// oneOfWords matches any of the words. One that is a number may be written as a number too.
func oneOfWords(words ...string) *schema {
	s := &schema{}
	for _, word := range words {
		s.Enum = append(s.Enum, json.RawMessage(strconv.Quote(word)))
		if _, err := strconv.Atoi(word); err == nil {
			s.Enum = append(s.Enum, json.RawMessage(word))
		}
	}
	return s
}

func anyOf(forms ...*schema) *schema { return &schema{AnyOf: forms} }

func listOf(item *schema) *schema { return &schema{Type: "array", Items: item} }

// where matches anything but a mapping that has key with a value that does not match.
func where(key string, value *schema) *schema {
	return &schema{Properties: map[string]*schema{key: value}}
}
