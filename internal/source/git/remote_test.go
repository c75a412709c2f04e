package git_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mergedex/mergedex/internal/source/git"
)

func TestParseRemote(t *testing.T) {
	for source, want := range map[string][3]string{
		"https://forge.example/acme/rocket.git": {"https://forge.example/acme/rocket.git", "acme/rocket",
			"https://forge.example/acme/rocket"},
		"https://ana:s3cret@forge.example/acme/rocket/": {"https://forge.example/acme/rocket/", "acme/rocket",
			"https://forge.example/acme/rocket"},
		"http://s3cret@forge.example:81/org/acme/rocket": {"http://forge.example:81/org/acme/rocket", "acme/rocket",
			"http://forge.example:81/org/acme/rocket"},
		"ssh://git:s3cret@forge.example:22/acme/rocket": {"ssh://git@forge.example:22/acme/rocket", "acme/rocket",
			"https://forge.example/acme/rocket"},
		"git@forge.example:acme/rocket.git": {"git@forge.example:acme/rocket.git", "acme/rocket",
			"https://forge.example/acme/rocket"},
		"git@github.com-work:acme/rocket": {"git@github.com-work:acme/rocket", "acme/rocket",
			"https://github.com/acme/rocket"},
		"ssh://git@ssh.github.com:443/acme/rocket": {"ssh://git@ssh.github.com:443/acme/rocket", "acme/rocket",
			"https://github.com/acme/rocket"},
		"git@github.com-mirror.example:acme/rocket": {"git@github.com-mirror.example:acme/rocket", "acme/rocket",
			"https://github.com-mirror.example/acme/rocket"},
		"https://forge.example/rocket.git": {"https://forge.example/rocket.git", "",
			"https://forge.example/rocket"},
		"file:///srv/acme/rocket.git": {"file:///srv/acme/rocket.git", "acme/rocket", ""},
		git.ShorthandURL("acme/rocket"): {"https://github.com/acme/rocket.git", "acme/rocket",
			"https://github.com/acme/rocket"},
	} {
		remote, err := git.ParseRemote(source)
		if got := [3]string{remote.URL, remote.Name, remote.WebURL}; err != nil || got != want {
			t.Errorf("%s: got %q, %v; want %q", source, got, err, want)
		}
		if printed := fmt.Sprintf("%v %#v", remote, remote); strings.Contains(printed, "s3cret") {
			t.Errorf("%s prints as %s", source, printed)
		}
	}
}

func TestParseRemoteRefusesWithoutQuoting(t *testing.T) {
	for _, source := range []string{
		"https://ana:s3cret/x@forge.example/acme/rocket", "https://ana:12/s3cret@forge.example/a/b",
		"https://forge.example/a/b?token=s3cret",
		"ana:s3cret@forge.example:acme/rocket", "ssh://-oProxyCommand=s3cret/a/b", "gopher://forge.example/s3cret",
	} {
		if _, err := git.ParseRemote(source); err == nil || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%s: %v", source, err)
		}
	}
}
