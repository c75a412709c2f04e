// Package web is how the site looks: templ components, the data each one shows, and the embedded styles and scripts.
// It runs no queries; package site fills its pages.
package web

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"slices"
)

//go:embed assets
var embedded embed.FS

// Asset is a file whose Path changes with its content, so it can be cached for ever.
type Asset struct {
	Path, ContentType string
	Content           []byte
}

// Assets are the files that every page loads.
type Assets struct {
	Style, Icon Asset
	Scripts     []Asset
}

// LoadAssets fingerprints the embedded files. The style sheets become one, in the order of their names.
func LoadAssets() *Assets {
	var style []byte
	for _, name := range embeddedNames("assets/css") {
		style = append(style, embeddedFile("assets/css/"+name)...)
	}
	assets := &Assets{
		Style: newAsset("site.css", "text/css; charset=utf-8", style),
		Icon:  newAsset("icon.svg", "image/svg+xml", embeddedFile("assets/icon.svg")),
	}
	for _, name := range embeddedNames("assets/js") {
		assets.Scripts = append(assets.Scripts,
			newAsset(name, "text/javascript; charset=utf-8", embeddedFile("assets/js/"+name)))
	}
	return assets
}

// All lists every asset.
func (a *Assets) All() []Asset { return slices.Concat([]Asset{a.Style, a.Icon}, a.Scripts) }

// newAsset puts the file under "/-/", since no repository's owner can be named "-".
func newAsset(name, contentType string, content []byte) Asset {
	sum := sha256.Sum256(content)
	return Asset{
		Path: "/-/assets/" + hex.EncodeToString(sum[:5]) + "/" + name, ContentType: contentType,
		Content: content,
	}
}

func embeddedNames(dir string) []string {
	entries, err := fs.ReadDir(embedded, dir)
	if err != nil {
		panic(err) // The folder is compiled in.
	}
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names
}

func embeddedFile(name string) []byte {
	content, err := embedded.ReadFile(name)
	if err != nil {
		panic(err) // The file is compiled in.
	}
	return content
}
