package runner

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestSubmissionHoldsOnlyItsOwnFiles(t *testing.T) {
	t.Chdir(createTree(t, fileTree{
		"flat/ana.py": "", "flat/random.py": "", "flat/unnamed.py": "", "reference.py": "",
		"nested/ana/src/bot.py": "", "nested/ana/data": "", "nested/ben/src/bot.py": "",
		"named/ana/ai.py": "", "named/ana/data": "", "named/ben/bot.py": "",
	}))
	// Each case gives the submissions of a class, and the files expected in the workspace of the first one.
	for names, expected := range map[string]string{
		"flat/ana.py flat/random.py":                  "ana.py",
		"flat/ana.py":                                 "ana.py",
		"flat/ana.py reference.py perfect":            "ana.py",
		"flat/ana.py named/ben/bot.py":                "ana.py",
		"named/ana/ai.py named/ben/bot.py":            "ai.py data",
		"nested/ana/src/bot.py nested/ben/src/bot.py": "data src/bot.py",
		"nested/ana nested/ben":                       "data src/bot.py",
	} {
		for _, template := range [][]string{nil, {os.Args[0], "{}"}} {
			spec := NewSubmissionSpecs(strings.Fields(names), template)[0]
			if got := listWorkspaceFiles(t, spec.program.submission); got != expected {
				t.Errorf("%s with template %q: got %q, expected %q", names, template, got, expected)
			}
		}
	}
}

func TestIsolatePlayersKeepsSharedFiles(t *testing.T) {
	t.Chdir(createTree(t, fileTree{"ana.py": "", "ben.py": "", "cleo/bot.py": "", "book.txt": ""}))
	specs := []PlayerSpec{newPathSpec("ana.py"), newPathSpec("ben.py"), newPathSpec("cleo"), newPathSpec("ana.py"), {}}
	IsolatePlayers(specs)
	if got, expected := listWorkspaceFiles(t, specs[0].program.submission), "ana.py book.txt"; got != expected {
		t.Errorf("got %q, expected %q", got, expected)
	}
	specs = []PlayerSpec{newPathSpec("cleo"), newPathSpec("cleo/bot.py")}
	IsolatePlayers(specs)
	if got := listWorkspaceFiles(t, specs[0].program.submission); got != "bot.py" {
		t.Errorf("got %q, expected a directory to keep its own bot.py", got)
	}
}

func TestClassmatesModulesAreNotImported(t *testing.T) {
	skipUnlessInstalled(t, python.findInterpreter())
	t.Chdir(createTree(t, fileTree{
		"ana.py": "import colorsys\n" + pythonBot, "colorsys.py": otherPythonBot, "ben.py": "import ana",
	}))
	specs := NewSubmissionSpecs([]string{"ana.py", "ben.py", "colorsys.py"}, nil)
	config := newTestConfig(t, sharedSandbox())
	if cell, err := queryNewBot(t, specs[0], config); cell != 3 {
		t.Errorf("got %v and %v, expected cell 3", cell, err)
	}
	_, err := queryNewBot(t, specs[1], config)
	expectEnvironmentError(t, err, "No module named 'ana'", false)
}

func TestSymlinkToClassmateIsRejected(t *testing.T) {
	externalDirectory := createTree(t, fileTree{"bot.c": "int main() {}"})
	t.Chdir(createTree(t, fileTree{"ana.c": "", "cleo/bot.c": "int main() {}"}))
	createSymlink(t, "ana.c", "ben.c")
	createSymlink(t, "cleo", "dev")
	createSymlink(t, externalDirectory, "eve")
	specs := NewSubmissionSpecs([]string{"ben.c", "dev", "eve"}, nil)
	expectEnvironmentError(t, specs[0].Validate(), `symbolic link to "ana.c"`, false)
	expectEnvironmentError(t, specs[1].Validate(), `symbolic link to "cleo"`, false)
	files := NewSubmissionSpecs([]string{"dev/bot.c", "cleo/bot.c", "eve/bot.c"}, nil)
	expectEnvironmentError(t, files[0].Validate(), `symbolic link to "cleo"`, false)
	if err := cmp.Or(specs[2].Validate(), files[1].Validate(), files[2].Validate()); err != nil {
		t.Errorf("got %v for the original or a link to a directory outside the class, expected nil", err)
	}
}

func TestDigestIdentifiesEqualSubmissions(t *testing.T) {
	t.Chdir(createTree(t, fileTree{
		"a.py": "1", "b.py": "1", "c.py": "2", "d.js": "1",
		"e/bot.py": "1", "f/bot.py": "1", "g/bot.py": "1", "g/data": "", "h/main.py": "1",
	}))
	names := []string{"a.py", "b.py", "c.py", "d.js", "e", "f", "g", "h"}
	for expected, template := range map[string][]string{
		"a.py a.py c.py d.js a.py a.py g a.py": nil,
		"a.py a.py c.py d.js e e g h":          {os.Args[0], "{}"}, // A command may depend on the names in a directory.
	} {
		firstNameByDigest := map[string]string{}
		var firstNames []string
		for _, spec := range NewSubmissionSpecs(names, template) {
			digest, err := spec.Digest()
			if err != nil {
				t.Fatal(err)
			}
			if firstNameByDigest[digest] == "" {
				firstNameByDigest[digest] = spec.Name
			}
			firstNames = append(firstNames, firstNameByDigest[digest])
		}
		if got := strings.Join(firstNames, " "); got != expected {
			t.Errorf("with template %q: got %q, expected %q", template, got, expected)
		}
	}
}

func TestHasSourceCode(t *testing.T) {
	directory := createTree(t, fileTree{"a/src/bot.py": "", "b/node_modules/x.js": "", "b/notes.txt": ""})
	for name, expected := range map[string]bool{"a": true, "a/src/bot.py": true, "b": false, "b/notes.txt": false} {
		if got := HasSourceCode(filepath.Join(directory, name)); got != expected {
			t.Errorf("%s: got %v, expected %v", name, got, expected)
		}
	}
}
