// Package github reads merged pull requests from GitHub's GraphQL API.
package github

import (
	"context"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode"

	"github.com/mergedex/mergedex/internal/change"
)

// DefaultURL is the site that an empty base URL stands for.
const DefaultURL = "https://github.com"

const requestTimeout = time.Minute

// Client talks to one GitHub site. Set its fields before the first call; it is then safe for concurrent use.
type Client struct {
	// Waiting, if set, is told of each pause before it starts.
	Waiting func(reason string, pause time.Duration)
	// Sleep makes the pauses. Tests replace it.
	Sleep func(ctx context.Context, pause time.Duration) error

	endpoint *url.URL
	siteHost string
	token    func() string // A function, so that printing a Client cannot show it.
	http     *http.Client
}

// New makes a client for github.com, or for the GitHub Enterprise site or API at baseURL.
func New(baseURL, token string) (*Client, error) {
	endpoint, siteHost, err := locate(baseURL)
	if err != nil {
		return nil, err
	}
	token = strings.TrimSpace(token)
	if token == "" {
		return nil, change.Problemf(change.Invalid,
			"GitHub's API needs a token: "+
				"create one at %s://%s/settings/tokens and put it in GITHUB_TOKEN", endpoint.Scheme, siteHost)
	}
	if strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, change.Problemf(change.Invalid,
			"GITHUB_TOKEN holds a space or a character that no token has: copy it again")
	}
	return &Client{
		Sleep: sleep, endpoint: endpoint, siteHost: siteHost, token: func() string { return token },
		http: &http.Client{
			Timeout: requestTimeout,
			// The API does not redirect, and net/http would pass the token on to a subdomain or another port.
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
	}, nil
}

// Serves reports whether the repository at webURL lives on this client's site.
func (c *Client) Serves(webURL string) bool {
	address, err := url.Parse(webURL)
	return err == nil && plainHost(address) == c.siteHost
}

// locate gives the GraphQL endpoint and the web host of a site, from the address of either.
func locate(baseURL string) (endpoint *url.URL, siteHost string, err error) {
	baseURL = strings.TrimSpace(baseURL)
	if baseURL == "" {
		baseURL = DefaultURL
	}
	if !strings.Contains(baseURL, "://") {
		baseURL = "https://" + baseURL
	}
	// No message repeats the address, since it may hold a password.
	address, err := url.Parse(baseURL)
	switch {
	case err != nil || address.Hostname() == "" || (address.Scheme != "https" && address.Scheme != "http"):
		return nil, "", change.Problemf(change.Invalid, "the GitHub URL must look like https://github.example.com")
	case address.User != nil:
		return nil, "", change.Problemf(change.Invalid,
			"the GitHub URL must hold no user or password: put the token in GITHUB_TOKEN")
	case address.Scheme == "http" && !isLoopback(address.Hostname()):
		return nil, "", change.Problemf(change.Invalid,
			"the GitHub URL must use https, or the token would travel unencrypted")
	}
	host := plainHost(address)
	if site := strings.TrimPrefix(host, "api."); site == "github.com" || strings.HasSuffix(site, ".ghe.com") {
		return &url.URL{Scheme: "https", Host: "api." + site, Path: "/graphql"}, site, nil
	}
	path := strings.TrimRight(address.Path, "/")
	if !strings.HasSuffix(path, "/graphql") {
		path = strings.TrimSuffix(strings.TrimSuffix(path, "/api/v3"), "/api") + "/api/graphql"
	}
	return &url.URL{Scheme: address.Scheme, Host: host, Path: path}, host, nil
}

func plainHost(address *url.URL) string {
	host := strings.ToLower(address.Host)
	if address.Scheme == "https" {
		host = strings.TrimSuffix(host, ":443")
	}
	if host == "www.github.com" {
		return "github.com"
	}
	return host
}

func isLoopback(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }

// quote makes text from the server fit for an error: one short line, without the token that a proxy may echo.
func (c *Client) quote(text string) string {
	const maxRunes = 300
	text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) || r == ' ' }), " ")
	runes := []rune(strings.ReplaceAll(text, c.token(), "[token]"))
	if len(runes) > maxRunes {
		return string(runes[:maxRunes]) + "…"
	}
	return string(runes)
}

func sleep(ctx context.Context, pause time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(pause):
		return nil
	}
}
