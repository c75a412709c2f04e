package git

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/mergedex/mergedex/internal/change"
)

var (
	scpForm    = regexp.MustCompile(`^(?:[\w.-]+@)?([\w][\w.-]*):([^:].*)$`)
	helperForm = regexp.MustCompile(`^[A-Za-z][\w+.-]*::`)
	// publicSSHHost takes in the hosts for SSH on port 443, and aliases such as github.com-work for a second account.
	publicSSHHost = regexp.MustCompile(`^(?:ssh\.|altssh\.)?(git(?:hub|lab)\.com)(?:[-_][\w-]*)?$`)
	passwordInURL = regexp.MustCompile(`://[^/\s]*@`)
)

// Remote is a git URL. Printing one never shows its password.
type Remote struct {
	URL    string // Without the password.
	Name   string // OWNER/NAME, if the path ends in one.
	WebURL string // A guess at the repository's page.

	login func() *url.Userinfo // A function, so that no way of formatting a Remote prints it.
}

// CheckSource refuses what git would take as an option, or as a command to run.
func CheckSource(source string) error {
	switch {
	case strings.HasPrefix(source, "-"):
		return errors.New(`a source that starts with "-" looks like a git option and is refused; write a path as ./NAME`)
	case helperForm.MatchString(source):
		return fmt.Errorf("the %q transport is refused, as it runs a program; use an https, ssh, git or file URL",
			helperForm.FindString(source))
	}
	return nil
}

// IsURL reports whether git would fetch the source rather than open it.
func IsURL(source string) bool { return strings.Contains(source, "://") || scpForm.MatchString(source) }

// ShorthandURL is where a bare OWNER/NAME is fetched from.
func ShorthandURL(name string) string { return "https://github.com/" + name + ".git" }

// ParseRemote reads a URL, in git's user@host:path form too.
func ParseRemote(source string) (Remote, error) {
	if !strings.Contains(source, "://") {
		parts := scpForm.FindStringSubmatch(source)
		if parts == nil || strings.Contains(parts[2], "@") {
			return Remote{}, errors.New("the source is not a valid git URL")
		}
		return newRemote(source, siteOfSSHHost(parts[1]), parts[2]), nil
	}
	// Errors do not quote the source, in which a password may hide.
	parsed, err := url.Parse(source)
	if err != nil || parsed.RawQuery != "" || parsed.Fragment != "" ||
		parsed.Scheme != "file" && strings.Contains(parsed.Path, "@") {
		return Remote{}, errors.New("the source is not a valid git URL; write special characters in a password as %XX")
	}
	if !slices.Contains([]string{"https", "http", "ssh", "git", "file"}, parsed.Scheme) ||
		strings.HasPrefix(parsed.Host, "-") {
		return Remote{}, errors.New("the source is refused; use an https, ssh, git or file URL")
	}
	switch parsed.Scheme {
	case "file":
		return Remote{URL: source, Name: nameInPath(parsed.Path)}, nil
	case "https", "http":
		return webRemote(parsed)
	}
	if parsed.User != nil {
		parsed.User = url.User(parsed.User.Username())
	}
	return newRemote(parsed.String(), siteOfSSHHost(parsed.Hostname()), parsed.EscapedPath()), nil
}

// webRemote keeps the user secret too, because a token is often given as the user.
func webRemote(address *url.URL) (Remote, error) {
	login := address.User
	address.User = nil
	remote := newRemote(address.String(), address.Scheme+"://"+address.Host, address.EscapedPath())
	if login == nil {
		return remote, nil
	}
	password, _ := login.Password()
	if strings.ContainsFunc(login.Username()+password, unicode.IsControl) {
		return Remote{}, errors.New("the user or password in the source's URL holds a control character")
	}
	remote.login = func() *url.Userinfo { return login }
	return remote, nil
}

func siteOfSSHHost(host string) string {
	return "https://" + publicSSHHost.ReplaceAllString(host, "$1")
}

func newRemote(address, site, path string) Remote {
	return Remote{URL: address, Name: nameInPath(path), WebURL: site + "/" + trimPath(path)}
}

func trimPath(path string) string {
	return strings.Trim(strings.TrimSuffix(strings.Trim(path, "/"), ".git"), "/")
}

func nameInPath(path string) string {
	parts := strings.Split(trimPath(path), "/")
	if name := strings.Join(parts[max(0, len(parts)-2):], "/"); change.ValidRepoName(name) {
		return name
	}
	return ""
}

// credentialHelper answers git's question from the environment, and ignores its request to store the answer.
const credentialHelper = `!f() { [ "$1" != get ] || ` +
	`printf 'username=%s\npassword=%s\n' "$MERGEDEX_GIT_USER" "$MERGEDEX_GIT_PASSWORD"; }; f`

// credentials hands git the login in its environment, which neither a file nor a process list shows.
// The operator's own helpers are turned off, or git would have them save it. Ours answers only for the URL's
// site, so a redirect elsewhere gets nothing.
func (r Remote) credentials() (config []configEntry, env []string) {
	if r.login == nil {
		return nil, nil
	}
	site := change.Upstream{WebURL: r.URL}.SiteURL()
	password, _ := r.login().Password()
	return []configEntry{{"credential.helper", ""}, {"credential." + site + ".helper", credentialHelper}},
		[]string{"MERGEDEX_GIT_USER=" + r.login().Username(), "MERGEDEX_GIT_PASSWORD=" + password}
}

// hidePasswords is for what git printed: a local repository's own configuration may hold one in a URL.
func hidePasswords(text string) string { return passwordInURL.ReplaceAllString(text, "://") }
