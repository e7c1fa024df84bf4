package server_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/teamodds/teamodds/cmd/site/sitetest"
)

// A firefox is driven through Marionette, whose messages are JSON after their length and a colon.
type firefox struct {
	*testing.T
	conn    net.Conn
	replies *bufio.Reader
}

// Firefox picks a free port. Whatever it would still ask of the internet goes to a proxy of the test's own.
const firefoxSettings = `
user_pref("marionette.port", 0);
user_pref("network.proxy.type", 1);
user_pref("network.proxy.http", "127.0.0.1");
user_pref("network.proxy.http_port", PROXY);
user_pref("network.proxy.ssl", "127.0.0.1");
user_pref("network.proxy.ssl_port", PROXY);
user_pref("network.proxy.allow_bypass", false);
user_pref("network.proxy.failover_direct", false);
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("app.normandy.enabled", false);
user_pref("browser.region.network.url", "");
user_pref("browser.safebrowsing.malware.enabled", false);
user_pref("browser.safebrowsing.phishing.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("dom.push.connection.enabled", false);
user_pref("extensions.update.enabled", false);
`

func startFirefox(t *testing.T, path string) *firefox {
	t.Helper()
	profile := t.TempDir()
	_, proxy, _ := strings.Cut(listen(t, http.NotFoundHandler()), "127.0.0.1:")
	settings := strings.ReplaceAll(firefoxSettings, "PROXY", proxy)
	must(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(settings), 0o600))
	cmd := exec.Command(path, "--headless", "--marionette", "--no-remote", "--profile", profile)
	cmd.Env = append(os.Environ(), "HOME="+profile, "MOZ_CRASHREPORTER_DISABLE=1")
	must(t, cmd.Start())
	f := &firefox{T: t}
	t.Cleanup(func() {
		if f.conn != nil {
			f.send("Marionette:Quit", struct{}{})
		}
		defer time.AfterFunc(20*time.Second, func() { _ = cmd.Process.Kill() }).Stop()
		_ = cmd.Wait() // how it ends does not matter
	})
	var port []byte
	for try := 0; try < 1200 && len(port) == 0; try++ {
		time.Sleep(50 * time.Millisecond)
		port, _ = os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
	}
	if len(port) == 0 {
		t.Fatal("Firefox has not started")
	}
	var err error
	f.conn, err = net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
	must(t, err)
	must(t, f.conn.SetDeadline(time.Now().Add(5*time.Minute)))
	f.replies = bufio.NewReader(f.conn)
	f.read() // its greeting
	f.call("WebDriver:NewSession", struct{}{})
	return f
}

func (f *firefox) read() []byte {
	f.Helper()
	var size int
	_, err := fmt.Fscanf(f.replies, "%d:", &size)
	must(f, err)
	message := make([]byte, size)
	_, err = io.ReadFull(f.replies, message)
	must(f, err)
	return message
}

func (f *firefox) send(command string, params any) {
	message, _ := json.Marshal([]any{0, 1, command, params})   // it is plain data
	_, _ = fmt.Fprintf(f.conn, "%d:%s", len(message), message) // reading the reply fails too
}

// call returns a command's value, if that is a string.
func (f *firefox) call(command string, params any) string {
	f.Helper()
	f.send(command, params)
	var failure *struct{ Message string }
	var result struct{ Value string }
	must(f, json.Unmarshal(f.read(), &[]any{nil, nil, &failure, &result}))
	if failure != nil {
		f.Fatal(command, failure.Message)
	}
	return result.Value
}

func (f *firefox) open(address string) {
	f.Helper()
	f.call("WebDriver:Navigate", map[string]string{"url": "about:blank"})
	f.call("WebDriver:Navigate", map[string]string{"url": address})
}

func (f *firefox) eval(script string) string {
	f.Helper()
	return f.call("WebDriver:ExecuteScript", map[string]any{"script": "return String(" + script + ")", "args": []int{}})
}

func (f *firefox) expect(script, want string) {
	f.Helper()
	if got, ok := waitFor(want, func() string { return f.eval(atRest(script)) }); !ok {
		f.Fatalf("%s is %q, want %q in it", script, got, want)
	}
}

func TestBrowserFirefoxRunsTheSite(t *testing.T) {
	path := sitetest.LookUp("firefox-esr", "firefox")
	sitetest.Need(t, path, "no Firefox on PATH")
	host := newHost(t)
	host.publish(sitePath, sitetest.Built(t))
	home := host.url + sitePath + "/"
	answer := element("#answer") + ".textContent"

	f := startFirefox(t, path)
	f.open(home + "#" + url.Values{"yaml": {poolOfTwo}}.Encode())
	f.expect(answer, "51.00%")
	f.eval(choosing(field("group.#1.pool"), "3"))
	f.expect(answer, "65.70%")
	f.expect(element("#result img")+".naturalWidth > 0", "true")

	f.expect(offlineCopy, "activated")
	host.down.Store(true)
	f.open(home + "#" + url.Values{"yaml": {poolOfTwo}}.Encode())
	f.expect(answer, "51.00%")
}
