package study

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// An Answer is a pointer to a struct that embeds a *[Report], beside its
// question's own findings.
type Answer interface {
	comparable
	Common() *Report
}

// A Question is the one declaration of something that can be asked about
// scenarios. Its flags, its controls on the page, the command line in its report
// and its benchmarks all come from it.
//
// O is a struct that declares the question's own options, each as an [Option].
type Question[O any, A Answer] struct {
	About
	// Applies, if set, says why the question cannot be asked of a scenario. It must be quick.
	Applies func(s *scenarios.Scenario) error
	// Suits, if set, says whether the page offers it for a scenario that it applies to. typed is as for Controls.
	Suits func(s *Subject, typed map[string]string) bool
	// Fit, if set, fits its controls on the page to a scenario, and to each other's values.
	Fit func(c *Controls)
	// Validate, if set, reports what Answer would refuse, so that a slip in the last
	// of several scenarios does not wait for the others to run.
	Validate func(s *scenarios.Scenario, opts Options) error
	// StandIn, if set, may return a scenario to use when none is given.
	StandIn func(own O) (*scenarios.Scenario, error)
	// Amend, if set, changes a scenario as the options say, before a request's own changes are made.
	Amend func(s *scenarios.Scenario, own O) (*scenarios.Scenario, error)
	// Variants, if set, makes further scenarios from the first, for a question that takes them [Together].
	Variants func(first *scenarios.Scenario, own O) ([]*scenarios.Scenario, error)

	// Answer is given options that have been checked, with their defaults. If ctx ends
	// after something was counted, it may return a partial answer with the error.
	Answer func(ctx context.Context, s *scenarios.Scenario, opts Options, own O) (A, error)
	// AnswerTogether is in place of Answer, for a question that takes scenarios [Together].
	AnswerTogether func(ctx context.Context, all []*scenarios.Scenario, opts Options, own O) (A, error)
}

// About is what people are told of a question, and how they reach it.
type About struct {
	// Name is its command's, and Arguments what follows that in the usage line.
	Name, Arguments string
	// Summary is one line, Details a paragraph if that is not enough, and Examples some command lines.
	Summary, Details, Examples string
	// Topic is the heading that its command is listed under.
	Topic string
	Takes Takes
	// Shared lists those of [Options] that it takes, such as [Deciding] gives.
	Shared []Option
	// Button, if it has a label, puts the question on the page.
	Button Button
	// Advises is set if its answers come with a scenario that follows them, as [Report.Advised].
	Advises bool
	// Runs is about how many times over it runs a scenario, with 1 for once in each cell of its sweep. If it is
	// set, a [model.Lengthy] action gets fewer trials by default, and is not solved where that would take long.
	Runs int
	// Doing is what a [Meter] calls its work. The default says whether that is simulating or solving.
	Doing string
	// PageOnly is set for a question that only changes the scenario, and then asks
	// the command called Name. It has no command of its own.
	PageOnly bool
}

// The topics of the built-in questions.
const (
	Odds      = "Odds"
	Decisions = "Decisions"
)

// Takes says how many scenarios a question is asked of at once.
type Takes int

// The ways to take scenarios.
const (
	One      Takes = iota // just one
	Each                  // one or more, or folders of them, with an answer for each
	Together              // one or more, with one answer for all
	Folders               // as Each, but of a folder only those that it applies to
	Rolls                 // as Together, but each is given as dice notation
)

// InFolders reports whether a folder stands for the scenarios in it.
func (t Takes) InFolders() bool { return t == Each || t == Folders }

func (t Takes) together() bool { return t == Together || t == Rolls }

// A Button is a question as the page offers it.
type Button struct {
	Label string
	// Link names the question in the page's address.
	Link string
	// Rerolls is set if each press draws a new seed.
	Rerolls bool
	// Varies is the link key of an option that takes an input's path. If it is set,
	// the button beside each number of the form asks this question about that number.
	Varies string
}

// OwnOptions lists the options that O declares.
func (q *Question[O, A]) OwnOptions() []Option { return optionsOf[O]() }

// Options lists the shared options that the question takes, and then its own.
func (q *Question[O, A]) Options() []Option { return slices.Concat(q.Shared, q.OwnOptions()) }

// Ask answers the question about one scenario. Options that are zero get their
// defaults, and the rest the same checks as flags.
func (q *Question[O, A]) Ask(ctx context.Context, s *scenarios.Scenario, opts Options, own O) (A, error) {
	var none A
	s, err := q.amended(s, own)
	if err != nil {
		return none, err
	}
	all, err := q.withVariants([]*scenarios.Scenario{s}, own)
	if err != nil {
		return none, err
	}
	return q.askAll(ctx, all, opts, own)
}

func (q *Question[O, A]) amended(s *scenarios.Scenario, own O) (*scenarios.Scenario, error) {
	if q.Amend == nil {
		return s, nil
	}
	return q.Amend(s, own)
}

func (q *Question[O, A]) withVariants(given []*scenarios.Scenario, own O) ([]*scenarios.Scenario, error) {
	if q.Variants == nil {
		return given, nil
	}
	variants, err := q.Variants(given[0], own)
	return slices.Concat(given, variants), err
}

func (q *Question[O, A]) askAll(ctx context.Context, all []*scenarios.Scenario, opts Options, own O) (A, error) {
	var none A
	if err := q.complete(&opts, &own); err != nil {
		return none, err
	}
	stop := opts.Meter.Start("Reading the scenario")
	defer stop()
	opts.runs = q.Runs
	opts.doing = q.Doing
	opts.terms = q.terms(opts)
	for _, s := range all {
		if err := q.applies(s); err != nil {
			return none, err
		}
	}
	if q.Takes.together() {
		return q.AnswerTogether(ctx, all, opts, own)
	}
	answer, err := q.Answer(ctx, all[0], opts, own)
	if err == nil && q.Advises {
		answer.Common().keepVariants()
	}
	return answer, err
}

// terms names the question's options for the interface that asks it.
func (q *Question[O, A]) terms(opts Options) model.Terms {
	if !opts.OnPage {
		return model.Terms{}
	}
	captions := map[string]string{}
	for _, o := range q.Options() {
		captions[o.Name] = o.Label
	}
	return model.Terms{Captions: captions}
}

func (q *Question[O, A]) applies(s *scenarios.Scenario) error {
	if q.Applies == nil {
		return nil
	}
	return q.Applies(s)
}

func (q *Question[O, A]) complete(opts *Options, own *O) error {
	// The question's own defaults come first. Then the shared options that it does not take are checked too.
	if err := complete(q.Shared, opts); err != nil {
		return err
	}
	if err := complete(optionsOf[Options](), opts); err != nil {
		return err
	}
	return complete(askedWith(opts, q.OwnOptions()), own)
}

// read puts typed values into the options' structs.
func (q *Question[O, A]) read(req Request, opts *Options, own *O) error {
	options := askedWith(opts, q.Options())
	hasGoal := false
	for _, value := range req.Values {
		o, ok := FindOption(options, value.Name)
		if !ok {
			return fmt.Errorf("%s has no option %q", q.Name, value.Name)
		}
		if o.repeats && hasGoal {
			opts.Beside = append(slices.Clip(opts.Beside), value.Text)
			continue
		}
		hasGoal = hasGoal || o.repeats
		into := reflect.ValueOf(own)
		if o.shared {
			into = reflect.ValueOf(opts)
		}
		if err := req.read(o, value.Text, into.Elem().FieldByIndex(o.Index)); err != nil {
			return err
		}
	}
	return q.complete(opts, own)
}
