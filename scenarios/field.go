package scenarios

import (
	"cmp"
	"encoding"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/games"
)

// A Field is the declaration of one input, read from a struct field's tags.
type Field struct {
	Key, Help string
	Type      FieldType
	Required  bool
	// Default is as a file would write it. With none, the input may be left out.
	Default  string
	Min, Max int
	// Words holds a Word's choices or a Map's known keys, each with its other spellings.
	Words []string
	// Fields holds a Section's inputs.
	Fields []*Field
	// Item declares each entry of a List, Keyed, Group or Map.
	Item *Field
	// Short is the input of a Section that may be written in place of the whole.
	Short string
	// Library is set if the value may be a built-in Tactic or a file.
	Library bool
	// Open is set for a Map that takes keys besides its Words.
	Open bool
	// Top is set for an input that stands at the top of the scenario, not in the action.
	Top bool
	// Unlisted is what a Map's key counts as when it is left out, if anything.
	Unlisted string
	// For a form: Rare inputs are tucked away, Usual is what a Map's new key
	// starts at, and NamesMember is set if the value or the keys are members' names.
	Rare, NamesMember bool
	Usual             string

	index   []int
	most    int
	unit    string
	yesIsOn bool
}

// A FieldType says how an input is written.
type FieldType int

// The types of input.
const (
	Whole       FieldType = iota // a whole number
	Probability                  // 0.3, 30% or 3/10
	Flag                         // yes or no
	Word                         // one of Words
	Text                         // a name, or text with a syntax of its own
	List                         // several Items, or one
	Map                          // names, each with a whole number
	Section                      // a set of Fields
	Keyed                        // names, each with an Item
	Group                        // a List of members, or a party file
	Action                       // a Section whose Fields depend on its type
	Custom                       // read by the reader's own code
)

var (
	declarations    sync.Map // by reflect.Type
	wordStart       = regexp.MustCompile(`([a-z])([A-Z])|([A-Z])([A-Z][a-z])`)
	textUnmarshaler = reflect.TypeFor[encoding.TextUnmarshaler]()
)

// Inputs lists the inputs of a kind of action, those at the scenario's top included.
func Inputs(game model.Game, kind model.Kind) []*Field {
	modifier := *fieldsOf(reflect.TypeFor[model.Move]())[1]
	modifier.Help = game.Modifier
	return append(slices.Clone(fieldsOf(reflect.TypeOf(kind.New()).Elem())), &modifier)
}

// FileInputs lists the keys of a scenario that do not depend on its actions.
func FileInputs() []*Field { return fieldsOf(reflect.TypeFor[file]()) }

func fieldsOf(t reflect.Type) []*Field {
	if known, ok := declarations.Load(t); ok {
		return known.([]*Field)
	}
	var fields []*Field
	for _, sf := range reflect.VisibleFields(t) {
		if sf.Tag.Get("help") == "" {
			continue
		}
		f := declare(sf.Type, sf.Tag)
		f.Key, f.Help, f.index = strings.ToLower(wordStart.ReplaceAllString(sf.Name, "$1${3}_$2$4")), sf.Tag.Get("help"), sf.Index
		f.Default, f.Required, f.Library = sf.Tag.Get("default"), sf.Tag.Get("required") != "", sf.Tag.Get("library") != ""
		f.Rare, f.NamesMember, f.Usual = sf.Tag.Get("rare") != "", sf.Tag.Get("names") != "", cmp.Or(sf.Tag.Get("usual"), "1")
		f.Top = len(sf.Index) > 1 && t.FieldByIndex(sf.Index[:len(sf.Index)-1]).Tag.Get("scope") == "scenario"
		if f.Top && f.Key == "group" {
			f.Type = Group
		}
		fields = append(fields, f)
	}
	declarations.Store(t, fields)
	return fields
}

// defaultMost is the longest list, where a declaration does not say.
const defaultMost = 100

func declare(t reflect.Type, tag reflect.StructTag) *Field {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	f := &Field{Short: tag.Get("short"), Unlisted: tag.Get("unlisted"), unit: tag.Get("unit"), yesIsOn: tag.Get("flag") != "", most: defaultMost}
	if most, err := strconv.Atoi(tag.Get("most")); err == nil {
		f.most = most
	}
	switch {
	case tag.Get("custom") != "":
		f.Type = Custom
	case t == reflect.TypeFor[model.Move]():
		f.Type = Action
	case reflect.PointerTo(t).Implements(textUnmarshaler), t.Kind() == reflect.String && tag.Get("words") == "":
		f.Type = Text
	case t.Kind() == reflect.String:
		f.Type, f.Words = Word, strings.Split(tag.Get("words"), ",")
	case t.Kind() == reflect.Bool:
		f.Type = Flag
	case t.Kind() == reflect.Float64:
		f.Type = Probability
	case t.Kind() == reflect.Struct:
		f.Type, f.Fields = Section, fieldsOf(t)
	case t.Kind() == reflect.Slice:
		if f.Type, f.Item = List, declare(t.Elem(), tag); tag.Get("keyed") != "" {
			f.Type = Keyed
		}
	case t.Kind() == reflect.Map:
		f.Type, f.Item, f.Open = Map, declare(t.Elem(), tag), true
		if vocabulary, ok := reflect.Zero(t).Interface().(model.Vocabulary); ok {
			f.Words, f.Open = vocabulary.Words(), tag.Get("open") != ""
		}
	default:
		low, high, _ := strings.Cut(tag.Get("range"), "..")
		f.Min, _ = strconv.Atoi(low) // a test holds every tag to its form
		f.Max, _ = strconv.Atoi(high)
	}
	return f
}

// Choices lists a Word's choices or a Map's known keys, each in its usual spelling.
func (f *Field) Choices() []string { return model.FirstSpellings(f.Words) }

// shorthands gives, for each key that may be written as one value, the input that the value is.
var shorthands = sync.OnceValue(func() map[string]string {
	short := map[string]string{"action": "type"}
	for _, game := range games.All {
		for _, kind := range game.Kinds {
			for _, f := range Inputs(game, kind) {
				short[f.Key] = cmp.Or(short[f.Key], f.Short)
			}
		}
	}
	return short
})
