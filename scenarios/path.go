package scenarios

import (
	"reflect"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/mission"
)

// SplitPath splits a path at its dots. Of two in a row, the first ends a name,
// as in "J.R..pool", and so does one at the end.
func SplitPath(path string) []string {
	var keys []string
	for key := range strings.SplitSeq(strings.TrimSpace(path), ".") {
		if last := len(keys) - 1; key == "" && last >= 0 && keys[last] != "" && !strings.HasSuffix(keys[last], ".") {
			keys[last] += "."
		} else {
			keys = append(keys, key)
		}
	}
	return keys
}

// JoinPath is the reverse of [SplitPath].
func JoinPath(path []string) string { return strings.Join(path, ".") }

// FullPath completes a path as reports shorten it: "Mara.pool" is in the group,
// "sneak.modifier" in a step's action, and anything else in the action.
func (s *Scenario) FullPath(path []string) []string {
	top := slices.Concat(s.format.topKeys, keysOf(FileInputs()))
	if slices.Contains(top, model.Fold(path[0])) {
		return path
	}
	entries, _ := s.library.party(s.root.get("group")) // reading the scenario reports any problem
	for _, m := range expand(entries) {
		_, isMember := named(m.name, path)
		if _, isEntry := named(m.entry, path); (isMember || isEntry) && len(path) > 1 {
			return append([]string{"group"}, path...)
		}
	}
	for _, step := range s.root.get("steps").listed() {
		if rest, ok := named(nameOf(step), path); ok && len(rest) > 0 {
			if !slices.Contains(keysOf(model.FieldsOf(reflect.TypeFor[mission.Step]())), model.Fold(rest[0])) {
				rest = append([]string{"action"}, rest...)
			}
			return append([]string{"steps", nameOf(step)}, rest...)
		}
	}
	if _, slip := model.Nearest(path[0], top); slip && len(path) > 1 || !s.Has("action") {
		return path
	}
	return append([]string{"action"}, path...)
}

func keysOf(fields []*model.Field) []string {
	keys := make([]string, len(fields))
	for i, f := range fields {
		keys[i] = f.Key
	}
	return keys
}
