package scenarios

import (
	"fmt"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// WithoutVariants returns the scenario as it is apart from its variants.
func (s *Scenario) WithoutVariants() *Scenario {
	plain := *s
	plain.root = s.root.Without(variantsKey)
	return &plain
}

// WithVariantsOf returns the scenario with another's variants. The error is [Problems], if they do not fit it.
func (s *Scenario) WithVariantsOf(other *Scenario) (*Scenario, error) {
	joined := *s
	variants := other.root.Index(variantsKey)
	if variants >= 0 {
		joined.root = s.root.With(other.root.Keys[variants], other.root.Items[variants])
	}
	_, err := joined.Sweep()
	return &joined, err
}

// WithVariant takes back one of [Scenario.Variants] that has since been edited. It returns the
// scenario with those edits written into that variant.
func (s *Scenario) WithVariant(v Variant) (*Scenario, error) {
	variants := s.root.Get(variantsKey)
	i := slices.Index(Written{variants}.Keys(), v.Name)
	if i < 0 {
		return nil, fmt.Errorf("there is no variant %q", v.Name)
	}
	items := slices.Clone(variants.Items)
	for _, e := range v.Scenario.history {
		e = v.Scenario.forWriting(e)
		items[i], _, _ = s.variantWithout(items[i], e.Path)
		items[i].Add(tree.NewKey(JoinPath(e.Path), e.at), e.value)
	}
	edited := *s
	edited.root = s.root.With(tree.NewKey(variantsKey, variants.At), variants.WithItems(items))
	_, err := edited.Sweep()
	return &edited, err
}

// forWriting returns an edit that has been made to the scenario, in the form that a variant would have it.
func (s *Scenario) forWriting(e Edit) Edit {
	switch {
	case slices.Contains(e.Path, model.NewItem):
		// A variant has each path once, so it could add only one item.
		e.Path = e.Path[:1]
		e.value = s.root.Get(e.Path[0])
	case len(e.Path) > 1 && e.Path[0] == "group" && strings.HasPrefix(e.Path[1], "#"):
		_, name, rest := itemAt(s.root.Get("group"), e.Path[1:])
		e.Path = slices.Concat([]string{"group"}, SplitPath(name), rest)
	}
	if e.value == nil {
		e.value = Blank(e.Path...).value
	}
	return e
}

// setInVariants makes an edit that has been made to the scenario hold in all its variants too.
func (s *Scenario) setInVariants(e Edit) {
	variants := s.root.Get(variantsKey)
	if !variants.Is(tree.Mapping) {
		return
	}
	items := slices.Clone(variants.Items)
	for i, variant := range items {
		kept, dropped, setsWhole := s.variantWithout(variant, e.Path)
		for _, path := range dropped {
			written := JoinPath([]string{variantsKey, variants.Keys[i].Text, path})
			s.replaced = append(slices.Clip(s.replaced), model.Unused{Path: written, Why: "--set replaces it"})
		}
		if setsWhole {
			kept.Add(tree.NewKey(JoinPath(e.Path), e.at), e.value)
		}
		if setsWhole || dropped != nil {
			items[i] = kept
		}
	}
	s.root = s.root.With(tree.NewKey(variantsKey, e.at), variants.WithItems(items))
}

// variantWithout returns a copy of a variant without what it sets at or inside a path, and the paths of that.
// It also reports whether the variant sets as a whole something that the path lies inside.
func (s *Scenario) variantWithout(variant *tree.Node, path []string) (kept *tree.Node, dropped []string, whole bool) {
	if !variant.Is(tree.Mapping) {
		return tree.NewMapping(variant.At), nil, false
	}
	kept = variant.Emptied()
	for _, input := range s.variantInputs(variant) {
		own := s.FullPath(SplitPath(input.key.Text))
		if within(own, path) {
			dropped = append(dropped, JoinPath(own))
			continue
		}
		whole = whole || s.covers(own, path)
		kept.Add(input.key, input.value)
	}
	return kept, dropped, whole
}
