package runner

import (
	"bytes"
	"crypto/sha256"
	"io"
	"os"
	"path"
	"slices"
	"strings"

	"example.com/tictactoe/internal/format"
)

type language int

const (
	noLanguage language = iota // noLanguage is for an executable, or a file that is not a program.
	python
	javaScript
	java
	golang
	cFamily
)

const languageNames = "Python, JavaScript, Java, Go, C or C++"

// detectLanguage returns the language of a source file by its extension.
func detectLanguage(file string) language {
	switch strings.ToLower(path.Ext(file)) {
	case ".py":
		return python
	case ".js", ".mjs", ".cjs":
		return javaScript
	case ".java":
		return java
	case ".go":
		return golang
	case ".c", ".cpp", ".cc", ".cxx":
		return cFamily
	}
	return noLanguage
}

func isHeader(file string) bool {
	return slices.Contains([]string{".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".ipp", ".tpp", ".def"},
		strings.ToLower(path.Ext(file)))
}

func (l language) isInterpreted() bool {
	return l == python || l == javaScript
}

// findInterpreter returns the name of the command that runs a single source file of Python, JavaScript or Java.
func (l language) findInterpreter() string {
	if l == python {
		names := listPythonCommands()
		return names[max(0, slices.IndexFunc(names, isExecutable))]
	}
	return map[language]string{javaScript: "node", java: "java"}[l]
}

// A sourceFile holds heuristic properties of a source file, which filter and order the entry point candidates.
type sourceFile struct {
	path     string // path is relative to the submission's root, with slashes.
	language language
	digest   [sha256.Size]byte

	importedNames   map[string]bool
	hasMain         bool // hasMain is set if a file in a compiled language seems to define a main function.
	readsStdin      bool
	parsesPositions bool
	usesJUnit       bool
}

var (
	stdinPattern = format.LazyRegexp(`(?i)stdin|input\b|read_?l(ine|n)|(open|read|readSync|readFileSync)\(\s*0|` +
		`prompt|System\.(in|console)|\bcin\b|scanf|getchar|for await`)
	// positionParsingPattern matches code that splits a position string at its slashes, removes them, or indexes past
	// them.
	positionParsingPattern = format.LazyRegexp(`["']/["']|/\\//|\+ *\w+ */ *3|\b4 *\* *\w+ *\+|\* *4 *\+`)
	junitPattern           = format.LazyRegexp(`(?m)^\s*import\s+(static\s+)?(org\.junit|junit\.|org\.testng)`)
	importPattern          = format.LazyRegexp(
		`(?m)(?:^\s*(?:import|from|#\s*include)\b|\b(?:require|import)\(|\bfrom\s+["']).*`)
	wordPattern    = format.LazyRegexp(`[\pL\d_-]+`)
	includePattern = format.LazyRegexp(`(?m)^\s*#\s*include\s*["<](?:.*/)?([^">]+)`)
	// commentOrLiteralPattern matches comments, and the string literals in which a comment marker means nothing.
	commentOrLiteralPattern = format.LazyRegexp(`//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`)
	mainFunctionPattern     = format.LazyRegexp(`(?m)(^|\b(int|void|auto|signed|func|int32_t)\s+)main\s*\(`)
)

func (s submission) analyzeSource(relativePath string) *sourceFile {
	source := readSource(s.resolvePath(relativePath))
	file := &sourceFile{
		path: relativePath, language: detectLanguage(relativePath), digest: sha256.Sum256(source),
		importedNames: map[string]bool{},
	}
	if file.language == noLanguage {
		return file
	}
	file.readsStdin, file.parsesPositions = stdinPattern().Match(source), positionParsingPattern().Match(source)
	var importText []byte
	if file.language.isInterpreted() {
		importText = bytes.Join(importPattern().FindAll(source, -1), []byte(" "))
	} else {
		code := commentOrLiteralPattern().ReplaceAll(source, []byte(" "))
		file.hasMain, file.usesJUnit = mainFunctionPattern().Match(code), junitPattern().Match(code)
		// Java code can use a class without importing it, so all of its words count as imports.
		if file.language == java {
			importText = code
		}
		for _, match := range includePattern().FindAllSubmatch(source, -1) {
			file.importedNames[string(match[1])] = true
		}
	}
	for _, word := range wordPattern().FindAll(importText, -1) {
		file.importedNames[string(word)] = true
	}
	return file
}

// stem returns the file's name without its directory and extension.
func (f *sourceFile) stem() string {
	return strings.TrimSuffix(path.Base(f.path), path.Ext(f.path))
}

// imports reports whether f seems to import or include other.
func (f *sourceFile) imports(other *sourceFile) bool {
	switch {
	case f == other || f.language != other.language:
		return false
	case f.language == cFamily:
		return f.importedNames[path.Base(other.path)]
	case other.stem() == "__init__" || other.stem() == "index":
		return f.importedNames[other.stem()] || f.importedNames[path.Base(path.Dir(other.path))]
	}
	return f.importedNames[other.stem()]
}

func (f *sourceFile) isImportedByAny(sources []*sourceFile) bool {
	return slices.ContainsFunc(sources, func(other *sourceFile) bool { return other.imports(f) })
}

// readSource returns up to 1 MiB of a source file without its byte-order mark, or nil if it is unreadable.
func readSource(path string) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	source, _ := io.ReadAll(io.LimitReader(file, 1<<20))
	return bytes.TrimPrefix(source, []byte("\ufeff"))
}
