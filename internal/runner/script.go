package runner

import (
	"context"
	"os"
	"path"
	"slices"
	"strings"

	"example.com/tictactoe/internal/format"
)

var stringLiteralPattern = format.LazyRegexp(`["']([^"'\s]{2,200})["']`)

// listWorkingDirectories returns the file's own directory and its ancestors up to the root. Those from which more of
// the file's string literals name an existing path come first, since a program may open a file long after its trial.
func (p *launchResolver) listWorkingDirectories(file *sourceFile) []string {
	directories := []string{path.Dir(file.path)}
	for lastDirectory := directories[0]; lastDirectory != "."; directories = append(directories, lastDirectory) {
		lastDirectory = path.Dir(lastDirectory)
	}
	if len(directories) == 1 {
		return directories
	}
	isListed := map[string]bool{}
	for _, entry := range p.files.entries {
		isListed[entry.path] = true
	}
	matchCounts := map[string]int{}
	for _, literal := range stringLiteralPattern().FindAllSubmatch(readSource(p.resolvePath(file.path)), -1) {
		for _, directory := range directories {
			if isListed[path.Join(directory, string(literal[1]))] {
				matchCounts[directory]++
			}
		}
	}
	slices.SortStableFunc(directories, func(a, b string) int { return matchCounts[b] - matchCounts[a] })
	return directories
}

// listScriptLaunches returns the ways to run a file of Python or JavaScript from each of directories.
func (p *launchResolver) listScriptLaunches(
	ctx context.Context, file *sourceFile, directories []string,
) (launches []launchCommand, err error) {
	interpreterName := file.language.findInterpreter()
	if shebang := readUsableShebang(p.resolvePath(file.path)); len(shebang) == 2 && path.Base(shebang[0]) == "env" &&
		(pythonCommandPattern().MatchString(shebang[1]) || shebang[1] == "node") {
		interpreterName = shebang[1]
	} else if shebang != nil {
		for _, directory := range directories {
			launches = append(launches,
				launchCommand{argv: []string{toRelativePath(directory, file.path)}, directory: directory})
		}
		return launches, nil
	}
	interpreter, err := p.config.Sandbox.findToolchain(ctx, interpreterName)
	if err != nil {
		return nil, err
	}
	for _, directory := range directories {
		launches = append(launches, interpreter.newLaunch(directory, toRelativePath(directory, file.path)))
	}
	if file.language == python && p.scope != scopeSingleFile {
		launches = append(launches, p.listModuleLaunches(interpreter, file, directories[0])...)
	}
	return launches, nil
}

// listModuleLaunches returns the ways to run file with "python -m" from directory, which make relative and absolute
// imports work: one for each ancestor that could hold the top-level package. The root itself may be that package.
func (p *launchResolver) listModuleLaunches(
	interpreter toolchain, file *sourceFile, directory string,
) (launches []launchCommand) {
	directoryWithRootName := path.Join(p.rootName(), directory)
	components := strings.Split(path.Join(p.rootName(), path.Dir(file.path), file.stem()), "/")
	for startIndex := len(components) - 2; startIndex >= 0; startIndex-- {
		module := components[startIndex:]
		if startIndex == 0 && !p.isRootImported(file) || strings.Contains(strings.Join(module, ""), ".") {
			break
		}
		importPath := toRelativePath(directoryWithRootName, path.Join(".", path.Join(components[:startIndex]...)))
		if inheritedPath := os.Getenv("PYTHONPATH"); inheritedPath != "" {
			importPath += string(os.PathListSeparator) + inheritedPath
		}
		launch := interpreter.newLaunch(directory, "-m", strings.Join(module, "."))
		launch.environment = append(launch.environment, "PYTHONPATH="+importPath)
		launches = append(launches, launch)
	}
	return launches
}

var relativeImportPattern = format.LazyRegexp(`(?m)^\s*from\s+\.`)

// isRootImported reports whether the submission's root seems to be a Python package. The check avoids a trial run
// for a submission without packages.
func (p *launchResolver) isRootImported(file *sourceFile) bool {
	return p.files.contains("__init__.py") || p.files.contains("__main__.py") || file.importedNames[p.rootName()] ||
		relativeImportPattern().Match(readSource(p.resolvePath(file.path)))
}
