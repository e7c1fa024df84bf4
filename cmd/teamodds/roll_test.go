package main

import (
	"os"
	"strings"
	"testing"
)

func TestRoll(t *testing.T) {
	for line, wants := range map[string][]string{
		"4d6dl1":                 {"12.24", "read as", "lowest", "Solved exactly"}, // 15869/1296
		"'3d6<=12'":              {"74.07%"},                                       // 160/216
		"-1d4+5":                 {"2.5"},
		"--seed 3 -d4 -- -d6":    {"−2.500 for -d4 and −3.500 for -d6"},
		"'/r 2d6' --format json": {`"params":{"roll":"/r 2d6"}`, `"median":7`},
		"d4 d6 --format csv":     {"rolls,d4,total,", "rolls,d6,total,"},
		"2d6 d12 '2d6>=7'": {
			"The mean is 7.000 for 2d6 and 6.500 for d12; the chance is 58.33% for 2d6>=7.",
			"How the rolls are read", "10 16.67% 25.00%", // 6/36 and 3/12
		},
		"d2 d4 d12 d8 d6": {"between 1.500 for d2 and 6.500 for d12"},
	} {
		got := strings.Join(strings.Fields(runLine(t, "teamodds roll "+line)), " ")
		for _, want := range wants {
			if !strings.Contains(got, want) {
				t.Errorf("roll %s lacks %q:\n%s", line, want, got)
			}
		}
	}
}

func TestRollsShareOnePlot(t *testing.T) {
	t.Chdir(t.TempDir())
	runLine(t, "teamodds roll 2d6 d12 'd20>=11' --plot -a.svg --html a.html")
	for file, wants := range map[string][]string{
		"-a.svg": {">2d6<", ">d12<", ">chance of that total<", ">d20&gt;=11<"},
		"a.html": {"teamodds roll &#39;2d6&#39; &#39;d12&#39;"},
	} {
		data, err := os.ReadFile(file)
		for _, want := range wants {
			if !strings.Contains(string(data), want) {
				t.Errorf("%s lacks %s (%v)", file, want, err)
			}
		}
	}
}

func TestARollsErrorPointsAtItsColumn(t *testing.T) {
	for want, args := range map[string][]string{
		"\n  2d6 + oops\n        ^\n": {"roll", "d6", "2d6 + oops"},
		"column 7: ":                  {"roll", "-d6 + oops"},
		"needs a roll":                {"roll"},
		"is empty":                    {"roll", ""},
	} {
		var out strings.Builder
		status := builtIn().execute(t.Context(), args, nil, &out, &out)
		if status != statusBadInput || !strings.Contains(out.String(), want) {
			t.Errorf("%q gave the status %d, and lacks %q:\n%s", args, status, want, &out)
		}
	}
}
