package web

import (
	"bytes"
	"embed"
	"io/fs"
	"slices"
)

//go:embed assets
var embeddedFiles embed.FS

// Assets returns the files of the page as they are written, with index.html at the root.
func Assets() fs.FS {
	assets, _ := fs.Sub(embeddedFiles, "assets") // fs.Sub fails only for an invalid directory name.
	return assets
}

// ReadAsset returns a file of [Assets], or one of the two that index.html loads: page.css joins all the style sheets,
// and page.js all the modules. A request for each of them would take a browser longer than everything else in loading.
func ReadAsset(name string) ([]byte, error) {
	switch name {
	case "page.css":
		return concatenateAssets([]string{"theme.css", "layout.css", "board.css", "panel.css", "dialogs.css"})
	case "page.js":
		// Only the entry module runs code at its top level, so the order of the others doesn't matter.
		const entryModule = "main.js"
		names, _ := fs.Glob(Assets(), "*.js") // fs.Glob fails only for an invalid pattern.
		names = slices.DeleteFunc(names, func(name string) bool { return name == entryModule })
		source, err := concatenateAssets(append(names, entryModule))
		return removeImports(source), err
	}
	return fs.ReadFile(Assets(), name)
}

func concatenateAssets(names []string) (allContents []byte, _ error) {
	for _, name := range names {
		contents, err := fs.ReadFile(Assets(), name)
		if err != nil {
			return nil, err
		}
		allContents = append(allContents, contents...)
	}
	return allContents, nil
}

// removeImports removes the import declarations of concatenated modules, which share one scope. So a module must not
// rename what it imports, and no two modules may declare the same top-level name.
func removeImports(source []byte) []byte {
	parts := bytes.Split(source, []byte("\nimport {"))
	for i := 1; i < len(parts); i++ {
		_, parts[i], _ = bytes.Cut(parts[i], []byte(";"))
	}
	return bytes.Join(parts, nil)
}
