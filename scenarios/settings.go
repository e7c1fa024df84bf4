package scenarios

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// A Setting is the value that one input has in a scenario, written or not.
type Setting struct {
	Path  string
	Field *model.Field
	// Value is empty for an input that is left out and has no default.
	Value string
	// Unlisted marks a trait that the member does not have.
	Unlisted bool
}

// Settings lists the value of every number, flag and word that bears on the odds.
func (s *Scenario) Settings() []Setting {
	var all []Setting
	r := s.newReader()
	r.settings = &all
	r.file()

	// A mission reads the same members and rules once for each step.
	skip := map[string]bool{"trials": true, "seed": true}
	var settings []Setting
	for _, setting := range all {
		if !skip[setting.Path] {
			skip[setting.Path] = true
			settings = append(settings, setting)
		}
	}
	return settings
}

// noteSetting records the value of an input, if it is a number, a flag or a word.
func (r *reader) noteSetting(path string, f *model.Field, value string) {
	if r.settings != nil && isSetting(f) {
		r.addSetting(Setting{Path: path, Field: f, Value: value})
	}
}

func isSetting(f *model.Field) bool {
	return f.Type == model.Whole || f.Type == model.Probability || f.Type == model.Flag || f.Type == model.Word
}

// noteUnlisted records the names of the Map f that are not written, if they count as some value.
func (r *reader) noteUnlisted(path string, f *model.Field, written map[string]*tree.Node) {
	if r.settings == nil || f.Unlisted == "" {
		return
	}
	for _, name := range f.Choices() {
		if written[name] == nil {
			r.addSetting(Setting{Path: join(path, name), Field: f.Item, Value: f.Unlisted, Unlisted: true})
		}
	}
}

func (r *reader) addSetting(s Setting) {
	// Of a step's member, only what the step overrides is an input of the step's.
	m := r.member
	inherited := m != nil && m.override != nil && m.override.Get(lastKey(s.Path)) == nil
	if !inherited {
		*r.settings = append(*r.settings, s)
	}
}
