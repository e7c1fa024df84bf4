package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"teamodds": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Cmds: map[string]func(*testscript.TestScript, bool, []string){
		// status N ARGS... runs teamodds and checks its exit status.
		"status": func(ts *testscript.TestScript, _ bool, args []string) {
			if err := ts.Exec("teamodds", args[1:]...); err == nil || err.Error() != "exit status "+args[0] {
				ts.Fatalf("got %v, want exit status %s", err, args[0])
			}
		},
	}})
}
