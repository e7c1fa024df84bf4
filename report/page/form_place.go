package page

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// A place is where an input stands.
type place struct {
	// keys is its path for edits, in which a list's items go by position, to outlive a renaming.
	keys []string
	// Name is its path as errors and sweeps have it.
	Name string
	// id is its element's. Every entry that can be renamed goes by position, so that it keeps the focus.
	id string
	// whose goes before its label away from its box, like "Mara's".
	whose string
}

var wholeScenario = place{id: "f"}

// idSuffixes end the ids of what stands beside an input, so no key may end an id in the same way.
var idSuffixes = []string{"add", "new", "problem"}

func (p place) under(key string) place {
	id := model.Fold(key)
	if slices.Contains(idSuffixes, id) {
		id += "_"
	}
	return p.inner(key, key, id)
}

// item is the place of a list's item.
func (p place) item(index int, name string) place {
	return p.inner(position(index), name, position(index))
}

// entry is the place of one of several keys that the user names.
func (p place) entry(index int, key string) place { return p.inner(key, key, position(index)) }

func (p place) inner(key, name, id string) place {
	return place{
		keys:  append(slices.Clip(p.keys), key),
		Name:  strings.TrimPrefix(p.Name+"."+name, "."),
		id:    p.id + "-" + id,
		whose: p.whose,
	}
}

func position(index int) string { return "#" + strconv.Itoa(index+1) }

// path is the place as the script sends it back.
func (p place) path() string { return asJSON(p.keys) }

// A buttonEdit is an [Edit] as a button holds it, without the fields that it leaves empty.
type buttonEdit struct {
	Do    string   `json:"do,omitempty"`
	Path  []string `json:"path"`
	Value string   `json:"value,omitempty"`
	Keep  bool     `json:"keep,omitempty"`
}

// edit is an edit of the place, for a button.
func (p place) edit(do, value string) string {
	return asJSON(buttonEdit{Do: do, Path: p.keys, Value: value})
}

func asJSON[T any](value T) string {
	text, _ := json.Marshal(value) // it is only given strings and numbers
	return string(text)
}
