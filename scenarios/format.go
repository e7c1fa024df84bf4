package scenarios

import (
	"cmp"
	"slices"
	"sync"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/games"
	"github.com/teamodds/teamodds/scenarios/internal/schema"
)

// A Format reads scenarios for some games. It is safe for concurrent use.
type Format struct {
	games model.Games
	// topKeys are the keys at the top of a scenario that its actions may read.
	topKeys []string
	// topInputs holds each game's declarations of them.
	topInputs []*model.Field
	// shorthands gives, for each key that may be written as one value, the input that the value is.
	shorthands map[string]string
	// sharable holds the sections that may be given as a file, by key, as any game declares them.
	sharable map[string]*model.Field
	// spellings holds the known keys of each Map, such as traits, by the Map's own key.
	spellings map[string][]string
}

// NewFormat returns the format of scenarios that use these games. To add a game
// to the built-in ones, pass append(games.All(), yours).
func NewFormat(games model.Games) *Format {
	f := &Format{
		games:      slices.Clone(games),
		topKeys:    []string{"group"},
		shorthands: map[string]string{"action": "type"},
		sharable:   map[string]*model.Field{},
		spellings:  map[string][]string{},
	}
	for _, game := range games {
		f.topInputs = append(f.topInputs, game.TopInputs()...)
		for _, kind := range game.Kinds {
			for _, input := range kind.Fields() {
				f.register(input)
			}
		}
	}
	return f
}

// register notes what the reader and the editor must know of an input before they know its action.
func (f *Format) register(input *model.Field) {
	f.shorthands[input.Key] = cmp.Or(f.shorthands[input.Key], input.Short)
	if input.Top && !slices.Contains(f.topKeys, input.Key) {
		f.topKeys = append(f.topKeys, input.Key)
	}
	if input.File {
		f.sharable[input.Key] = model.MergeFields(f.sharable[input.Key], input)
	}
	f.registerSpellings(input)
}

func (f *Format) registerSpellings(input *model.Field) {
	if input.Type == model.Map && len(input.Words) > 0 {
		known := f.spellings[input.Key]
		// Many actions share one declaration, whose words are added once.
		if !slices.Contains(known, input.Words[0]) {
			f.spellings[input.Key] = slices.Concat(known, input.Words)
		}
	}
	if input.Item != nil {
		f.registerSpellings(input.Item)
	}
	for _, inner := range input.Fields {
		f.registerSpellings(inner)
	}
}

var builtInFormat = sync.OnceValue(func() *Format { return NewFormat(games.All()) })

// BuiltIn returns the format of scenarios that use the built-in games.
func BuiltIn() *Format { return builtInFormat() }

// Games returns the games that the format knows.
func (f *Format) Games() model.Games { return slices.Clone(f.games) }

// Schema returns a JSON Schema of the format, for an editor's completion. It has
// each key and word in its usual spelling only, but for the names of traits.
func (f *Format) Schema() ([]byte, error) {
	declarations := schema.Declarations{
		Games:        f.games,
		FileInputs:   FileInputs(),
		TopKeys:      f.topKeys,
		MostVariants: MaxVariants,
		LibraryNames: LibraryNames,
	}
	return declarations.JSON()
}

// Load is [Format.Load] for the built-in games.
func Load(name string) (*Scenario, error) { return BuiltIn().Load(name) }

// Parse is [Format.Parse] for the built-in games.
func Parse(name string, data []byte, folder string) (*Scenario, error) {
	return BuiltIn().Parse(name, data, folder)
}
