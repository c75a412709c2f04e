package e2e

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"html"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mergedex/mergedex/internal/testing/daemon"
	"github.com/mergedex/mergedex/internal/testing/gittest"
)

const (
	publicSite = "http://tools.example"
	subPath    = "/team/merges"
)

// behindNginx puts the manual's configuration in front of a server. Paths then start from the host's root.
func (s server) behindNginx() server {
	s.t.Helper()
	manual, err := os.ReadFile(filepath.Join(moduleRoot, "docs", "operations.md"))
	must(s.t, err)
	location := regexp.MustCompile(`(?s)location /merges/ \{.*?\}`).Find(manual)
	dir := daemon.Folder(s.t)
	socket, file := filepath.Join(dir, "socket"), filepath.Join(dir, "nginx.conf")
	config := fmt.Sprintf(`daemon off; master_process off; error_log stderr; pid pid; events {}
		http {
			access_log off; client_body_temp_path a; proxy_temp_path b; fastcgi_temp_path c; uwsgi_temp_path d; scgi_temp_path e;
			server { listen unix:%s; location / { return 418; } %s }
		}`, socket, strings.NewReplacer("/merges/", subPath+"/", "http://127.0.0.1:8080", s.url).Replace(string(location)))
	must(s.t, os.WriteFile(file, []byte(config), 0o600))
	daemon.Start(s.t, daemon.Config{Program: "nginx", Args: []string{"-p", dir, "-c", file}, Socket: socket})

	s.url, s.client = publicSite, &http.Client{Timeout: patience, Transport: &http.Transport{
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, "unix", socket)
		},
	}}
	return s
}

var (
	rootLink     = regexp.MustCompile(`(?:href|src|action)="(/[^"]*)"`)
	absoluteLink = regexp.MustCompile(regexp.QuoteMeta(publicSite) + `[^"'<\s)\\&,]*`)
	particular   = regexp.MustCompile(`(/(sig|author|tree|blob|commits)/).*|/[^/]*\d[^/]+`)
)

// linksIn finds this host's addresses in a page, a feed, the sitemap or JSON.
func linksIn(page answer) []string {
	links := absoluteLink.FindAllString(page.body, -1)
	for _, match := range rootLink.FindAllStringSubmatch(page.body, -1) {
		links = append(links, html.UnescapeString(match[1]))
	}
	return links
}

// shapeOf is the same for most links to pages of one kind.
func shapeOf(link *url.URL) string {
	return particular.ReplaceAllString(link.Path, "${1}/N") + link.Query().Get("format")
}

func TestEveryLinkStaysUnderTheSubPath(t *testing.T) {
	t.Parallel()
	i := withDatabase(t)
	i.ingest(fixture(t).short, repoName)
	s := i.serve("--base-url", publicSite+subPath).behindNginx()
	s.want("/", http.StatusTeapot)

	// Redirects are followed, so one that leaves the sub-path ends at the teapot.
	queue := []string{subPath + "/", subPath + "/pr/197", subPath + "/search?q=%23197", subPath + "/search?q=lock",
		subPath + "/sitemap.xml", subPath + "/api/v1/repos/" + repoName + "/pulls/197"}
	seen := map[string]bool{shapeOf(&url.URL{Path: subPath + "/api/v1"}): true} // The API's root is no page.
	for ; len(queue) > 0; queue = queue[1:] {
		page := s.want(queue[0], http.StatusOK)
		for _, link := range linksIn(page) {
			address, err := url.Parse(link)
			if err != nil || !strings.HasPrefix(address.Path+"/", subPath+"/") {
				t.Errorf("%s links to %s", queue[0], link)
			} else if !seen[shapeOf(address)] && !strings.Contains(link, "{") {
				seen[shapeOf(address)] = true
				queue = append(queue, address.RequestURI())
			}
		}
	}
	if len(seen) < 20 {
		t.Errorf("the crawl met only %d kinds of page: %v", len(seen), seen)
	}
}

func TestMCPAnswersThroughTheProxy(t *testing.T) {
	t.Parallel()
	i := withDatabase(t)
	i.ingest(fixture(t).short, repoName)
	s := i.serve("--base-url", publicSite+subPath).behindNginx()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).
		Connect(t.Context(), &mcp.StreamableClientTransport{
			Endpoint: publicSite + subPath + "/mcp", HTTPClient: s.client,
		}, nil)
	must(t, err)
	defer session.Close()
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{
		Name: "search", Arguments: json.RawMessage(`{"query":"pr:197"}`),
	})
	must(t, err)
	answer, err := json.Marshal(result)
	must(t, err)
	wantParts(t, string(answer), publicSite+subPath+"/"+repoName+"/pull/197")
}

func TestAWebhookThroughTheProxyBringsTheMerge(t *testing.T) {
	t.Parallel()
	const secret = "made-up-hook-secret"
	remote := gittest.New(t)
	remote.Pull("master", 1, "Paint the fins", nil)
	i := withDatabase(t)
	i.ingest("file://"+remote.Dir, "acme/rocket")
	i.env = []string{"MERGEDEX_WEBHOOK_SECRET=" + secret}
	direct := i.serve("--base-url", publicSite+subPath)
	s := direct.behindNginx()

	remote.Pull("master", 2, "Calibrate the gyroscope", nil)
	// Longer than nginx takes by default.
	payload := `{"repository":{"full_name":"acme/rocket"},"padding":"` + strings.Repeat("x", 2<<20) + `"}`
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(payload))
	for signature, want := range map[string]int{"00": http.StatusUnauthorized,
		fmt.Sprintf("%x", mac.Sum(nil)): http.StatusAccepted} {
		if got := s.post(subPath+"/-/hooks/sync", payload, "X-Hub-Signature-256: sha256="+signature); got.status != want {
			t.Fatalf("got %d %s, %v; want %d", got.status, got.body, got.err, want)
		}
	}
	direct.waitForTotal("gyroscope", 1)
	if strings.Contains(s.output.String(), secret) {
		t.Error("the secret is in the log")
	}
}
