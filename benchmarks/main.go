// Benchmarks runs this folder's Go benchmarks, and prints their medians as tables. Run it from a checkout:
//
//	go run ./benchmarks
//
// It prints figures and judges none of them.
package main

import (
	"bytes"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"time"
)

// These flags are passed on to the benchmarks, so go test takes them too.
var (
	seed   = flag.Uint64("seed", 1, "the seed that inputs are drawn from")
	limit  = flag.Duration("limit", 10*time.Second, "give up on a question after this long")
	budget = flag.Duration("budget", 4*time.Minute, "the time to spend on drawn questions, unless -only picks them")
	save   = flag.String("save", "", "write each question's scenario and command to this `folder`")
	bias   = flag.Bool("bias", false, "hold a billion trials against the exact answer, and nothing else")
	only   = regexp.MustCompile("")
)

func init() {
	flag.TextVar(only, "only", only, "time only what this `regexp` matches, like race/ or drawn/.*/best/")
}

// A pass is one run of the test binary.
type pass struct {
	bench, benchtime string
	count            int
}

// The quick benchmarks are repeated. There are too many drawn questions for that.
var passes = []pass{
	{"Race|Exact|Pools", "100ms", 3},
	{"Memory|Goal|Example|Drawn", "1x", 1},
}

// options are the flags that only this command has.
type options struct {
	count           int
	short, benchfmt bool
	profile         string
}

func main() {
	var o options
	var passedOn []*flag.Flag
	flag.VisitAll(func(f *flag.Flag) { passedOn = append(passedOn, f) })
	flag.IntVar(&o.count, "count", 0, "how many times to time each, for the median (default 3, and 1 for a question)")
	flag.BoolVar(&o.short, "short", false, "a quick pass: once each, on fewer trials and without the large inputs")
	flag.BoolVar(&o.benchfmt, "benchfmt", false, "print the Go benchmark format, for benchstat")
	flag.StringVar(&o.profile, "cpuprofile", "", "write a profile of what runs in process to a `file`")
	flag.Parse()
	log.SetFlags(0)
	var args []string
	for _, f := range passedOn {
		args = append(args, fmt.Sprintf("-%s=%s", f.Name, f.Value))
	}
	if err := o.run(args); err != nil {
		log.Fatal(err)
	}
}

func (o options) run(args []string) error {
	var results bytes.Buffer
	if o.benchfmt {
		return o.runPasses(args, os.Stdout)
	}
	err := o.runPasses(args, io.MultiWriter(&results, &progress{}))
	lists := tables(parseResults(results.String(), runtime.GOMAXPROCS(0)))
	if err != nil {
		err = fmt.Errorf("%w\n%s", err, failures(results.String()))
	} else if len(lists) == 0 {
		err = fmt.Errorf("nothing that matches %q was timed", only)
	}
	return errors.Join(writeTables(os.Stdout, lists), err)
}

func (o options) runPasses(args []string, out io.Writer) error {
	folder, err := os.MkdirTemp("", "teamodds-benchmarks")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }() // it is temporary anyway
	binary := filepath.Join(folder, "benchmarks.exe")
	if err := execute(out, "go", "test", "-c", "-o", binary, "github.com/teamodds/teamodds/benchmarks"); err != nil {
		return err
	}
	chosen := passes
	if *bias {
		chosen = []pass{{"Bias", "1x", 1}}
	}
	var profiles []string
	for i, p := range chosen {
		flags := slices.Concat(args, p.flags(o))
		if o.profile != "" {
			profiles = append(profiles, filepath.Join(folder, fmt.Sprint(i, ".prof")))
			flags = append(flags, "-test.cpuprofile="+profiles[i])
		}
		err = errors.Join(err, execute(out, binary, flags...))
	}
	if err != nil || o.profile == "" {
		return err
	}
	return execute(out, "go", slices.Concat([]string{"tool", "pprof", "-proto", "-output", o.profile}, profiles)...)
}

func (p pass) flags(o options) []string {
	if o.short {
		p.benchtime = "1x"
		p.count = 1
	}
	return []string{
		"-test.run=^$",
		"-test.bench=" + p.bench,
		"-test.benchtime=" + p.benchtime,
		fmt.Sprint("-test.count=", cmp.Or(o.count, p.count)),
		fmt.Sprint("-test.short=", o.short),
	}
}

func execute(out io.Writer, program string, args ...string) error {
	cmd := exec.Command(program, args...)
	cmd.Stdout = out
	cmd.Stderr = os.Stderr
	return cmd.Run()
}

// progress counts the lines written to it, and says so on standard error now and then.
type progress struct {
	lines int
	said  time.Time
}

func (p *progress) Write(text []byte) (int, error) {
	p.lines += bytes.Count(text, []byte("/op"))
	if p.said.IsZero() {
		p.said = time.Now()
	}
	if time.Since(p.said) > 30*time.Second {
		log.Printf("%d timed so far", p.lines)
		p.said = time.Now()
	}
	return len(text), nil
}
