package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"github.com/teamodds/teamodds/cmd/teamodds/internal/server"
	"github.com/teamodds/teamodds/report/page"
	"github.com/teamodds/teamodds/scenarios/study"
)

func (p program) serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve a live page, for use in a browser",
		Example: `  teamodds serve --open
  teamodds serve --listen :7117     let phones on your network reach it`,
		Args:    cobra.NoArgs,
		GroupID: study.Odds,
	}
	address := cmd.Flags().String("listen", "127.0.0.1:7117", "the `ADDRESS` to listen on")
	open := cmd.Flags().Bool("open", false, "open the page in your browser")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		listener, err := (&net.ListenConfig{}).Listen(cmd.Context(), "tcp", *address)
		if err != nil {
			return fmt.Errorf("%w; choose another address with --listen", err)
		}
		host, _, _ := net.SplitHostPort(*address) // Listen has accepted it
		web := &http.Server{
			Handler:      server.New(p.page(), host),
			ReadTimeout:  15 * time.Second,
			WriteTimeout: time.Minute,
			IdleTimeout:  time.Minute,
		}
		context.AfterFunc(cmd.Context(), func() { _ = web.Close() }) // Serve reports how it ended
		urls := addresses(listener.Addr().(*net.TCPAddr))
		for _, url := range urls {
			if _, err := fmt.Fprintln(cmd.OutOrStdout(), "teamodds is at", url); err != nil {
				return err
			}
		}
		if *open {
			go func() {
				if err := browser.OpenURL(urls[0]); err != nil {
					cmd.PrintErrln("cannot open a browser:", err)
				}
			}()
		}
		if err := web.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	}
	return cmd
}

func (p program) page() *page.Page {
	return &page.Page{Format: p.format, Questions: p.questions, Version: currentVersion()}
}

// addresses lists the URLs at which a listener can be reached, this machine's own first.
func addresses(at *net.TCPAddr) []string {
	url := func(ip net.IP) string { return "http://" + (&net.TCPAddr{IP: ip, Port: at.Port}).String() + "/" }
	if !at.IP.IsUnspecified() {
		return []string{url(at.IP)}
	}
	urls := []string{url(net.IPv4(127, 0, 0, 1))}
	own, _ := net.InterfaceAddrs() // without them, the first URL still works
	for _, address := range own {
		if network, ok := address.(*net.IPNet); ok && network.IP.To4() != nil && !network.IP.IsLoopback() {
			urls = append(urls, url(network.IP))
		}
	}
	return urls
}
