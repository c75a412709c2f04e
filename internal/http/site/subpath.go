package site

import (
	"bytes"
	"net/url"
	"strings"

	"golang.org/x/net/html"
)

// subPath is where the site is mounted on its host: "/merges", or empty at the root.
//
// Handlers, components and rendered Markdown all write addresses from the site's own root. The sub-path is
// added once, to a finished page or a redirect, so that no link can forget it.
type subPath string

func subPathOf(baseURL string) subPath {
	address, err := url.Parse(baseURL)
	if err != nil {
		return ""
	}
	return subPath(address.EscapedPath())
}

// address turns a path of the site into one of the host. It leaves any other address alone.
func (p subPath) address(path string) string {
	if !strings.HasPrefix(path, "/") || strings.HasPrefix(path, "//") {
		return path
	}
	return string(p) + path
}

// page adds the sub-path to every address in a page or a fragment of one.
func (p subPath) page(markup []byte) []byte {
	if p == "" {
		return markup
	}
	var moved bytes.Buffer
	tokens := html.NewTokenizer(bytes.NewReader(markup))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		if kind != html.StartTagToken && kind != html.SelfClosingTagToken {
			moved.Write(tokens.Raw())
			continue
		}
		tag := tokens.Token()
		for i, attribute := range tag.Attr {
			switch attribute.Key {
			case "href", "src", "action", "data-path":
				tag.Attr[i].Val = p.address(attribute.Val)
			}
		}
		moved.WriteString(tag.String())
	}
	return moved.Bytes()
}

// trimFrom makes the links to this site in a pasted text read like a forge's, whose paths start with the owner.
func (p subPath) trimFrom(text, baseURL string) string {
	return strings.ReplaceAll(text, baseURL+"/", strings.TrimSuffix(baseURL, string(p))+"/")
}
