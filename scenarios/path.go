package scenarios

import (
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// SplitPath splits a path at its dots. Of two in a row, the first ends a name,
// as in "J.R..pool", and so does one at the end.
func SplitPath(path string) []string {
	var keys []string
	for key := range strings.SplitSeq(strings.TrimSpace(path), ".") {
		last := len(keys) - 1
		if key == "" && last >= 0 && keys[last] != "" && !strings.HasSuffix(keys[last], ".") {
			keys[last] += "."
		} else {
			keys = append(keys, key)
		}
	}
	return keys
}

// JoinPath is the reverse of [SplitPath].
func JoinPath(path []string) string { return strings.Join(path, ".") }

// join adds a key to a path, which may be empty.
func join(path, key string) string {
	if path == "" {
		return key
	}
	return path + "." + key
}

func lastKey(path string) string { return path[strings.LastIndexByte(path, '.')+1:] }

// FullPath completes a path as reports shorten it: "Mara.pool" is in the group,
// "sneak.modifier" in a step's action, and anything else in the action.
func (s *Scenario) FullPath(path []string) []string {
	if s.isTopKey(path[0]) {
		return path
	}
	if len(path) > 1 && s.startsWithMember(path) {
		return append([]string{"group"}, path...)
	}
	if full, ok := s.pathInStep(path); ok {
		return full
	}
	// A slip for a key at the top stays there, so that the error suggests that key.
	_, slip := model.Nearest(path[0], slices.Concat(s.format.topKeys, keysOf(FileInputs())))
	if slip && len(path) > 1 || !s.Has("action") {
		return path
	}
	return append([]string{"action"}, path...)
}

func (s *Scenario) isTopKey(key string) bool {
	key = model.Fold(key)
	return slices.Contains(s.format.topKeys, key) || model.FindField(FileInputs(), key) != nil
}

func (s *Scenario) startsWithMember(path []string) bool {
	return slices.ContainsFunc(expand(s.groupEntries()), func(m member) bool {
		return startsWithName(path, m.name) || startsWithName(path, m.entryName)
	})
}

// pathInStep completes a path that starts with the name of a step.
func (s *Scenario) pathInStep(path []string) ([]string, bool) {
	for _, step := range s.root.Get("steps").Listed() {
		rest, ok := cutName(path, nameOf(step))
		if !ok || len(rest) == 0 {
			continue
		}
		full := []string{"steps", nameOf(step)}
		if model.FindField(stepInputs(), model.Fold(rest[0])) == nil {
			full = append(full, "action")
		}
		return append(full, rest...), true
	}
	return nil, false
}

func keysOf(fields []*model.Field) []string {
	keys := make([]string, len(fields))
	for i, f := range fields {
		keys[i] = f.Key
	}
	return keys
}

// cutName returns the rest of a path that starts with a name. The name may have
// dots of its own, and one at its end may double as the path's.
func cutName(path []string, name string) (rest []string, ok bool) {
	if name == "" {
		return nil, false
	}
	mostKeys := min(len(path), strings.Count(name, ".")+1)
	if mostKeys == 1 && !strings.Contains(name, ".") && !model.SameName(path[0], name) {
		return nil, false // which is quick to tell, as a large group needs
	}
	for n := 1; n <= mostKeys; n++ {
		start := JoinPath(path[:n])
		strayDot := strings.HasSuffix(start, ".") && !strings.HasSuffix(name, ".")
		if model.FoldPath(start) == model.FoldPath(name) && !strayDot {
			return path[n:], true
		}
	}
	return nil, false
}

func startsWithName(path []string, name string) bool {
	_, ok := cutName(path, name)
	return ok
}

// cutLongestName returns the index of the name that takes the most of a path's
// start, and the rest of the path. The index is −1 if no name starts it.
func cutLongestName(path, names []string) (index int, rest []string) {
	index = -1
	for i, name := range names {
		after, ok := cutName(path, name)
		if !ok {
			continue
		}
		longer := index < 0 || len(after) < len(rest)
		// Of "Jr" and "Jr.", the one that is spelt just so wins.
		if longer || len(after) == len(rest) && model.SameName(name, JoinPath(path[:len(path)-len(after)])) {
			index = i
			rest = after
		}
	}
	return index, rest
}
