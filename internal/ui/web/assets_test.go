package web

import (
	"bytes"
	"io/fs"
	"regexp"
	"testing"
)

func TestAssetsAreSmallAndNeedNothingFromElsewhere(t *testing.T) {
	const maxByteCount = 150_000
	forbiddenPattern := regexp.MustCompile(`innerHTML|outerHTML|insertAdjacentHTML| style=|https?://[\w.]+`)
	names, err := fs.Glob(Assets(), "*")
	requireNoError(t, err)
	byteCount := 0
	for _, name := range names {
		contents, err := fs.ReadFile(Assets(), name)
		requireNoError(t, err)
		byteCount += len(contents)
		for _, match := range forbiddenPattern.FindAllString(string(contents), -1) {
			if match != "http://www.w3.org" { // The namespace of SVG is a name, and is never fetched.
				t.Errorf("%s contains %q", name, match)
			}
		}
	}
	if byteCount == 0 || byteCount > maxByteCount {
		t.Errorf("got %d bytes of assets, expected from 1 to %d", byteCount, maxByteCount)
	}
}

func TestJoinedFilesHaveEverySourceAndNoImport(t *testing.T) {
	for joinedName, pattern := range map[string]string{"page.css": "*.css", "page.js": "*.js"} {
		joinedContents, err := ReadAsset(joinedName)
		requireNoError(t, err)
		if bytes.Contains(joinedContents, []byte("\nimport ")) {
			t.Errorf("%s has an import, expected none", joinedName)
		}
		names, err := fs.Glob(Assets(), pattern)
		requireNoError(t, err)
		for _, name := range names {
			contents, err := ReadAsset(name)
			requireNoError(t, err)
			if !bytes.Contains(joinedContents, removeImports(contents)) {
				t.Errorf("%s lacks the contents of %s", joinedName, name)
			}
		}
	}
}
