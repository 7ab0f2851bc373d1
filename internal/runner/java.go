package runner

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/tictactoe/internal/format"
)

// A javaBuild is the result of compiling a submission's Java sources together.
type javaBuild struct {
	*buildWorkspace
	runtime toolchain
	// libraryPaths are the jars, and the directories of sources and resources, relative to the submission's root.
	libraryPaths []string
	pathBySource map[*sourceFile]string // pathBySource holds the path of each compiled source, after any renaming.
	// errBySource holds the error of each source that was left out because it does not compile.
	errBySource map[*sourceFile]error
	// isRenamedBySource is true for each source that was renamed after its public class.
	isRenamedBySource map[*sourceFile]bool
	mainClasses       []javaClass
	err               error // err is set if nothing could be compiled.
}

var (
	javacErrorPattern       = format.LazyRegexp(`(?m)^(.+\.java):\d+: error: (.*)`)
	requiredFileNamePattern = format.LazyRegexp(`should be declared in a file named ([^\s/\\]+\.java)`)
	compactMainPattern      = format.LazyRegexp(`(?m)^void\s+main\s*\(`)
)

// compileJava compiles all sources but the JUnit tests. It follows javac's errors: a file whose name does not match its
// public class is renamed, and a file with any other error is left out, since the program may not use it.
func (p *launchResolver) compileJava(ctx context.Context, sources []*sourceFile) javaBuild {
	j := javaBuild{
		pathBySource: map[*sourceFile]string{}, errBySource: map[*sourceFile]error{},
		isRenamedBySource: map[*sourceFile]bool{},
	}
	compiler, compilerErr := p.config.Sandbox.findToolchain(ctx, "javac")
	j.runtime, j.err = p.config.Sandbox.findToolchain(ctx, "java")
	if j.err = cmp.Or(compilerErr, j.err); j.err != nil {
		return j
	}
	if p.isInteractive { // These JVM options shorten the start-up, and reduce the threads that a Terminal polls.
		j.runtime.argv = append(slices.Clone(j.runtime.argv), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC",
			"-XX:CompileThresholdScaling=20")
	}
	if j.buildWorkspace, j.err = p.newBuild(1); j.err != nil {
		return j
	}
	defer j.removeSources()
	sources = slices.DeleteFunc(slices.Clone(sources), func(f *sourceFile) bool {
		return f.language != java || f.usesJUnit && f.path != p.namedFile || f.stem() == "module-info"
	})
	flags := p.listJavacFlags(&j, sources)
	for _, f := range sources {
		// The class of a compact source file is named after the file, so that name must be an identifier.
		if j.pathBySource[f] = f.path; !identifierPattern().MatchString(f.stem()) || path.Ext(f.path) != ".java" {
			j.renameSource(f, fmt.Sprintf("Main%d.java", len(j.pathBySource)))
		}
	}

	const maxAttempts = 6
	var firstErr error
	for attempt := 1; j.err == nil; attempt++ {
		args := slices.Clone(flags)
		for _, f := range sources {
			args = append(args, toExplicitPath(j.pathBySource[f]))
		}
		output, err := j.runCompiler(ctx, compiler.newLaunch(".", args...))
		if err == nil {
			j.err = j.collectMainClasses()
			break
		}
		if !isRetryable(err) && attempt < maxAttempts && j.renameSourcesToClassNames(output) {
			continue
		}
		var sourceErr error
		sources = slices.DeleteFunc(sources, func(f *sourceFile) bool {
			if fileErr := j.findSourceError(f, output); fileErr != nil {
				// A compiler error in f after the first attempt means that f needs a file that was left out, so the
				// first error is the cause.
				j.errBySource[f], sourceErr = cmp.Or(firstErr, fileErr), cmp.Or(sourceErr, fileErr)
			}
			return j.errBySource[f] != nil
		})
		firstErr = cmp.Or(firstErr, sourceErr, err)
		if isRetryable(err) {
			j.err = err
		} else if sourceErr == nil || attempt == maxAttempts ||
			!slices.ContainsFunc(sources, func(f *sourceFile) bool { return f.hasMain }) {
			j.err = firstErr
		}
	}
	return j
}

// listJavacFlags returns the options for compiling sources with javac. It also sets j.libraryPaths.
func (p *launchResolver) listJavacFlags(j *javaBuild, sources []*sourceFile) []string {
	encoding := "UTF-8"
	for _, f := range sources {
		if !utf8.Valid(readSource(p.resolvePath(f.path))) {
			encoding = "ISO-8859-1" // Older Windows editors save sources in this encoding.
		}
		for directory := f.path; directory != "."; {
			if directory = path.Dir(directory); !slices.Contains(j.libraryPaths, directory) {
				j.libraryPaths = append(j.libraryPaths, directory)
			}
		}
	}
	for _, entry := range p.files.entries {
		isLibrary := path.Ext(entry.path) == ".jar" || entry.info.IsDir() && path.Base(entry.path) == "resources"
		if isLibrary && (p.scope == scopeDirectory || strings.Count(entry.path, "/") < 2) {
			j.libraryPaths = append(j.libraryPaths, entry.path)
		}
	}
	flags := []string{
		"-J-Duser.language=en",                            // javacErrorPattern matches only English messages.
		"-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", // These JVM options make javac start faster.
		"-nowarn", "-proc:none", "-Xprefer:source", "-encoding", encoding, "-d", j.outputDirectory,
		"-cp", j.formatClassPath("."),
	}
	if p.isInteractive { // By default, string concatenation generates its bytecode at run time, in every run.
		flags = append(flags, "-XDstringConcat=inline")
	}
	// For a directory, all sources are listed explicitly. Otherwise javac finds those it needs on the class path.
	if p.scope == scopeDirectory {
		flags = append(flags, "-sourcepath", j.outputDirectory)
	}
	return flags
}

func (j javaBuild) formatClassPath(directory string) string {
	paths := []string{j.outputDirectory}
	for _, libraryPath := range j.libraryPaths {
		paths = append(paths, toRelativePath(directory, libraryPath))
	}
	return strings.Join(paths, string(os.PathListSeparator))
}

// renameSource moves the build's copy of a source into a new directory, where the name cannot collide.
func (j *javaBuild) renameSource(f *sourceFile, name string) {
	directory, err := os.MkdirTemp(j.root, ".renamed")
	if err == nil {
		err = os.Rename(filepath.Join(j.root, j.pathBySource[f]), filepath.Join(directory, name))
	}
	if j.pathBySource[f] = path.Join(filepath.Base(directory), name); err != nil {
		j.err = retryableErrorf("%s could not be renamed: %v", f.path, err)
	}
}

// renameSourcesToClassNames renames the sources whose names javac rejected, and reports whether there were any.
// A file with two public classes is renamed only once.
func (j *javaBuild) renameSourcesToClassNames(output string) (hasRenamed bool) {
	for f, sourcePath := range j.pathBySource {
		for _, match := range javacErrorPattern().FindAllStringSubmatch(output, -1) {
			name := requiredFileNamePattern().FindStringSubmatch(match[2])
			if name != nil && path.Clean(filepath.ToSlash(match[1])) == sourcePath && !j.isRenamedBySource[f] {
				j.renameSource(f, name[1])
				j.isRenamedBySource[f], hasRenamed = true, true
			}
		}
	}
	return hasRenamed
}

// findSourceError returns the first error that output reports in f, under f's original name, or nil.
func (j *javaBuild) findSourceError(f *sourceFile, output string) error {
	for _, match := range javacErrorPattern().FindAllStringSubmatch(output, -1) {
		if path.Clean(filepath.ToSlash(match[1])) != j.pathBySource[f] {
			continue
		}
		_, remainingOutput, _ := strings.Cut(output, match[0])
		output = strings.ReplaceAll(match[0]+remainingOutput, match[1], f.path)
		if strings.HasPrefix(match[2], "class, interface") &&
			compactMainPattern().Match(readSource(j.submission.resolvePath(f.path))) {
			return environmentErrorf("%s has a main method outside any class, which needs JDK 25 or later", f.path)
		}
		return j.describeCompilerError(output)
	}
	return nil
}

// collectMainClasses reads the class files that javac wrote.
func (j *javaBuild) collectMainClasses() error {
	err := filepath.WalkDir(j.outputDirectory, func(classPath string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(classPath) != ".class" {
			return err
		}
		data, err := os.ReadFile(classPath)
		if err != nil {
			return err
		}
		class, err := parseClassFile(data)
		if class.hasMain {
			j.mainClasses = append(j.mainClasses, class)
		}
		return err
	})
	if err != nil {
		return retryableErrorf("the output of javac can't be read: %v", err)
	}
	return nil
}

var packagePattern = format.LazyRegexp(`(?m)^\s*package\s+([\pL\d_.]+)\s*;`)

// listLaunches returns a launch for each main class that was compiled from file, from each of directories.
func (j javaBuild) listLaunches(file *sourceFile, directories []string) (launches []launchCommand, err error) {
	if err := cmp.Or(j.errBySource[file], j.err); err != nil {
		return nil, err
	}
	sourceName, packageName := path.Base(j.pathBySource[file]), ""
	code := commentOrLiteralPattern().ReplaceAll(readSource(j.submission.resolvePath(file.path)), nil)
	if match := packagePattern().FindSubmatch(code); match != nil {
		packageName = string(match[1]) + "."
	}
	var classNames []string
	for _, class := range j.mainClasses {
		simpleName, isInPackage := strings.CutPrefix(class.name, packageName)
		switch {
		case class.sourceName != sourceName || !isInPackage || strings.Contains(simpleName, "."):
		case simpleName+".java" == sourceName: // The class that the file is named after is tried first.
			classNames = slices.Insert(classNames, 0, class.name)
		default:
			classNames = append(classNames, class.name)
		}
	}
	if classNames == nil {
		return nil, Faultf(FaultStartup, "could not be started: %s has no main method", file.path)
	}
	// Java packages make a source tree deep, so only the likeliest working directory and the root are tried.
	directories = slices.DeleteFunc(slices.Clone(directories), func(directory string) bool {
		return directory != directories[0] && directory != "."
	})
	for _, className := range classNames {
		for _, directory := range directories {
			launch := j.runtime.newLaunch(directory, "-cp", j.formatClassPath(directory), className)
			launch.readPaths = append(launch.readPaths, j.outputDirectory)
			launches = append(launches, launch)
		}
	}
	return launches, nil
}
