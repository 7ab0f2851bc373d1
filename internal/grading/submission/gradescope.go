package submission

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// Gradescope exports a directory submission_ID for each submission, beside the file gradescopeMetadataName, which lists
// the submitters.
const gradescopeMetadataName = "submission_metadata.yml"

// gradescopeMetadata is keyed by directory name. Its field names are Ruby symbols.
type gradescopeMetadata map[string]struct {
	Submitters []struct {
		Name  string `yaml:":name"`
		ID    string `yaml:":sid"`
		Email string `yaml:":email"`
	} `yaml:":submitters"`
}

// parseGradescopeExport returns nil unless paths are entries of a Gradescope export. Each member of a group is a
// student with the same files.
func parseGradescopeExport(paths []string) (*lmsExport, error) {
	directory := filepath.Dir(paths[0])
	metadataPath := filepath.Join(directory, gradescopeMetadataName)
	if !isRegularFile(metadataPath) || !slices.ContainsFunc(paths, isGradescopeEntry) {
		return nil, nil
	}
	metadata, err := readGradescopeMetadata(metadataPath)
	if err != nil {
		return nil, fmt.Errorf("can't read %s: %w", gradescopeMetadataName, err)
	}
	var parsedExport lmsExport
	isSelected := map[string]bool{}
	for _, path := range paths {
		name := filepath.Base(path)
		isSelected[name] = true
		if name != gradescopeMetadataName && len(metadata[name].Submitters) == 0 {
			parsedExport.otherPaths = append(parsedExport.otherPaths, path)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(metadata)) {
		var files []submittedFile
		if isSelected[name] {
			files = []submittedFile{newSubmittedFile(name, filepath.Join(directory, name))}
		} else if !isSelected[gradescopeMetadataName] { // Only a whole export lists students who have no directory.
			continue
		}
		for _, submitter := range metadata[name].Submitters {
			parsedExport.students = append(parsedExport.students,
				&student{name: submitter.Name, id: cmp.Or(submitter.ID, submitter.Email), files: files})
		}
	}
	if parsedExport.students == nil {
		return nil, nil
	}
	return &parsedExport, nil
}

func isGradescopeEntry(path string) bool {
	return strings.HasPrefix(filepath.Base(path), "submission_")
}

func readGradescopeMetadata(path string) (metadata gradescopeMetadata, err error) {
	const maxMetadataBytes = 64 << 20
	if info, err := os.Stat(path); err == nil && info.Size() > maxMetadataBytes {
		return nil, fmt.Errorf("its size exceeds %d MB", maxMetadataBytes>>20)
	}
	contents, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	err = yaml.Unmarshal(contents, &metadata)
	return metadata, err
}
