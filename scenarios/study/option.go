package study

import (
	"cmp"
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// An Option is the declaration of one of a question's options. It is a field of a
// struct, with the tags of an action's input and those named here.
type Option struct {
	model.Field
	// Name is the flag's: the field's name with hyphens, or its name tag.
	Name string
	// Argument, from the arg tag, stands for the value in help, as N or PATH do.
	Argument string
	// Excludes names an option that cannot be given together with this one.
	Excludes string
	// Unrecorded is set if it need not be given again to reproduce a report.
	Unrecorded bool
	// Typical is a value to start from, for the page and the benchmarks.
	Typical string

	// Label, from the page tag, is its caption on the page. Without one it has no control there.
	Label string
	// Link is its key in the page's address: its name, or its link tag.
	Link string
	// FormerLink, from the former tag, is the key that older links have for it.
	FormerLink string
	// Hint says on the page what leaving it out means.
	Hint string
	// Offers is what the page lists for it, if anything.
	Offers Offer

	// shared is set for a field of [Options], and not of the question's own struct.
	shared bool
	// repeats is set for the option that [showing] returns.
	repeats bool
	// onPage is set if errors are to name it by its Label.
	onPage bool
}

// An Offer is a kind of name that depends on the scenario.
type Offer string

// The values of the offers tag.
const (
	OffersResults Offer = "results"
	OffersChances Offer = "chances"
	OffersInputs  Offer = "inputs"
	// OffersAxes is the inputs, with those that name a definition such as a Tactic.
	OffersAxes  Offer = "axes"
	OffersSteps Offer = "steps"
)

// A Value is what someone typed for the option with this name.
type Value struct{ Name, Text string }

// optionsOf lists the options that the struct O declares.
func optionsOf[O any]() []Option {
	t := reflect.TypeFor[O]()
	var options []Option
	for _, f := range model.FieldsOf(t) {
		tag := t.FieldByIndex(f.Index).Tag
		name := cmp.Or(tag.Get("name"), strings.ReplaceAll(f.Key, "_", "-"))
		options = append(options, Option{
			Field:      *f,
			Name:       name,
			Argument:   cmp.Or(tag.Get("arg"), usualArguments[f.Type]),
			Excludes:   tag.Get("excludes"),
			Unrecorded: tag.Get("unrecorded") != "",
			Typical:    tag.Get("typical"),
			Label:      tag.Get("page"),
			Link:       cmp.Or(tag.Get("link"), name),
			FormerLink: tag.Get("former"),
			Hint:       tag.Get("hint"),
			Offers:     Offer(tag.Get("offers")),
			shared:     t == reflect.TypeFor[Options](),
		})
		if option := &options[len(options)-1]; option.namesFile() {
			option.Type = model.Text
			option.Fields = nil
			option.Argument = "FILE"
		}
	}
	return options
}

var usualArguments = map[model.FieldType]string{
	model.Whole: "N", model.Probability: "X", model.Word: "WORD", model.Text: "TEXT", model.List: "LIST",
}

// FindOption returns the option with a name.
func FindOption(options []Option, name string) (Option, bool) {
	i := slices.IndexFunc(options, func(o Option) bool { return o.Name == name })
	if i < 0 {
		return Option{}, false
	}
	return options[i], true
}

// Check reports whether text is a value that the option can have.
func (o Option) Check(text string) error {
	if o.namesFile() {
		return nil // it is read once, with the request
	}
	return o.read(text, reflect.New(o.GoType).Elem())
}

// called is the option's name in an error.
func (o Option) called() string {
	if o.onPage && o.Label != "" {
		return "“" + o.Label + "”"
	}
	return o.Name
}

// blame makes an error name the option on the page, where nothing else says which control it is about.
func (o Option) blame(err error) error {
	if err == nil || !o.onPage || strings.Contains(err.Error(), o.called()) {
		return err
	}
	return fmt.Errorf("%s: %w", o.called(), err)
}

// askedWith returns some options as they are named where a question is asked.
func askedWith(opts *Options, options []Option) []Option {
	options = slices.Clone(options)
	for i := range options {
		options[i].onPage = opts.OnPage
	}
	return options
}

// namesFile reports whether the option's field is a scenario, which [Request.Open] reads.
func (o Option) namesFile() bool { return o.GoType == reflect.TypeFor[*scenarios.Scenario]() }

// read sets v from text. A list grows by it.
func (o Option) read(text string, v reflect.Value) error {
	if o.Type != model.List {
		return o.readOne(&o.Field, text, v)
	}
	items := []string{text}
	if o.Item.Type != model.Text {
		items = strings.Split(text, ",")
	}
	for _, item := range items {
		v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
		if err := o.readOne(o.Item, strings.TrimSpace(item), v.Index(v.Len()-1)); err != nil {
			return err
		}
	}
	if v.Len() > o.Most {
		return fmt.Errorf("%s takes at most %d values", o.called(), o.Most)
	}
	return nil
}

func (o Option) readOne(f *model.Field, text string, v reflect.Value) error {
	if v.Kind() == reflect.Pointer {
		v.Set(reflect.New(v.Type().Elem()))
		v = v.Elem()
	}
	if !v.CanUint() {
		return scenarios.ReadValue(f, o.called(), text, v)
	}
	var n int64
	err := scenarios.ReadValue(f, o.called(), text, reflect.ValueOf(&n).Elem())
	v.SetUint(uint64(n))
	return err
}

// complete holds a struct's options to their declarations, and gives defaults to
// those that are zero. Each value is checked by writing it as a flag would have
// it and reading that, so a struct and a flag cannot disagree.
func complete[O any](options []Option, values *O) error {
	fields := reflect.ValueOf(values).Elem()
	for _, o := range options {
		v := fields.FieldByIndex(o.Index)
		other, excludes := FindOption(options, o.Excludes)
		var err error
		switch {
		case v.IsZero() && o.Required:
			err = fmt.Errorf("%s is missing: %s", o.called(), o.Help)
		case v.IsZero() && o.Default != "":
			err = o.read(o.Default, v)
		case v.IsZero(), o.namesFile():
		case excludes && !fields.FieldByIndex(other.Index).IsZero():
			err = fmt.Errorf("give %s or %s, not both", o.Name, other.Name)
		default:
			err = o.reread(v)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (o Option) reread(v reflect.Value) error {
	texts, err := asTyped(v)
	if err != nil {
		return err
	}
	fresh := reflect.New(o.GoType).Elem()
	for _, text := range texts {
		if err := o.read(text, fresh); err != nil {
			return err
		}
	}
	if o.Type == model.Word {
		v.Set(fresh) // in its usual spelling
	}
	return nil
}

// asTyped writes a value as someone would type it, or each item of a list.
func asTyped(v reflect.Value) ([]string, error) {
	if m, ok := reflect.TypeAssert[encoding.TextMarshaler](v); ok {
		text, err := m.MarshalText()
		return []string{string(text)}, err
	}
	if v.Kind() != reflect.Slice {
		return []string{fmt.Sprint(reflect.Indirect(v))}, nil
	}
	var texts []string
	for _, item := range v.Seq2() {
		text, err := asTyped(item)
		if err != nil {
			return nil, err
		}
		texts = append(texts, text...)
	}
	return texts, nil
}
