package runner

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/tictactoe/player"
)

// A PlayerSpec is a parsed player specification: a built-in level, or an external program.
// Its copies share the program's entry point and build.
type PlayerSpec struct {
	Name    string
	Level   player.Level
	Command []string // Command holds the arguments as the user gave them, or nil for a level. No shell interprets them.

	program *program // If program is nil, Command runs in a copy of the current directory.
}

// ParsePlayerSpec parses a level, the path of a file or a directory, or a command line.
func ParsePlayerSpec(name string) (PlayerSpec, error) {
	level, levelErr := player.ParseLevel(name)
	if pathExists(name) {
		// A path takes precedence over a level of the same name only if it is a program, whether or not its toolchain
		// is installed.
		if spec := NewProgramSpec(name, []string{name}); level == "" || spec.program.validationErr == nil {
			return spec, nil
		}
	}
	if levelErr == nil {
		return PlayerSpec{Name: name, Level: level}, nil
	}
	if _, err := strconv.ParseFloat(name, 64); err == nil {
		return PlayerSpec{Name: name}, levelErr
	}
	argv, err := SplitCommand(name)
	if err != nil {
		return PlayerSpec{Name: name}, err
	}
	return NewProgramSpec(name, argv), nil
}

// SplitCommand splits a command line into arguments, by the quoting rules of the operating system.
func SplitCommand(line string) ([]string, error) {
	argv, err := splitCommandLine(line)
	if err == nil && len(argv) == 0 {
		err = errors.New("a bot's command can't be empty")
	}
	return argv, err
}

// NewProgramSpec returns the spec for argv. If argv[0] is a source file or a directory, its toolchain runs it.
func NewProgramSpec(name string, argv []string) PlayerSpec {
	path := argv[0]
	isInPath := filepath.Base(path) == path && isExecutable(path) && detectLanguage(path) == noLanguage
	p := &program{args: argv[1:]}
	switch {
	case !pathExists(path) || isInPath && len(argv) > 1 || isInstalledTool(argv):
		p = newCommandProgram(argv)
	case isDirectory(path):
		p.submission = submission{root: toCanonicalPath(path), scope: scopeDirectory}
		p.inspectDirectory()
	default:
		p.submission = locateFile(path)
		if detectLanguage(path) == noLanguage && !isExecutable(toExplicitPath(path)) {
			p.validationErr = newUnsupportedFileError(path)
		}
	}
	return PlayerSpec{Name: name, Command: argv, program: p}
}

// isInstalledTool reports whether argv[0] is the path of an installed executable, such as venv/bin/python, rather than
// of a submission: its directory is in PATH, or is named like an installation's and the command has other arguments.
func isInstalledTool(argv []string) bool {
	directory := filepath.Dir(canonicalizeParentDirectory(argv[0]))
	isInPath := slices.ContainsFunc(filepath.SplitList(os.Getenv("PATH")), func(entry string) bool {
		return filepath.IsAbs(entry) && toCanonicalPath(entry) == directory
	})
	isInstallation := slices.Contains([]string{"bin", "Scripts"}, filepath.Base(directory))
	return detectLanguage(argv[0]) == noLanguage && isFile(argv[0]) && isExecutable(argv[0]) &&
		(isInPath || isInstallation && len(argv) > 1)
}

func newUnsupportedFileError(path string) error {
	return environmentErrorf("%s is neither a program nor a file of %s: give the command that runs it",
		filepath.Base(path), languageNames)
}

// newCommandProgram returns the program for a command line. Its submission is that of the last file in argv, or else
// the current directory.
func newCommandProgram(argv []string) *program {
	p := &program{command: argv, submission: submission{root: toCanonicalPath(".")}}
	for _, arg := range slices.Backward(argv[1:]) {
		if filepath.Ext(arg) != "" && isFile(arg) {
			p.submission = locateFile(arg)
			break
		}
	}
	switch {
	case isExecutable(argv[0]):
	case len(argv) > 1:
		p.validationErr = newMissingToolchainError(argv[0])
	default:
		p.validationErr = fmt.Errorf("%.60q is not a file, a program or a level. The levels are %s",
			argv[0], player.LevelChoices)
	}
	return p
}

// locateFile returns the submission of a named file. Its root is the file's directory, or the enclosing project if the
// file is in a Go module, a Python package or a src directory. The root is never widened to the home directory.
func locateFile(path string) submission {
	path = canonicalizeParentDirectory(path)
	homeDirectory, _ := os.UserHomeDir()
	canUseParentAsRoot := func(directory string) bool {
		parent := filepath.Dir(directory)
		return filepath.Dir(parent) != parent && !isWithin(toCanonicalPath(homeDirectory), parent)
	}
	root := filepath.Dir(path)
	for detectLanguage(path) == python && isFile(filepath.Join(root, "__init__.py")) && canUseParentAsRoot(root) {
		root = filepath.Dir(root)
	}
	if filepath.Base(root) == "src" && canUseParentAsRoot(root) {
		root = filepath.Dir(root)
	}
	for directory := root; detectLanguage(path) == golang; directory = filepath.Dir(directory) {
		if isFile(filepath.Join(directory, "go.mod")) {
			root = directory
			break
		} else if !canUseParentAsRoot(directory) {
			break
		}
	}
	return newFileSubmission(path, root, scopeSiblingFiles)
}

func newFileSubmission(path, root string, scope submissionScope) submission {
	relativePath, _ := filepath.Rel(root, path)
	return submission{root: root, scope: scope, namedFile: filepath.ToSlash(relativePath)}
}

// NewTemplateSpec returns the spec for a command in which {} is a placeholder for the file or directory name.
func NewTemplateSpec(template []string, name string) PlayerSpec {
	// With the placeholder in its first word, the template runs the file itself.
	if strings.Contains(template[0], "{}") {
		return NewProgramSpec(name, substitutePlaceholder(template, toExplicitPath(name)))
	}
	p := &program{command: template, placeholderValue: name, submission: submission{root: toCanonicalPath(".")}}
	switch {
	case isDirectory(name):
		p.submission, p.placeholderValue = submission{root: toCanonicalPath(name), scope: scopeDirectory}, "."
	case pathExists(name):
		p.submission, p.placeholderValue = locateFile(name), toExplicitPath(filepath.Base(name))
	case strings.HasPrefix(name, "-"):
		p.placeholderValue = toExplicitPath(name)
	}
	isShellScript := func(arg string) bool { return strings.Contains(arg, "{}") && strings.Contains(arg, " ") }
	if slices.ContainsFunc(template, isShellScript) && strings.ContainsAny(p.placeholderValue, ";&|<>$`()'\"\n%^") {
		p.validationErr = environmentErrorf("the name %.60q contains shell metacharacters: rename it", name)
	}
	return PlayerSpec{Name: name, Command: substitutePlaceholder(template, p.placeholderValue), program: p}
}

func substitutePlaceholder(template []string, value string) []string {
	argv := slices.Clone(template)
	for i := range argv {
		argv[i] = strings.ReplaceAll(argv[i], "{}", value)
	}
	return argv
}

// Validate returns the reason why the program cannot be started, as far as that is known without running anything.
func (s PlayerSpec) Validate() error {
	switch p := s.program; {
	case p == nil:
		return nil
	case p.validationErr == nil && p.command == nil && detectLanguage(p.namedFile).isInterpreted():
		if name := detectLanguage(p.namedFile).findInterpreter(); !isExecutable(name) {
			return newMissingToolchainError(name)
		}
	}
	return s.program.validationErr
}

// IsEngine reports whether the program has the pbrain- prefix of a Gomocup engine.
// Any argument may have it, as in "wine pbrain-pela.exe".
func (s PlayerSpec) IsEngine() bool {
	return slices.ContainsFunc(s.Command, hasEnginePrefix) || s.program != nil && s.program.containsEngine
}

func hasEnginePrefix(path string) bool {
	return strings.HasPrefix(strings.ToLower(filepath.Base(path)), "pbrain-")
}

// Entry returns the file that is run, relative to the submission and with slashes. For a directory it is known after
// the first start. It is "" for a level, for a command that names no file, and if no entry point could be chosen.
func (s PlayerSpec) Entry() string {
	if s.program == nil {
		return ""
	}
	return s.program.entry()
}
