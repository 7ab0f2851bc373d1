package web

import (
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/storage"
)

// exportGame returns the current game in each format that can hold its main line.
func (v *View) exportGame() map[storage.FileFormat]string {
	s, contentsByFormat := v.snapshot.Session, map[storage.FileFormat]string{}
	for _, format := range storage.FileFormats() {
		tree := s.Tree()
		if !format.HoldsAnnotations() {
			tree = tree.WithoutAnnotations()
		}
		if contents, err := storage.Export(format, tree, &s); err == nil {
			contentsByFormat[format] = string(contents)
		}
	}
	return contentsByFormat
}

func (v *View) importGame(r request) error {
	s, err := storage.ParseSession(r.Contents, r.GameNumber, v.snapshot.Settings())
	if err != nil {
		return err
	}
	return v.send(app.ImportGame{Session: s})
}
