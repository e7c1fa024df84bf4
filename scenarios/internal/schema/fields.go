package schema

import (
	"encoding/json"
	"strings"
	"unicode"

	"github.com/teamodds/teamodds/model"
)

func (d Declarations) section(fields []*model.Field) *schema {
	s := &schema{Type: "object", Properties: map[string]*schema{}, Others: noOthers}
	for _, f := range fields {
		s.Properties[f.Key] = d.field(f)
		if f.Also != "" {
			s.Properties[f.Also] = s.Properties[f.Key]
		}
		if f.Required {
			s.Required = append(s.Required, f.Key)
		}
	}
	return s
}

func (d Declarations) field(f *model.Field) *schema {
	s := &schema{Description: f.Help, AnyOf: d.forms(f)}
	if f.Default != "" {
		s.Description += " Default: " + f.Default + "."
	}
	return s
}

// forms lists the ways in which an input may be written. With none, anything goes.
func (d Declarations) forms(f *model.Field) []*schema {
	flag := []*schema{anyBoolean, oneOfWords("yes", "no")}
	switch f.Type {
	case model.Whole:
		whole := []*schema{
			{Type: "integer", Minimum: &f.Min, Maximum: &f.Max},
			{Type: "string", Pattern: `^(none|[$+−-]?[0-9][0-9_e]*%?)$`},
		}
		if f.Formula {
			return append(whole, anyText)
		}
		if f.YesIsOne {
			return append(whole, flag...)
		}
		return whole
	case model.Probability:
		return []*schema{{Type: "number", Minimum: new(0), Maximum: new(1)}, anyText}
	case model.Flag:
		return flag
	case model.Word:
		return []*schema{oneOfWords(f.Choices()...)}
	case model.Text:
		return []*schema{anyText, anyNumber, anyBoolean}
	case model.List:
		return []*schema{listOf(d.field(f.Item)), d.field(f.Item)}
	case model.Keyed, model.Map:
		return []*schema{d.namedValues(f)}
	case model.Section:
		section := []*schema{d.section(f.Fields)}
		if f.Library != "" {
			section = append(section, oneOfWords(d.LibraryNames(f)...))
		}
		if f.Short != "" || f.File {
			section = append(section, anyText, anyNumber)
		}
		return section
	case model.Typed:
		return []*schema{ref("action")}
	}
	return nil
}

// namedValues describes a Map or a Keyed.
func (d Declarations) namedValues(f *model.Field) *schema {
	s := &schema{Type: "object", Properties: map[string]*schema{}, Others: noOthers}
	if f.Open || f.Type == model.Keyed {
		s.Others, _ = json.Marshal(d.field(f.Item)) // a schema always encodes
	}
	value := &schema{Type: "integer", Minimum: &f.Item.Min, Maximum: &f.Item.Max}
	for _, word := range f.Choices() {
		s.Properties[word] = value
	}
	// Character sheets abbreviate and capitalise. A pattern allows that, and is not offered as a completion.
	if !f.Open && len(f.Words) > 0 {
		s.Patterns = map[string]*schema{anyCase(f.Words): value}
	}
	return s
}

// anyCase returns a pattern for words in any letter case, with any sign between their parts.
func anyCase(words []string) string {
	var pattern strings.Builder
	for _, r := range strings.Join(words, "|") {
		switch {
		case r == '_':
			pattern.WriteString("[ _-]")
		case unicode.IsLetter(r):
			pattern.WriteString("[" + string(r) + string(unicode.ToUpper(r)) + "]")
		default:
			pattern.WriteRune(r)
		}
	}
	return "^(" + pattern.String() + ")$"
}
