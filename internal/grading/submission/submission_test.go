package submission

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A fileTree maps slash-separated paths to file contents.
type fileTree map[string]string

func mustSucceed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (tree fileTree) writeTo(t *testing.T, directory string) {
	t.Helper()
	for name, contents := range tree {
		path := filepath.Join(directory, name)
		mustSucceed(t, os.MkdirAll(filepath.Dir(path), 0o700))
		mustSucceed(t, os.WriteFile(path, []byte(contents), 0o600))
	}
}

// encodeZip returns the tree as a zip file, followed by empty entries with extraHeaders.
func (tree fileTree) encodeZip(t *testing.T, extraHeaders ...*zip.FileHeader) string {
	t.Helper()
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	for _, name := range slices.Sorted(maps.Keys(tree)) {
		entry, err := archive.Create(name)
		mustSucceed(t, err)
		fmt.Fprint(entry, tree[name])
	}
	for _, header := range extraHeaders {
		_, err := archive.CreateRaw(header)
		mustSucceed(t, err)
	}
	mustSucceed(t, archive.Close())
	return buffer.String()
}

// loadSummaries returns "name|student|ID|files" for each submission, with its error in place of the files.
func loadSummaries(t *testing.T, args ...string) (summaries []string) {
	t.Helper()
	loader := Loader{TempDirectory: t.TempDir(), OutputDirectory: "out"}
	for _, s := range loader.Load(t.Context(), ExpandGlobs(args)) {
		var files []string
		_ = fs.WalkDir(os.DirFS(s.Path), ".", func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && path != "." {
				files = append(files, path)
			}
			return nil
		})
		if s.Err != nil {
			files = []string{s.Err.Error()}
		}
		summaries = append(summaries,
			strings.Join([]string{filepath.ToSlash(s.Name), s.Student, s.StudentID, strings.Join(files, " ")}, "|"))
	}
	return summaries
}

func assertSummaries(t *testing.T, args []string, expected ...string) {
	t.Helper()
	if summaries := loadSummaries(t, args...); !slices.Equal(summaries, expected) {
		t.Errorf("%q: got\n%s\nexpected\n%s", args, strings.Join(summaries, "\n"), strings.Join(expected, "\n"))
	}
}

// assertExport loads tree as a zip file, as a directory, as a glob, and inside a wrapping directory.
func assertExport(t *testing.T, tree fileTree, expected ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	wrappedTree := fileTree{"__MACOSX/._export": ""}
	for name, contents := range tree {
		wrappedTree["export/"+name] = contents
	}
	wrappedTree.writeTo(t, "download")
	fileTree{"flat.zip": tree.encodeZip(t), "wrapped.ZIP": wrappedTree.encodeZip(t)}.writeTo(t, ".")
	for _, arg := range []string{"flat.zip", "wrapped.ZIP", "download", "download/export", "download/export/*"} {
		assertSummaries(t, []string{arg}, expected...)
	}
}

const noFileError = "the export has no uploaded file for this student"

func TestCanvasExport(t *testing.T) {
	assertExport(t, fileTree{
		"LATE_anon_Xy3z9_9001_bot.py":           "",
		"diazben_LATE_1002_9003_Bot-1.java":     "",
		"diazben_LATE_1002_9004_Board-2-1.java": "",
		"kimcleo_1003_9005_project-1.zip": fileTree{"src/bot.js": "",
			"lib/a.js": ""}.encodeZip(t),
		"kimcleo_1003_9006_hw_1_2_notes.txt":                             "",
		"leedev_1004_text.html":                                          "",
		"müllerzoë_1005_9007_bot.py":                                     `open("book-1.txt")`,
		"müllerzoë_1005_9008_book-1.txt":                                 "",
		"müllerzoë_1005_9009_level-1.txt":                                "",
		"müllerzoë_1005_9010_level-2.txt":                                "",
		"smithana_1006_9011_bot-0b0e8c1a-5d3f-4a57-9d1c-2f6a7b8c9d0e.py": "",
		"smithana_1007_9012_bot.py":                                      "",
		"smithana_1007_9013_backup.zip":                                  fileTree{"bot.py": ""}.encodeZip(t),
		"emailed.py":                                                     "",
	},
		"Xy3z9||Xy3z9|bot.py",
		"diazben|diazben|1002|Board.java Bot.java",
		"kimcleo|kimcleo|1003|hw_1_2_notes.txt project/lib/a.js project/src/bot.js",
		"leedev|leedev|1004|"+noFileError,
		"müllerzoë|müllerzoë|1005|book-1.txt bot.py level-1.txt level-2.txt",
		"smithana (1006)|smithana|1006|bot.py",
		"smithana (1007)|smithana|1007|backup.zip bot.py",
		"emailed.py|||emailed.py")
}

func TestMoodleExport(t *testing.T) {
	assertExport(t, fileTree{
		"Ana Smith_501_assignsubmission_file/bot.py":                "",
		"Ana Smith_501_assignsubmission_file/lib/a.py":              "",
		"Ana Smith_501_assignsubmission_onlinetext/onlinetext.html": "",
		"Ben Díaz_502_assignsubmission_file_/work.zip":              fileTree{"bot.c": ""}.encodeZip(t),
		"Cleo Kim_503_assignsubmission_file_bot.py":                 "",
		"Cleo Kim_503_assignsubmission_file_my_lib.py":              "",
		"Default group_assignsubmission_file/bot.py":                "",
		"Dev Lee_504_assignsubmission_onlinetext_/onlinetext.html":  "",
	},
		"Ana Smith|Ana Smith|501|bot.py lib/a.py",
		"Ben Díaz|Ben Díaz|502|work/bot.c",
		"Cleo Kim|Cleo Kim|503|bot.py my_lib.py",
		"Default group|Default group||bot.py",
		"Dev Lee|Dev Lee|504|"+noFileError)
}

const gradescopeTestMetadata = `---
submission_11:
  :submitters:
  - :name: Ana Smith
    :sid: '00123'
    :email: ana@example.edu
  :created_at: 2026-10-01 17:34:00.861687000 Z
  :history:
  - :submitters:
    - :name: Former Partner
submission_12:
  :submitters:
  - :name: "Ben D\xEDaz"
    :sid: 0456
  - :name: Cleo Kim
    :sid:
    :email: cleo@example.edu
submission_13:
  :submitters:
  - :name: Dev Lee
    :sid: A-7
`

func TestGradescopeExport(t *testing.T) {
	assertExport(t, fileTree{
		gradescopeMetadataName: gradescopeTestMetadata, "submission_11/bot.py": "", "submission_12/Bot.java": "",
	},
		"Ana Smith|Ana Smith|00123|bot.py",
		"Ben Díaz|Ben Díaz|0456|Bot.java",
		"Cleo Kim|Cleo Kim|cleo@example.edu|Bot.java",
		"Dev Lee|Dev Lee|A-7|"+noFileError)
	assertSummaries(t, []string{"download/export/submission_11"}, "Ana Smith|Ana Smith|00123|bot.py")

	fileTree{gradescopeMetadataName: "- not a mapping"}.writeTo(t, "download/export")
	if summaries := loadSummaries(t, "download"); len(summaries) != 1 || !strings.Contains(summaries[0], "can't read") {
		t.Errorf("got %q, expected one error about the metadata", summaries)
	}
}

func TestOrdinaryArgumentsAreNoExport(t *testing.T) {
	t.Chdir(t.TempDir())
	fileTree{
		"class/ana/bot.py": "", "class/ana/table_1_2_x.txt": "", "class/ana/README": "",
		"class/ben/work.zip":  fileTree{"inner.zip": fileTree{"bot.py": ""}.encodeZip(t)}.encodeZip(t),
		"class/cleo.zip":      fileTree{`src\bot.py`: "", "caf\x82.py": ""}.encodeZip(t),
		"loose/hw_1_2_dev.py": "", "loose/hw_1_2_eve.py": "", "out/ana.txt": "",
	}.writeTo(t, ".")
	assertSummaries(t, []string{"class/*", "loose/*", "hard", "out", "./out", "./class/ana/",
		"loose/../loose/hw_1_2_dev.py"},
		"ana|||README bot.py table_1_2_x.txt", "ben|||work/inner/bot.py", "class/cleo.zip|||café.py src/bot.py",
		"loose/hw_1_2_dev.py|||", "loose/hw_1_2_eve.py|||", "hard|||")
	if paths := listDirectory("class/ben"); len(paths) != 1 || !isZipFile(paths[0]) {
		t.Errorf("got %q, expected the original directory to be unchanged", paths)
	}
}

func TestOutputDirectoryWithSourceCodeIsKept(t *testing.T) {
	t.Chdir(t.TempDir())
	fileTree{"out/bot.py": ""}.writeTo(t, ".")
	assertSummaries(t, []string{"out", "./out"}, "out|||bot.py")
}

func TestInvalidArchiveIsRefusedWithoutAffectingOthers(t *testing.T) {
	nestedZip := fileTree{"bot.py": ""}.encodeZip(t)
	for range maxZipNesting + 1 {
		nestedZip = fileTree{"inner.zip": nestedZip}.encodeZip(t)
	}
	var manyHeaders []*zip.FileHeader
	for i := range maxSubmissionFiles + 1 {
		manyHeaders = append(manyHeaders, &zip.FileHeader{Name: fmt.Sprint(i)})
	}
	withHeader := func(header zip.FileHeader) string { return fileTree{"bot.py": ""}.encodeZip(t, &header) }
	for expected, archive := range map[string]string{
		`"../a.py" leaves`:      withHeader(zip.FileHeader{Name: "../a.py"}),
		`"a/../../b" leaves`:    withHeader(zip.FileHeader{Name: `a\..\..\b`}),
		`"/a.py" leaves`:        withHeader(zip.FileHeader{Name: "/a.py"}),
		"64 directories deep":   withHeader(zip.FileHeader{Name: strings.Repeat("a/", maxPathDepth) + "b"}),
		"exceed 256 MB":         withHeader(zip.FileHeader{Name: "a", UncompressedSize64: 1<<64 - 1}),
		"encrypted":             withHeader(zip.FileHeader{Name: "a", Flags: 1}),
		"unsupported":           withHeader(zip.FileHeader{Name: "a", Method: 99}),
		"more than 20000 files": fileTree{}.encodeZip(t, manyHeaders...),
		"nested more than 3":    nestedZip,
		"not a valid zip":       "text",
	} {
		t.Chdir(t.TempDir())
		fileTree{
			"ana.zip":   archive,
			"class.zip": fileTree{"ana_1_11_a.zip": archive, "ben_2_12_bot.py": ""}.encodeZip(t),
		}.writeTo(t, ".")
		summaries := loadSummaries(t, "ana.zip", "class.zip")
		if len(summaries) != 3 || !strings.Contains(summaries[0], expected) ||
			!strings.Contains(summaries[1], expected) || summaries[2] != "ben|ben|2|bot.py" {
			t.Errorf("got %q, expected two errors with %q, and ben's file", summaries, expected)
		}
	}
}

func TestExportHasItsOwnSizeLimit(t *testing.T) {
	t.Chdir(t.TempDir())
	header := &zip.FileHeader{Name: "ana_1_11_video.mp4", UncompressedSize64: maxExportBytes + 1}
	fileTree{"class.zip": fileTree{}.encodeZip(t, header)}.writeTo(t, ".")
	assertSummaries(t, []string{"class.zip"}, "class.zip|||can't unpack class.zip: its files exceed 2048 MB")
}

func TestArchivesShareOneSizeLimit(t *testing.T) {
	t.Chdir(t.TempDir())
	fileTree{"ana.zip": fileTree{"bot.py": "12"}.encodeZip(t),
		"ben.zip": fileTree{"bot.py": "12"}.encodeZip(t)}.writeTo(t, ".")
	loader := Loader{TempDirectory: t.TempDir(), extractedBytes: maxExtractedBytes - 3}
	if s := loader.Load(t.Context(), []string{"ana.zip", "ben.zip"}); s[0].Err != nil || s[1].Err == nil {
		t.Errorf("got %+v, expected only the second archive to be refused", s)
	}
}

func TestSymlinksAreNotUnpacked(t *testing.T) {
	t.Chdir(t.TempDir())
	symlinkHeader := &zip.FileHeader{Name: "link.py"}
	symlinkHeader.SetMode(fs.ModeSymlink | 0o777)
	fileTree{"ana.zip": fileTree{"bot.py": ""}.encodeZip(t, symlinkHeader), "class/ben_2_12_bot.py": ""}.writeTo(t, ".")
	assertSummaries(t, []string{"ana.zip"}, "ana.zip|||bot.py")
	// Under Wine, os.Symlink reports success without creating a link.
	_ = os.Symlink("ben_2_12_bot.py", "class/cleo_3_13_bot.py")
	if _, err := os.Readlink("class/cleo_3_13_bot.py"); err != nil {
		t.Skip("symlinks are unavailable:", err)
	}
	assertSummaries(t, []string{"class"}, "ben|ben|2|bot.py", "cleo|cleo|3|")
}
