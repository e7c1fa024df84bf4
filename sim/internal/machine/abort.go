package machine

type aborted struct{ err error }

// Abort ends a run from inside a rule's function, which has no error to return.
// The engine's deferred [Recover] turns it into the run's error.
func Abort(err error) { panic(aborted{err}) }

// Recover puts the error of an [Abort] in *err. Any other panic goes on.
// Defer it in each goroutine that calls a rule.
func Recover(err *error) {
	switch r := recover().(type) {
	case nil:
	case aborted:
		*err = r.err
	default:
		panic(r)
	}
}
