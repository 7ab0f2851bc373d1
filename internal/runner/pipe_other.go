//go:build !linux

package runner

import "os"

func newOutputPipe() (*outputPipe, *os.File, error) {
	reader, writer, err := os.Pipe()
	return &outputPipe{ReadCloser: reader}, writer, err
}
