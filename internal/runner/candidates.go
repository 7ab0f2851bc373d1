package runner

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/tictactoe/internal/format"
)

// maxSourceCount bounds the files that are analyzed, so that a vendored library cannot stall grading.
// The shallowest are kept.
const maxSourceCount = 500

// auxiliaryPathPattern matches tests, earlier versions, examples and build output.
var auxiliaryPathPattern = format.LazyRegexp(`(?i)(^|/)(` +
	`(tests?|old|older|old[-_ ][^/]*|backups?|bak|archived?|previous|examples?|samples?|demos?|` +
	`build|dist|target|out|cmake-build-[^/]*|vendor|\.?v?env)/|` +
	`(tests?[_.][^/]*|[^/]*[_.](tests?|spec)\.\w+|setup\.py|build\.py|conftest\.py|` +
	`(?-i:[^/]*Tests?\.\w+))$)`)

// placeholderPackagePattern matches the Java package that project templates create, which is no directory of examples.
var placeholderPackagePattern = format.LazyRegexp(`\b(com|org)/example/(demo/)?`)

// A candidateSet holds the candidate entry points of a directory, and the sources to compile with them.
type candidateSet struct {
	candidates []*sourceFile // candidates are the possible entry points, the most likely first.
	sources    []*sourceFile // sources are the files that are compiled with the candidates.
}

// inspectDirectory records what is known about a directory without running anything.
func (p *program) inspectDirectory() {
	files, err := p.scan("")
	var entryCandidates candidateSet
	if err == nil {
		entryCandidates, err = p.findCandidates(files)
	}
	p.validationErr = err
	p.containsEngine = len(entryCandidates.candidates) == 1 && hasEnginePrefix(entryCandidates.candidates[0].path)
	if len(files.entries) == 1 && len(entryCandidates.candidates) == 1 {
		p.singleFileEntryPoint = entryCandidates.candidates[0].path
	}
}

// listCandidates returns the named file as the only candidate, if there is one, and otherwise the result of
// findCandidates. files is used only if the submission is a whole directory.
func (s submission) listCandidates(files manifest) (set candidateSet, err error) {
	if s.scope == scopeDirectory {
		set, err = s.findCandidates(files)
	}
	if s.namedFile == "" {
		return set, err
	}
	set.candidates = []*sourceFile{s.analyzeSource(s.namedFile)}
	isNamedFile := func(f *sourceFile) bool { return f.path == s.namedFile }
	set.sources = slices.Concat(set.candidates, slices.DeleteFunc(set.sources, isNamedFile))
	return set, nil
}

// findCandidates returns at least one candidate, or an error. Files that auxiliaryPathPattern matches are considered
// only if no other file could be a program that reads its input.
func (s submission) findCandidates(files manifest) (candidateSet, error) {
	var primarySources, auxiliarySources, executables []*sourceFile
	for _, entry := range files.entries {
		if !entry.isSubmittedFile() {
			continue
		}
		switch extension := strings.ToLower(path.Ext(entry.path)); {
		case detectLanguage(entry.path) == noLanguage:
			if slices.Contains([]string{"", ".exe", ".sh"}, extension) && isExecutable(s.resolvePath(entry.path)) {
				executables = append(executables, s.analyzeSource(entry.path))
			}
		case len(primarySources)+len(auxiliarySources) >= maxSourceCount:
		case auxiliaryPathPattern().MatchString(placeholderPackagePattern().ReplaceAllString(entry.path, "")):
			auxiliarySources = append(auxiliarySources, s.analyzeSource(entry.path))
		default:
			primarySources = append(primarySources, s.analyzeSource(entry.path))
		}
	}

	allSources := slices.Concat(primarySources, auxiliarySources)
	set := candidateSet{listPrograms(primarySources), addUsedClasses(primarySources, auxiliarySources)}
	if set.candidates == nil {
		set = candidateSet{listPrograms(allSources), allSources}
	}
	if set.candidates == nil { // No script seems to read its input, but a trial run will show whether one does.
		if set.candidates = listUnimportedScripts(primarySources); set.candidates == nil {
			set.candidates = listUnimportedScripts(allSources)
		}
	}
	// An executable is the last resort: if there are sources too, it was probably built from them on another system.
	if set.candidates == nil {
		set.candidates = executables
	}
	slices.SortStableFunc(set.candidates,
		func(a, b *sourceFile) int { return cmp.Compare(a.computePriority(), b.computePriority()) })
	switch {
	case set.candidates != nil:
		return set, nil
	case allSources != nil:
		return set, fmt.Errorf("there is no program in its directory: %s has no main function", allSources[0].path)
	case files.entries != nil || files.omittedFilesMessage != "":
		return set, environmentErrorf("%s", strings.TrimSuffix(
			"there is no program in its directory, in "+languageNames+". "+files.omittedFilesMessage, ". "))
	}
	return set, errors.New("its directory is empty")
}

// listPrograms returns the compiled files with a main function, and the scripts that read stdin, either themselves
// or through the scripts that they import.
func listPrograms(sources []*sourceFile) (candidates []*sourceFile) {
	var stdinReadingScripts []*sourceFile
	for _, f := range sources {
		if f.language.isInterpreted() && f.readsStdin {
			stdinReadingScripts = append(stdinReadingScripts, f)
		}
	}
	for i := 0; i < len(stdinReadingScripts); i++ {
		for _, f := range sources {
			if f.imports(stdinReadingScripts[i]) && !slices.Contains(stdinReadingScripts, f) {
				stdinReadingScripts = append(stdinReadingScripts, f)
			}
		}
	}
	for _, f := range sources {
		if f.hasMain && !f.usesJUnit || slices.Contains(stdinReadingScripts, f) && f.stem() != "__init__" {
			candidates = append(candidates, f)
		}
	}
	return candidates
}

// addUsedClasses returns sources with each Java file of otherSources that they mention and do not define themselves.
func addUsedClasses(sources, otherSources []*sourceFile) []*sourceFile {
	sources = slices.Clone(sources)
	for i := 0; i < len(sources); i++ {
		for _, other := range otherSources {
			hasSameName := func(f *sourceFile) bool { return f.stem() == other.stem() }
			if other.language == java && sources[i].imports(other) && !slices.ContainsFunc(sources, hasSameName) {
				sources = append(sources, other)
			}
		}
	}
	return sources
}

func listUnimportedScripts(sources []*sourceFile) (scripts []*sourceFile) {
	for _, f := range sources {
		if f.language.isInterpreted() && f.stem() != "__init__" && !f.isImportedByAny(sources) {
			scripts = append(scripts, f)
		}
	}
	return scripts
}

func (f *sourceFile) isNamedBot() bool {
	return strings.EqualFold(f.stem(), "bot")
}

// hasConventionalName reports whether the file has a name that authors give to an entry point.
func (f *sourceFile) hasConventionalName() bool {
	return slices.Contains([]string{"bot", "main", "__main__", "index"}, strings.ToLower(f.stem()))
}

func (f *sourceFile) isLikelyBot() bool {
	return f.isNamedBot() || f.readsStdin && f.parsesPositions
}

// computePriority orders the candidate entry points, the lowest first. It decides only whose failure is reported when
// every candidate fails.
func (f *sourceFile) computePriority() int {
	return slices.Index([]bool{f.isNamedBot(), f.isLikelyBot(), f.hasConventionalName(), true}, true)
}

// takesPrecedenceOver reports whether the source file f, and not other, is clearly the entry point, given that both can
// be run.
func (f *sourceFile) takesPrecedenceOver(other *sourceFile) bool {
	switch {
	case f.digest == other.digest:
		return true
	case f.imports(other) && !other.imports(f):
		// f imports other, and takes precedence if f is probably a launcher script.
		return f.hasConventionalName() || !f.readsStdin && !other.isNamedBot()
	case other.imports(f) && !f.imports(other):
		// other imports f, so f takes precedence if other is probably a demo script.
		return f.isNamedBot() && !other.hasConventionalName()
	}
	hasSmallerPathDepth := strings.Count(f.path, "/") < strings.Count(other.path, "/")
	return hasSmallerPathDepth && (f.isNamedBot() || f.hasConventionalName() && !other.isNamedBot())
}

// HasSourceCode reports whether a file, or a directory at any depth, has source code in a supported language.
// It ignores what entry-point discovery ignores.
func HasSourceCode(path string) bool {
	if !isDirectory(path) {
		return detectLanguage(path) != noLanguage
	}
	files, _ := submission{root: toCanonicalPath(path), scope: scopeDirectory}.scan("")
	return slices.ContainsFunc(files.entries, func(entry manifestEntry) bool {
		return entry.isSubmittedFile() && detectLanguage(entry.path) != noLanguage
	})
}

// isSubmittedFile reports whether the entry is a regular file that no tool or operating system generated.
func (e manifestEntry) isSubmittedFile() bool {
	return e.info.Mode().IsRegular() && !slices.ContainsFunc(strings.Split(e.path, "/"), func(name string) bool {
		// A venv directory is not ignored here, because scan has left only the author's files in it.
		return IsIgnoredPath(name) && name != "venv" && name != ".venv"
	})
}
