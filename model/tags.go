package model

import (
	"cmp"
	"encoding"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

var (
	declarations    sync.Map // of []*Field, by reflect.Type
	wordStart       = regexp.MustCompile(`([a-z])([A-Z])|([A-Z])([A-Z][a-z])`)
	textUnmarshaler = reflect.TypeFor[encoding.TextUnmarshaler]()
)

// FieldsOf lists the inputs that a struct type declares with its tags. The list
// is shared, and must not be changed.
func FieldsOf(t reflect.Type) []*Field {
	if known, ok := declarations.Load(t); ok {
		return known.([]*Field)
	}
	var fields []*Field
	for _, member := range reflect.VisibleFields(t) {
		if member.Tag.Get("help") != "" {
			fields = append(fields, declareField(t, member))
		}
	}
	declarations.Store(t, fields)
	return fields
}

func declareField(owner reflect.Type, member reflect.StructField) *Field {
	tag := member.Tag
	f := declareType(member.Type, tag)
	f.Key = snakeCase(member.Name)
	f.Also = tag.Get("also")
	f.Index = member.Index
	f.GoType = member.Type
	f.Help = tag.Get("help")
	f.Label = tag.Get("label")
	f.Whose = tag.Get("whose")
	f.Each = tag.Get("each")
	f.Default = tag.Get("default")
	f.Required = tag.Get("required") != ""
	f.Library = tag.Get("library")
	f.File = tag.Get("file") != "" || f.Library != ""
	f.Only = tag.Get("only")
	f.Replaces = strings.Fields(strings.ReplaceAll(tag.Get("replaces"), ",", " "))
	f.Trait = tag.Get("trait") != ""
	f.Passing = tag.Get("passing") != ""
	f.Personal = tag.Get("personal") != "" || f.Passing
	f.Refers = tag.Get("refers")
	f.Rare = tag.Get("rare") != ""
	f.Offers = strings.Fields(strings.ReplaceAll(tag.Get("offers"), ",", " "))
	f.Lines = tag.Get("lines") != ""
	f.NamesMember = tag.Get("names") != ""
	f.Usual = cmp.Or(tag.Get("usual"), "1")
	if depth := len(member.Index); depth > 1 {
		embedded := owner.FieldByIndex(member.Index[:depth-1])
		f.Top = embedded.Tag.Get("scope") == "scenario"
	}
	if f.Top && f.Key == "group" {
		f.Type = Group
	}
	return f
}

// snakeCase turns a field's name into its key: BuyUpTo into buy_up_to.
func snakeCase(name string) string {
	return strings.ToLower(wordStart.ReplaceAllString(name, "$1${3}_$2$4"))
}

// defaultMost is the longest list, where a declaration does not say.
const defaultMost = 100

// declareType fills in what a field has in common with its items.
func declareType(t reflect.Type, tag reflect.StructTag) *Field {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	f := &Field{
		Short:    tag.Get("short"),
		Unlisted: tag.Get("unlisted"),
		Unit:     tag.Get("unit"),
		YesIsOne: tag.Get("flag") != "",
		Most:     cmp.Or(tagNumber(tag.Get("most")), defaultMost),
	}
	hasOwnSyntax := reflect.PointerTo(t).Implements(textUnmarshaler)
	switch {
	case t == reflect.TypeFor[FileOnly]():
		f.Type = Custom
	case t == reflect.TypeFor[Move]():
		f.Type = Typed
	case t.Kind() == reflect.String && tag.Get("range") != "":
		f.Formula = true
		f.Min, f.Max = tagRange(tag)
	case hasOwnSyntax, t.Kind() == reflect.String && tag.Get("words") == "":
		f.Type = Text
	case t.Kind() == reflect.String:
		f.Type = Word
		f.Words = strings.Split(tag.Get("words"), ",")
	case t.Kind() == reflect.Bool:
		f.Type = Flag
	case t.Kind() == reflect.Float64:
		f.Type = Probability
	case t.Kind() == reflect.Struct:
		f.Type = Section
		f.Fields = FieldsOf(t)
	case t.Kind() == reflect.Slice:
		f.Type = List
		f.Item = declareType(t.Elem(), tag)
		if tag.Get("keyed") != "" {
			f.Type = Keyed
		}
	case t.Kind() == reflect.Map:
		f.Type = Map
		f.Item = declareType(t.Elem(), tag)
		f.Open = true
		if vocabulary, ok := reflect.Zero(t).Interface().(Vocabulary); ok {
			f.Words = vocabulary.Words()
			f.Open = tag.Get("open") != ""
		}
	default:
		f.Min, f.Max = tagRange(tag)
	}
	return f
}

func tagRange(tag reflect.StructTag) (low, high int) {
	from, to, _ := strings.Cut(tag.Get("range"), "..")
	return tagNumber(from), tagNumber(to)
}

// tagNumber reads a number in a tag. One that is left out is 0.
func tagNumber(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}
