package lang

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/lang/internal/syntax"
)

// A Definition is a mechanic as a scenario writes it.
type Definition struct {
	Name    string
	Inputs  []Input  `keyed:"name" short:"default" most:"50" help:"The action's inputs: a name, with its default or with default, range and help."`
	Member  []Input  `keyed:"name" short:"default" most:"50" label:"members' inputs" help:"Each member's inputs, in the same form."`
	Play    string   `required:"yes" lines:"yes" label:"rule" help:"The rule, one statement a line."`
	Results []Result `required:"yes" keyed:"name" short:"label" most:"50" help:"The names to report, each with its label. The first is the headline."`
}

// An Input is one that a mechanic declares.
type Input struct {
	Name    string
	Default string `required:"yes" help:"A whole number, or yes or no."`
	Range   string `help:"The numbers that it may be, like 1..10."`
	Help    string `label:"meaning" help:"What it means."`
}

// A Result is a name that a mechanic reports.
type Result struct {
	Name  string
	Label string `help:"A clause for a yes or no, and a noun phrase for a number."`
}

// maxInput bounds an input that declares no range.
const maxInput = 1_000_000

// The names that every mechanic has.
var (
	groupWords    = []string{"group", "helpers", "leader"}
	reservedWords = append([]string{"type", "modifier"}, groupWords...)
	memberWords   = []string{"name", "count", "role"}
)

func (d *Definition) path(keys ...string) string {
	return "mechanics." + d.Name + "." + strings.Join(keys, ".")
}

// Game returns the game whose one action plays the mechanic. It puts any faults in the definition on the table.
// Its difficulty, which solve varies, is the first of its inputs that is a number.
func (d *Definition) Game(t *model.Table) model.Game {
	kind := d.kind(t)
	game := model.Game{
		Name: kind.Type, Title: "Your own mechanic", Modifier: "The rule reads it as modifier.",
		Kinds: []model.Kind{kind}, NoReserve: true,
	}
	if i := slices.IndexFunc(kind.Inputs, func(f *model.Field) bool { return f.Type == model.Whole }); i >= 0 {
		game.Dial = kind.Inputs[i].Key
	}
	return game
}

func (d *Definition) kind(t *model.Table) model.Kind {
	inputs := d.fields(t, "inputs", d.Inputs, reflect.TypeFor[Mechanic](), reservedWords)
	member := d.fields(t, "member", d.Member, reflect.TypeFor[Member](), memberWords)
	program, err := d.parse()
	if err == nil {
		err = try(func() { d.checkNames(t, program) })
	}
	report(t, d.path("play"), err)
	u := usageOf(program)
	hasGroup := len(member) > 0 || slices.ContainsFunc(groupWords, u.reads)
	hasLeader := u.reads("leader") || u.reads("helpers")
	if hasGroup {
		group := *model.FindField(model.FieldsOf(reflect.TypeFor[Mechanic]()), "group")
		item := *group.Item
		item.Fields = slices.Concat(item.Fields, member)
		group.Item = &item
		inputs = append(inputs, &group)
	}
	var results []string
	for _, r := range d.Results {
		results = append(results, model.Fold(r.Name))
	}
	kind := model.Kind{
		Type:   model.Fold(d.Name),
		Inputs: append([]*model.Field{}, inputs...),
		Help:   "Your own mechanic, which gives " + model.JoinWords(results, "and") + ".",
	}
	kind.New = func() model.Action {
		if hasGroup {
			return &GroupMechanic{definition: d, hasLeader: hasLeader}
		}
		return &Mechanic{definition: d}
	}
	return kind
}

func (d *Definition) parse() ([]syntax.Node, error) {
	isInput := func(word string) bool { return findInput(d.Inputs, word) != nil }
	return syntax.ParseProgram(d.Play, syntax.Names{Has: isInput})
}

func findInput(inputs []Input, word string) *Input {
	if i := slices.IndexFunc(inputs, func(in Input) bool { return model.Fold(in.Name) == word }); i >= 0 {
		return &inputs[i]
	}
	return nil
}

// fields declares some inputs, whose values go into the map called Values in a struct.
func (d *Definition) fields(
	t *model.Table, key string, inputs []Input, in reflect.Type, taken []string,
) []*model.Field {
	values, _ := in.FieldByName("Values")
	var fields []*model.Field
	for _, input := range inputs {
		f, at, err := input.field()
		if slices.Contains(taken, f.Key) {
			err = fmt.Errorf("%s is always there; give this input another name", f.Key)
		}
		if err != nil {
			t.Invalid(d.path(key, input.Name, at), "%v", err)
			continue
		}
		f.Index = values.Index
		fields = append(fields, f)
	}
	return fields
}

// flag returns the default of an input that is a yes or no.
func (in Input) flag() (yes, isFlag bool) {
	word := model.Fold(in.Default)
	yes = word == "yes" || word == "true"
	return yes, yes || word == "no" || word == "false"
}

// field returns the input's declaration. With an error, at is the key at fault.
func (in Input) field() (f *model.Field, at string, err error) {
	f = &model.Field{
		Key: model.Fold(in.Name), Help: cmp.Or(in.Help, "An input of the mechanic."), Default: in.Default,
		Min: -maxInput, Max: maxInput, InMap: true, GoType: reflect.TypeFor[int](),
	}
	if tree, _ := syntax.ParseExpression(f.Key, syntax.Names{Has: func(string) bool { return true }}); !isName(tree) {
		return f, "", fmt.Errorf("the rule could not read %q; name an input with letters, digits and underscores",
			in.Name)
	}
	if _, isFlag := in.flag(); isFlag {
		f.Type = model.Flag
		f.GoType = reflect.TypeFor[bool]()
		if in.Range != "" {
			return f, "range", fmt.Errorf("%s is a yes or no, and so has no range", f.Key)
		}
		return f, "", nil
	}
	value, ok := parseWhole(in.Default)
	if !ok {
		return f, "default", fmt.Errorf("the default of %s is a whole number, or yes or no, not %q", f.Key, in.Default)
	}
	if in.Range != "" {
		low, high, _ := strings.Cut(in.Range, "..")
		var lowOK, highOK bool
		f.Min, lowOK = parseWhole(low)
		f.Max, highOK = parseWhole(high)
		if !lowOK || !highOK || f.Min > f.Max {
			return f, "range", fmt.Errorf("write the range of %s like 1..10", f.Key)
		}
	}
	if value < f.Min || value > f.Max {
		return f, "default", fmt.Errorf("the default of %s is outside its range, %d..%d", f.Key, f.Min, f.Max)
	}
	return f, "", nil
}

func isName(n syntax.Node) bool { return n != nil && syntax.Is[*syntax.Name](n) }

func parseWhole(text string) (int, bool) {
	n, err := strconv.ParseInt(strings.TrimSpace(model.Signs.Replace(text)), 10, 32)
	return int(n), err == nil
}
