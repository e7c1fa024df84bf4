package scenarios

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

const anchored = `# At the top
title: "~" # beside a value
group: # beside a block
  - &jo {name: Jo, pool: 3} # beside braces
  # above an item
  - <<: *jo
    name: Sam # inside a block
    notes: [a, # inside brackets
      b]
  - # beside a dash
    name: Lee
    pool: 2
mechanics: {coin: {play: "up = d2 == 1\n# a remark\nx = 1", results: {up: it is up}}}
rules: {} # beside nothing
action:
  # above a key
  type: hunter.teamwork
  opponent: *jo
# At the foot
`

func allSites(at *site) []*site {
	var all []*site
	for _, inner := range at.items() {
		all = append(append(all, inner), allSites(inner)...)
	}
	return all
}

// changeAtRandom returns an error for a change that is refused.
func changeAtRandom(d *Draft, at *site, random *rand.Rand) error {
	texts := []string{
		"3", "", "Zoë Jr.", "a: b # c", "null", "two\n  lines\n", "- [", "!x", "“quoted”", "*jo", "\tx\n\ny",
	}
	text := texts[random.IntN(len(texts))]
	path := at.path()
	switch random.IntN(9) {
	case 0, 1:
		return d.Remove(path)
	case 2:
		return d.Add(path, text)
	case 3:
		return d.Rename(path, text)
	case 4:
		return d.Move(path, random.IntN(3)-1)
	case 5:
		return d.SetYAML(path, []string{"[]", "a: 1 # one\nb: # two\n  - c", "{}", "[{a: 1}] # x"}[random.IntN(4)])
	case 6:
		types := append(at.games.Types(), OwnRule)
		return d.ChangeAction(types[random.IntN(len(types))])
	}
	return d.Set(Put(text, path...))
}

func TestAnEditedExampleReadsBackTheSame(t *testing.T) {
	texts := slices.Repeat([]string{anchored}, 30)
	for _, name := range Examples() {
		example, _ := Example(name)
		texts = append(texts, string(example))
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, text := range texts {
		for range 8 {
			s, err := Parse("scenario", []byte(text), "")
			if err != nil {
				t.Fatalf("%v in\n%s", err, text)
			}
			d := s.Draft()
			sites := allSites(s.top())
			for range min(2, len(sites)) {
				before := d.now
				if changeAtRandom(d, sites[random.IntN(len(sites))], random) != nil && d.now != before {
					t.Fatalf("a change that was refused was made all the same, in\n%s", text)
				}
			}
			written, err := d.YAML()
			read, problems := parse("scenario", []byte(written))
			if err != nil || problems != nil || !read.Equal(d.now.root) {
				t.Fatalf("%v%v: wrote %s as\n%s", err, problems, d.now.root, written)
			}
			text = written
		}
	}
}

func TestAnEditKeepsEveryComment(t *testing.T) {
	s, _ := Parse("scenario", []byte(anchored), "")
	d := s.Draft()
	if err := d.Set(Put("1", "action", "modifier")); err != nil {
		t.Fatal(err)
	}
	written, _ := d.YAML()
	for line := range strings.Lines(anchored) {
		if _, comment, has := strings.Cut(line, "# "); has && !strings.Contains(line, "play") {
			if !strings.Contains(written, comment) {
				t.Errorf("%q is lost from\n%s", comment, written)
			}
		}
	}
}
