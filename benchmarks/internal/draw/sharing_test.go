package draw

import (
	"flag"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/montecarlo"
)

var changes = flag.Int("changes", 12, "how many changes to try on each drawn scenario")

// edits lists small changes to each of a scenario's inputs.
func edits(s *scenarios.Scenario) []scenarios.Edit {
	var all []scenarios.Edit
	for _, setting := range s.Settings() {
		var values []string
		switch now, _ := strconv.Atoi(setting.Value); {
		case setting.Unlisted:
		case setting.Field.Type == model.Whole:
			values = []string{strconv.Itoa(now - 1), strconv.Itoa(now + 1), strconv.Itoa(now + 6)}
		case setting.Field.Type == model.Flag:
			values = []string{"yes", "no"}
		case setting.Field.Type == model.Word:
			values = setting.Field.Words
		}
		for _, value := range values {
			word, _, _ := strings.Cut(value, "|")
			all = append(all, scenarios.Put(word, scenarios.SplitPath(setting.Path)...))
		}
	}
	return all
}

// Some rules say by hand which inputs they depend on. One that left an input out would be given another's table.
func TestSharedTablesChangeNoResult(t *testing.T) {
	tried := 0
	for _, drawn := range drawn(t, 1) {
		if !strings.HasSuffix(drawn.Name, "/usual") && drawn.Name != "gurps/stealth-everyone/x10" {
			continue
		}
		s, err := scenarios.Parse(drawn.Name, []byte(drawn.YAML), "")
		if err != nil {
			t.Fatal(err)
		}
		cache := montecarlo.NewCache(1 << 26)
		all := edits(s)
		rand.New(rand.NewPCG(1, 2)).Shuffle(len(all), reflect.Swapper(all))
		// The cache takes a table when it sees its rule for the second time.
		unchanged := slices.Repeat([]scenarios.Edit{scenarios.Put("1", "seed")}, 2)
		for _, edit := range append(unchanged, all[:min(len(all), *changes)]...) {
			changed, err := s.With(edit)
			if err != nil {
				continue
			}
			setup, err := changed.Build()
			if err != nil {
				continue
			}
			simulate := func(cache *montecarlo.Cache) *sim.Results {
				options := montecarlo.Options{Trials: 500, Workers: 1, Cache: cache}
				results, _ := montecarlo.Run(t.Context(), &setup.Sheet.Plan, options) // both are nil for an error
				return results
			}
			tried++
			if !reflect.DeepEqual(simulate(cache), simulate(nil)) {
				t.Errorf("%s: with %v, shared tables give other results", drawn.Name, edit)
			}
		}
	}
	if tried < 500 {
		t.Errorf("only %d scenarios could be built", tried)
	}
}
