package server_test

import (
	"encoding/base64"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

func withPortrait(name string, size int) []byte {
	return []byte(`{"version": 5, "profile": {"name": "` + name + `", "portrait": "` + strings.Repeat("A", size) +
		`"}, "attributes": [{"attr_id": "dx", "calc": {"value": 10}}]}`)
}

func TestOpenedFilesHaveTheirOwnLimit(t *testing.T) {
	for size, want := range map[int]int{2 << 20: http.StatusOK, 33 << 20: http.StatusRequestEntityTooLarge} {
		data := base64.StdEncoding.EncodeToString(withPortrait("Vic", size))
		body := `{"yaml": "action: gurps.flame", "files": [{"name": "vic.gcs", "data": "` + data + `"}]}`
		w := serve(newHandler(""), request(t.Context(), "/view", body))
		if w.Code != want || want == http.StatusOK && !strings.Contains(w.Body.String(), "name: Vic") {
			t.Errorf("%d bytes give %d %.200s", size, w.Code, w.Body)
		}
	}
}

func TestBrowserOpensCharacters(t *testing.T) {
	onEach(t, func(b *tab) {
		write := func(folder, name string) string {
			path := filepath.Join(folder, name+".gcs")
			if err := os.WriteFile(path, withPortrait(name, 2<<20), 0o600); err != nil {
				b.Fatal(err)
			}
			return path
		}
		files := []string{write(b.TempDir(), "Vic"), write(b.TempDir(), "Wanda")}
		b.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), files))
		b.shows("#answer", "the squad")
		b.expect(`String(/name: Vic[^]*name: Wanda/.test(document.getElementById("yaml").value))`, "true")

		folder := b.TempDir()
		write(folder, "Xavier")
		b.do(chromedp.SetUploadFiles(chromedp.CSS("#folder"), []string{folder}))
		b.shows("#result", "Xavier")
	})
}
