package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const (
	enginePackage = "github.com/teamodds/teamodds/cmd/site/internal/engine"
	fontModule    = "codeberg.org/go-fonts/liberation"
)

// goTool runs the go command for WebAssembly, and returns what it prints.
func goTool(ctx context.Context, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "GOWORK=off", "GOWASM=satconv,signext")
	var problems strings.Builder
	cmd.Stderr = &problems
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, problems.String())
	}
	return strings.TrimSpace(string(out)), nil
}

// compile returns the engine as gzipped WebAssembly. Many hosts would not compress it themselves.
func compile(ctx context.Context, version string) ([]byte, error) {
	work, err := os.MkdirTemp("", "teamodds-site")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(work) }() // it is temporary anyway
	modFile, err := withFewerFonts(ctx, work)
	if err != nil {
		return nil, err
	}
	binary := filepath.Join(work, "engine.wasm")
	// Inlining makes the engine larger, and gains little where no dice are rolled.
	const module = "github.com/teamodds/teamodds"
	_, err = goTool(ctx, "build", "-modfile", modFile, "-tags", "minimal", "-trimpath", "-buildvcs=false",
		"-gcflags", module+"/report/...=-l", "-gcflags", module+"/scenarios/study=-l",
		"-gcflags", module+"/sim/montecarlo/internal/flow=-l",
		"-ldflags", "-s -w -X main.version="+version, "-o", binary, enginePackage)
	if err != nil {
		return nil, err
	}
	wasm, err := os.ReadFile(binary)
	if err != nil {
		return nil, err
	}
	return gzipped(wasm), nil
}

func gzipped(data []byte) []byte {
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, 7) // a valid level; higher ones take far longer and save little
	_, _ = w.Write(data)                 // a Buffer takes everything
	_ = w.Close()
	return out.Bytes()
}

// withFewerFonts writes a go.mod in the folder work, and returns its path. gonum/plot links in twelve fonts, of which
// charts use two. This go.mod replaces their module with one in which the ten others stand for one of the two.
func withFewerFonts(ctx context.Context, work string) (string, error) {
	ours, err := goTool(ctx, "env", "GOMOD")
	if err != nil {
		return "", err
	}
	checkout := filepath.Dir(ours)
	if _, err := os.Stat(filepath.Join(checkout, "cmd", "site")); err != nil {
		return "", errors.New("run this in a checkout of teamodds, whose source it compiles")
	}
	// Listing a package, unlike listing its module, downloads it if need be.
	fonts, err := goTool(ctx, "list", "-f", "{{.Module.Dir}}", fontModule+"/liberationsansregular")
	if err != nil {
		return "", err
	}
	made := files{"fonts/go.mod": []byte("module " + fontModule + "\n\ngo 1.23\n")}
	for _, family := range []string{"mono", "sans", "serif"} {
		for _, style := range []string{"regular", "bold", "italic", "bolditalic"} {
			name := "liberation" + family + style
			if name == "liberationsansregular" || name == "liberationsansbold" {
				original := os.DirFS(filepath.Join(fonts, name))
				err = errors.Join(err, os.CopyFS(filepath.Join(work, "fonts", name), original))
				continue
			}
			const source = "package %s\n\nimport sans %q\n\nvar TTF = sans.TTF\n"
			made["fonts/"+name+"/data.go"] = fmt.Appendf(nil, source, name, fontModule+"/liberationsansregular")
		}
	}
	if err != nil {
		return "", err
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		made[name], err = os.ReadFile(filepath.Join(checkout, name))
		if err != nil {
			return "", err
		}
	}
	made["go.mod"] = fmt.Appendf(made["go.mod"], "\nreplace %s => %q\n", fontModule, filepath.Join(work, "fonts"))
	return filepath.Join(work, "go.mod"), made.write(work)
}

// goRuntime returns the script that Go's WebAssembly needs, which must come from the Go that compiled it.
func goRuntime(ctx context.Context) ([]byte, error) {
	root, err := goTool(ctx, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
}
