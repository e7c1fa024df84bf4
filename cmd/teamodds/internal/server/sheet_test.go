package server_test

import (
	"bytes"
	"fmt"
	"net/http"
	"regexp"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

// sixHunters is a cell with long names and whole sheets, against a monster that it can fight.
func sixHunters() string {
	names := []string{
		"Maximiliana Featherstonehaugh", "Father Bartholomew Okonkwo-Reyes", "Dr. Wilhelmina van der Westhuizen",
		"Konstantinos Papadimitriou", "Detective Guadalupe Villanueva-Ortiz", "Chukwuemeka Oluwaseun Adeyemi",
	}
	const hunter = `- {name: %s, damage: %d, armor: 1, weapon: {kind: firearm, damage: 2, name: revolver},
  merits: {fast_reflexes: 2, contacts: 2, safe_place: 1}, conditions: [Shaken, Guilty], virtue: Loyal, vice: Greedy,
  notes: Owes the coroner a favour and has not slept since Tuesday night when the lights went out,
  traits: {int: 3, wits: 3, res: 2, str: 2, dex: 3, sta: 2, pre: 2, man: 3, com: 2, occult: 2, firearms: 2, brawl: 1}}
`
	yaml := "title: The night at the Blackwater pumping station\ngroup:\n"
	for i, name := range names {
		yaml += fmt.Sprintf(hunter, name, i)
	}
	return yaml + "action: {type: hunter.tactic, tactic: corral, opponent: {pool: 9, health: 12, traits: {defense: 3}}}"
}

func TestBrowserPrintsASheetOnOnePage(t *testing.T) {
	s, err := scenarios.Parse("cell", []byte(sixHunters()), "")
	if err != nil {
		t.Fatal(err)
	}
	sheet, err := study.Sheet(t.Context(), s, study.Options{}, study.OverviewOptions{})
	if err != nil {
		t.Fatal(err)
	}
	wantPages(t, 1, "A plain fight", report.Overview.Of(sheet))
}

func TestBrowserPrintsFourScenariosOnTwoPages(t *testing.T) {
	var docs []*report.Document
	for _, name := range []string{"controlled-immolation", "nights-hunt", "breaking-point", "infiltration"} {
		s, err := scenarios.Load(name)
		if err != nil {
			t.Fatal(err)
		}
		odds, err := study.Run(t.Context(), s, study.Options{Trials: 1000})
		if err != nil {
			t.Fatal(err)
		}
		docs = append(docs, report.Odds.Of(odds))
	}
	wantPages(t, 2, "Stamina 3, Firearms 3 = 6 dice", docs...)
}

// wantPages prints documents, of which the first has some words, on A4 and on Letter.
func wantPages(t *testing.T, want int, words string, docs ...*report.Document) {
	t.Helper()
	var html bytes.Buffer
	if err := report.HTML(&html, report.Options{}, docs...); err != nil {
		t.Fatal(err)
	}
	b := openTab(t, func(http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(html.Bytes()) })
	})
	b.shows(".report", words)
	pageObject := regexp.MustCompile(`/Type\s*/Page\b`)
	for paper, size := range map[string]chromedp.PaperSize{"A4": chromedp.PaperA4, "Letter": chromedp.PaperLetter} {
		pdf, err := chromedp.Run(b.ctx, chromedp.PrintToPDF(chromedp.PDFPaper(size)))
		if err != nil {
			t.Fatal(err)
		}
		if pages := len(pageObject.FindAll(pdf, -1)); pages != want {
			t.Errorf("on %s it takes %d pages", paper, pages)
		}
	}
}

func TestBrowserHasAButtonForTheSheet(t *testing.T) {
	onEach(t, func(b *tab) {
		b.follow(sixHunters())
		b.shows("#answer", "Corral")
		b.click("#ask-sheet")
		b.shows("#answer", "They can field all 14 Tactics")
	})
}
