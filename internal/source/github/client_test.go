package github

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mergedex/mergedex/internal/change"
)

// These tests make no request.

func TestAddressesGiveTheEndpointAndTheSite(t *testing.T) {
	const public, enterprise = "https://api.github.com/graphql", "https://git.example.com/api/graphql"
	for baseURL, want := range map[string][2]string{
		"":                                    {public, "https://github.com/a/b"},
		"https://www.GitHub.com/":             {public, "https://GitHub.com/a/b"},
		"https://api.github.com/graphql":      {public, "https://github.com/a/b"},
		"git.example.com":                     {enterprise, "https://git.example.com/a/b"},
		"https://git.example.com:443/api/v3/": {enterprise, "https://git.example.com/a/b"},
		"https://git.example.com/api/graphql": {enterprise, "https://git.example.com/a/b"},
		"https://example.ghe.com":             {"https://api.example.ghe.com/graphql", "https://example.ghe.com/a/b"},
		"http://127.0.0.1:8300":               {"http://127.0.0.1:8300/api/graphql", "http://127.0.0.1:8300/a/b"},
	} {
		client, err := New(baseURL, "secret\r\n")
		if err != nil {
			t.Fatalf("New(%q): %v", baseURL, err)
		}
		if got := client.endpoint.String(); got != want[0] || !client.Serves(want[1]) {
			t.Errorf("New(%q) has the endpoint %s and the site %s, want %s", baseURL, got, client.siteHost, want)
		}
		for _, other := range []string{"", "https://gitlab.example.com/a/b", "https://github.com.example.com/a/b",
			"http://127.0.0.1:8301/a/b"} {
			if client.Serves(other) {
				t.Errorf("New(%q) serves %q", baseURL, other)
			}
		}
		if printed := fmt.Sprintf("%+v %#v", client, client); strings.Contains(printed, "secret") {
			t.Errorf("printing a client shows its token: %s", printed)
		}
	}
}

func TestNewExplainsWithoutShowingSecrets(t *testing.T) {
	for _, test := range []struct{ baseURL, token, want string }{
		{"", " ", "https://github.com/settings/tokens and put it in GITHUB_TOKEN"},
		{"", "secret\nmore", "copy it again"},
		{"http://git.example.com", "secret", "must use https"},
		{"https://ana:secret@git.example.com", "secret", "no user or password"},
		{"https://ana:secret@git.example.com:port", "secret", "must look like"},
		{"ftp://git.example.com", "secret", "must look like"},
	} {
		_, err := New(test.baseURL, test.token)
		if !change.IsProblem(err, change.Invalid) || !strings.Contains(err.Error(), test.want) ||
			strings.Contains(err.Error(), "secret") {
			t.Errorf("New(%q, %q) = %v, want %q", test.baseURL, test.token, err, test.want)
		}
	}
}
