package server_test

import (
	"net/http"
	"testing"

	"github.com/teamodds/teamodds/cmd/site/sitetest"
)

func TestMain(m *testing.M) { sitetest.Main(m) }

const sitePath = "/some/sub-path"

// siteHost is a plain static host with the site at sitePath.
func siteHost(t testing.TB) http.Handler {
	t.Helper()
	sitetest.NeedChromium(t) // before the time that a build takes
	return hosting(sitePath, sitetest.Built(t))
}

func hosting(path, dir string) http.Handler {
	return http.StripPrefix(path, http.FileServer(http.Dir(dir)))
}
