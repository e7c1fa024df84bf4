// Benchmarks times teamodds beside plain die-by-die loops, and through the
// library, the command line and the page. Run it from the repository's root:
//
//	go run ./benchmarks
//
// It prints figures and judges none of them.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"
	"time"

	"github.com/teamodds/teamodds/report"
)

type bench struct {
	seed   uint64
	rounds int
	short  bool
	only   *regexp.Regexp
	tables []*table
	// lines holds every figure in the Go benchmark format.
	lines []string
}

func main() {
	b := &bench{}
	flag.Uint64Var(&b.seed, "seed", 1, "the seed that inputs are drawn from")
	flag.IntVar(&b.rounds, "count", 5, "how many times to time each; the table has the median")
	flag.BoolVar(&b.short, "short", false, "a quick pass: once each, on fewer trials and without the large inputs")
	only := flag.String("only", "", "time only the workloads whose names match this `regexp`, like race/ or goal/")
	bias := flag.Bool("bias", false, "hold a billion trials against the exact answer, and nothing else")
	benchfmt := flag.Bool("benchfmt", false, "print the Go benchmark format, for benchstat")
	profile := flag.String("cpuprofile", "", "write a profile of this process to a `file`")
	flag.Parse()
	log.SetFlags(0)
	if b.short {
		b.rounds = 1
	}
	var err error
	if b.only, err = regexp.Compile(*only); err != nil {
		log.Fatal(err)
	}
	if err := profiled(*profile, func() error { return b.run(*bias) }); err != nil {
		log.Fatal(err)
	}
	if err := b.print(*benchfmt); err != nil {
		log.Fatal(err)
	}
}

func profiled(path string, work func() error) error {
	if path == "" {
		return work()
	}
	f, err := os.Create(path)
	if err == nil {
		err = pprof.StartCPUProfile(f)
	}
	if err != nil {
		return err
	}
	err = work()
	pprof.StopCPUProfile()
	return errors.Join(err, f.Close())
}

func (b *bench) run(bias bool) error {
	if bias {
		return b.runBias()
	}
	return errors.Join(b.runRaces(), b.runExact(), b.runPools(), b.runMemory(), b.runProduct())
}

func (b *bench) wants(name string) bool { return b.only.MatchString(name) }

func (b *bench) scaled(n int) int {
	if b.short {
		return n / 5
	}
	return n
}

// timeByTurns times each piece of work once a round.
func (b *bench) timeByTurns(work ...func() error) ([][]time.Duration, error) {
	times := make([][]time.Duration, len(work))
	for range max(b.rounds, 1) {
		for i, do := range work {
			runtime.GC()
			start := time.Now()
			err := do()
			times[i] = append(times[i], time.Since(start))
			if err != nil {
				return times, err
			}
		}
	}
	return times, nil
}

// record notes the timings of n operations, and returns the median for one in nanoseconds.
func (b *bench) record(name string, n int, times []time.Duration) float64 {
	for _, t := range times {
		b.note(name, n, float64(t)/float64(n), "ns/op")
	}
	return float64(slices.Sorted(slices.Values(times))[len(times)/2]) / float64(n)
}

// note adds a line in the Go benchmark format.
func (b *bench) note(name string, n int, each float64, unit string) {
	name = strings.ToUpper(name[:1]) + name[1:]
	b.lines = append(b.lines, fmt.Sprintf("Benchmark%s\t%d\t%.4g %s", name, n, each, unit))
}

type table struct{ report.Listing }

func (b *bench) table(heading string, header ...string) *table {
	b.tables = append(b.tables, &table{report.Listing{Heading: heading, Header: header}})
	return b.tables[len(b.tables)-1]
}

func (t *table) add(row ...string) { t.Rows = append(t.Rows, row) }

func nanoseconds(ns float64) string { return fmt.Sprintf("%.1f", ns) }

func milliseconds(ns float64) string {
	if ns < 10e6 {
		return fmt.Sprintf("%.2f ms", ns/1e6)
	}
	return fmt.Sprintf("%.0f ms", ns/1e6)
}

func (b *bench) print(benchfmt bool) error {
	if benchfmt {
		const format = "goos: %s\ngoarch: %s\npkg: teamodds/benchmarks\n%s\n"
		_, err := fmt.Printf(format, runtime.GOOS, runtime.GOARCH, strings.Join(b.lines, "\n"))
		return err
	}
	var lists []report.Listing
	for _, t := range b.tables {
		if len(t.Rows) > 0 {
			lists = append(lists, t.Listing)
		}
	}
	return report.List(os.Stdout, lists)
}
