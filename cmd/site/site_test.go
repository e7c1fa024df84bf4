package main

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// onDisk returns the text of each file in a folder, but for the record.
func onDisk(t *testing.T, dir string) map[string]string {
	t.Helper()
	found := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == recordFile {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		found[name] = string(data)
		return err
	})
	must(t, err)
	return found
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, dir, name, text string) {
	t.Helper()
	must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
}

func TestWriteReplacesOnlyItsOwnFiles(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "folder")
	old := files{"index.html": []byte("1"), "a/x.js": []byte("1"), "b/x.js": []byte("1"), "b/x.css": []byte("1")}
	must(t, old.write(dir))
	put(t, dir, "CNAME", "mine")
	put(t, dir, "b/notes.txt", "mine")
	put(t, dir, "b/x.css", "changed by me")
	must(t, files{"index.html": []byte("2"), "c/x.js": []byte("2")}.write(dir))
	want := map[string]string{
		"index.html": "2", "c/x.js": "2", "CNAME": "mine", "b/notes.txt": "mine", "b/x.css": "changed by me",
	}
	if got := onDisk(t, dir); !maps.Equal(got, want) {
		t.Errorf("the folder holds %v", got)
	}
	if _, err := os.Stat(filepath.Join(dir, "a")); err == nil {
		t.Error("an emptied folder is left")
	}
}

func TestWriteChangesNothingIfAFileIsInTheWay(t *testing.T) {
	for _, name := range []string{"index.html", "offline.js", recordFile} {
		dir := t.TempDir()
		must(t, files{"index.html": []byte("1"), "a/x.js": []byte("1")}.write(dir))
		put(t, dir, name, "mine")
		before := onDisk(t, dir)
		err := files{"index.html": []byte("2"), "offline.js": []byte("2"), "z/x.js": []byte("2")}.write(dir)
		if err == nil || !strings.Contains(err.Error(), name+" was not written by this command") {
			t.Errorf("with a user's %s, the error is %v", name, err)
		}
		if got := onDisk(t, dir); !maps.Equal(got, before) {
			t.Errorf("with a user's %s, the folder becomes %v", name, got)
		}
	}
}

func TestAnyChangeGivesEveryAssetANewAddress(t *testing.T) {
	const home = `<meta charset="utf-8"><script src="page.js"></script>`
	script := func(home, engine string) string {
		site, err := assemble(home, files{"page.js": []byte("same"), "engine.bin": []byte(engine)})
		must(t, err)
		address := regexp.MustCompile(`[^"]*page\.js`).Find(site[homeFile])
		if string(site[string(address)]) != "same" {
			t.Fatalf("the home page names %s, and the site has %v", address, site.names())
		}
		return string(address)
	}
	first := script(home, "1")
	if script(home, "1") != first || script(home, "2") == first || script(home+"<p>", "1") == first {
		t.Error("the address does not follow the contents")
	}
}
