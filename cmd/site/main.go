// Site writes the live page as a static site, with the engine as WebAssembly. Run it from a checkout:
//
//	go run ./cmd/site DIR
package main

import (
	"context"
	"fmt"
	"os"
	"runtime/debug"
	"strings"
)

const usage = "usage: go run ./cmd/site DIR\n\nWrites the page to the folder DIR, for any static host to serve."

func main() {
	if len(os.Args) != 2 || os.Args[1] == "" || strings.HasPrefix(os.Args[1], "-") {
		fmt.Fprintln(os.Stderr, usage)
		os.Exit(2)
	}
	if err := run(context.Background(), os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "site:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, dir string) error {
	site, err := build(ctx, version())
	if err != nil {
		return err
	}
	if err := site.write(dir); err != nil {
		return err
	}
	fmt.Printf("Wrote %d files to %s, %.1f MB in all.\n", len(site), dir, float64(site.size())/1e6)
	return nil
}

// version is the checkout's, which `go run` tells a program only if it is given -buildvcs.
func version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok || !strings.HasPrefix(info.Main.Version, "v") {
		return "dev"
	}
	return info.Main.Version
}
