package git

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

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

	withSecret func() string // A function, so that no way of formatting a Remote prints it.
}

// CheckSource refuses what git would take as an option, or as a command to run.
func CheckSource(source string) error {
	switch {
	case strings.HasPrefix(source, "-"):
		return errors.New(`a source that starts with "-" looks like a git option and is refused; write a path as ./NAME`)
	case helperForm.MatchString(source):
		return fmt.Errorf("the %q transport is refused, as it runs a program; use an https, ssh, git or file URL", helperForm.FindString(source))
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
	if err != nil || parsed.RawQuery != "" || parsed.Fragment != "" || parsed.Scheme != "file" && strings.Contains(parsed.Path, "@") {
		return Remote{}, errors.New("the source is not a valid git URL; write special characters in a password as %XX")
	}
	if !slices.Contains([]string{"https", "http", "ssh", "git", "file"}, parsed.Scheme) || strings.HasPrefix(parsed.Host, "-") {
		return Remote{}, errors.New("the source is refused; use an https, ssh, git or file URL")
	}
	site, hadUser := siteOfSSHHost(parsed.Hostname()), parsed.User != nil
	switch parsed.Scheme {
	case "file":
		return Remote{URL: source, Name: nameInPath(parsed.Path)}, nil
	case "https", "http":
		// A token is often given as the user.
		site, parsed.User = parsed.Scheme+"://"+parsed.Host, nil
	default:
		if hadUser {
			parsed.User = url.User(parsed.User.Username())
		}
	}
	remote := newRemote(parsed.String(), site, parsed.EscapedPath())
	if hadUser && parsed.User == nil {
		remote.withSecret = func() string { return source }
	}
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

// credentials gives git the password through its environment, which neither a file nor a process list shows.
func (r Remote) credentials() []string {
	if r.withSecret == nil {
		return nil
	}
	count, _ := strconv.Atoi(os.Getenv("GIT_CONFIG_COUNT"))
	return []string{
		fmt.Sprintf("GIT_CONFIG_COUNT=%d", count+1),
		fmt.Sprintf("GIT_CONFIG_KEY_%d=url.%s.insteadOf", count, r.withSecret()),
		fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", count, r.URL),
	}
}

// hide takes passwords out of what git printed.
func (r Remote) hide(text string) string {
	if r.withSecret != nil {
		text = strings.ReplaceAll(text, r.withSecret(), r.URL)
	}
	return passwordInURL.ReplaceAllString(text, "://")
}
