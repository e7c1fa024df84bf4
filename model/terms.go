package model

import "strings"

// Terms says what a question's options are called where it was asked, so that an answer can point
// to them. The zero value is for the command line, and for programs.
type Terms struct {
	// Captions has the caption of each option that has a control, by the option's name. It is set only on the page.
	Captions map[string]string
}

// OnPage reports whether the question was asked on the page, which has no flags, commands or paths.
func (t Terms) OnPage() bool { return t.Captions != nil }

// Offers reports whether an option can be given.
func (t Terms) Offers(option string) bool { return !t.OnPage() || t.Captions[option] != "" }

// Option names an option by its caption or else as a flag, with what follows that: --roster FILE.
func (t Terms) Option(name string, argument ...string) string {
	if t.OnPage() {
		return "“" + t.Captions[name] + "”"
	}
	return strings.Join(append([]string{"--" + name}, argument...), " ")
}

// Either returns the first words for the command line, and the second for the page.
func (t Terms) Either(onCommandLine, onPage string) string {
	if t.OnPage() {
		return onPage
	}
	return onCommandLine
}

// An InputError is an error that is found in an input only once a question is under way.
type InputError struct {
	Path string
	Err  error
}

func (e InputError) Error() string { return e.Path + ": " + e.Err.Error() }

// Unwrap returns the error without its path.
func (e InputError) Unwrap() error { return e.Err }
