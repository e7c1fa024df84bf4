package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/scenarios"
)

// A Request is a question as someone put it, on the command line or the page.
type Request struct {
	Files []File
	// Set holds changes to make to the scenarios, each "path=value".
	Set []string
	// Values holds the options that were given, in order.
	Values []Value
	// Options is what Values are laid over.
	Options Options
	// Open reads a file that an option names. If it is nil, such options are refused.
	Open func(name string) File
}

// read sets an option's field from what was typed for it.
func (req Request) read(o Option, text string, field reflect.Value) error {
	if !o.namesFile() {
		return o.blame(o.read(text, field))
	}
	if req.Open == nil {
		return fmt.Errorf("%s names a file, and files cannot be read from here", o.Name)
	}
	if text == "" {
		return fmt.Errorf("%s needs the name of a file", o.Name)
	}
	file := req.Open(text)
	field.Set(reflect.ValueOf(file.Scenario))
	return file.Err
}

// A File is one that a question was given, which need not be a scenario.
type File struct {
	Scenario *scenarios.Scenario
	// Err is why it could not be read, so that this is reported with the others' faults.
	Err error
	// InFolder is set if it was found in a folder, and not named.
	InFolder bool
	// Key names it in a [Record]. The default is the scenario's name.
	Key string
}

// A Task is the work for one answer.
type Task[A any] struct {
	// Reads lists the scenarios that it reads.
	Reads []*scenarios.Scenario
	// Answer does the work. The meter may be nil.
	Answer func(ctx context.Context, meter *Meter) (A, error)
}

// Prepare reads a request, and returns a task for each answer that it asks for.
// It reports at once all the faults that it can find without running anything.
func (q *Question[O, A]) Prepare(req Request) ([]Task[A], error) {
	opts := req.Options
	var own O
	if err := q.read(req, &opts, &own); err != nil {
		return nil, err
	}
	chosen, err := q.choose(req, opts, own)
	if err != nil {
		return nil, err
	}
	size := 1
	if q.Takes.together() {
		size = len(chosen)
	}
	var tasks []Task[A]
	for some := range slices.Chunk(chosen, size) {
		task, err := q.task(some, opts, own)
		if err != nil {
			return nil, err
		}
		tasks = append(tasks, task)
	}
	return tasks, nil
}

func (q *Question[O, A]) task(chosen []overridden, opts Options, own O) (Task[A], error) {
	var given []*scenarios.Scenario
	for _, o := range chosen {
		given = append(given, o.scenario)
	}
	all, err := q.withVariants(given, own)
	work := func(ctx context.Context, meter *Meter) (A, error) {
		opts.Meter = meter
		answer, err := q.askAll(ctx, all, opts, own)
		var none A
		if answer != none && answer.Common() != nil {
			answer.Common().Skipped = chosen[0].skipped()
		}
		return answer, err
	}
	return Task[A]{Reads: all, Answer: work}, err
}

// choose returns the scenarios to ask about, with the request's changes made.
func (q *Question[O, A]) choose(req Request, opts Options, own O) ([]overridden, error) {
	if q.Takes == Folders {
		return q.chooseAmong(req, opts)
	}
	files := req.Files
	if q.Takes == Each && len(files) > 0 {
		files = withoutParts(files)
		if len(files) == 0 {
			return nil, q.noScenario()
		}
	}
	if len(files) == 0 && q.StandIn != nil {
		if s, err := q.StandIn(own); s != nil || err != nil {
			files = []File{{Scenario: s, Err: err}}
		}
	}
	if err := q.CheckCount(len(files)); err != nil {
		return nil, err
	}
	var chosen []overridden
	var errs []error
	for _, file := range files {
		s, err := file.Scenario, file.Err
		if err == nil {
			s, err = q.amended(s, own)
		}
		var o overridden
		switch {
		case err != nil:
		case q.Takes == Each && len(files) > 1:
			o, err = assignKnown(s, req.Set)
		default:
			o.scenario, err = assign(s, req.Set)
		}
		if err == nil && len(files) > 1 && q.Validate != nil {
			err = q.Validate(o.scenario, opts)
		}
		chosen = append(chosen, o)
		errs = append(errs, err)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return chosen, appliedSomewhere(req.Set, chosen, "none of the scenarios")
}

// CheckCount reports whether the question takes so many scenarios.
func (a About) CheckCount(given int) error {
	if given == 0 && a.Takes == Rolls {
		return fmt.Errorf("%s needs a roll, like teamodds %[1]s '4d6dl1'", a.Name)
	}
	if given == 0 {
		return fmt.Errorf("%s needs a scenario: a file, or an example from teamodds list", a.Name)
	}
	if given > 1 && a.Takes == One {
		return fmt.Errorf("%s takes 1 scenario, not %d", a.Name, given)
	}
	return nil
}

func (a About) noScenario() error {
	return fmt.Errorf("none of the files is a scenario, so there is nothing to %s", a.Name)
}

// chooseAmong is choose for files of all kinds and games. A scenario in a folder
// that the question does not apply to must still be valid: a misspelt key may be why.
func (q *Question[O, A]) chooseAmong(req Request, opts Options) ([]overridden, error) {
	var chosen []overridden
	var errs []error
	passedOver := q.noScenario()
	for _, file := range withoutParts(req.Files) {
		if file.Err != nil {
			errs = append(errs, file.Err)
			continue
		}
		o, err := override(file.Scenario, req.Set)
		if err != nil {
			errs = append(errs, err)
			continue
		}
		if why := q.applies(o.scenario); why != nil {
			passedOver = fmt.Errorf("%s applies to none of the scenarios; for one, %w", q.Name, why)
			err = Validate(o.scenario, "")
			if !file.InFolder {
				err = cmp.Or(err, why)
			}
		} else {
			chosen = append(chosen, o)
			if q.Validate != nil {
				err = q.Validate(o.scenario, opts)
			}
		}
		errs = append(errs, err)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	if len(chosen) == 0 {
		return nil, passedOver
	}
	return chosen, appliedSomewhere(req.Set, chosen, "no scenario that is checked")
}

var plainWord = regexp.MustCompile(`^[\pL\pN_.,%+/=:-]*$`)

// CommandLine returns the command that gives the same report again, from the
// report's own copy of the scenario.
func (q *Question[O, A]) CommandLine(values []Value) string {
	options := q.Options()
	words := []string{"teamodds", q.Name}
	for _, value := range values {
		o, _ := FindOption(options, value.Name)
		if o.Unrecorded {
			continue
		}
		text := value.Text
		if !plainWord.MatchString(text) {
			text = strconv.Quote(text)
		}
		words = append(words, "--"+value.Name+"="+text)
	}
	return strings.Join(words, " ")
}
