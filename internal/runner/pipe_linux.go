package runner

import (
	"os"

	"golang.org/x/sys/unix"
)

// newOutputPipe returns a pipe that is not registered with Go's network poller. Linux wakes an epoll waiter for every
// write to a registered pipe, even while no goroutine is reading it.
func newOutputPipe() (*outputPipe, *os.File, error) {
	var descriptors [2]int
	if err := unix.Pipe2(descriptors[:], unix.O_CLOEXEC); err != nil {
		return nil, nil, os.NewSyscallError("pipe2", err)
	}
	// os.NewFile does not register a descriptor that is in blocking mode.
	reader := &blockingPipe{file: os.NewFile(uintptr(descriptors[0]), "stdout")}
	return &outputPipe{ReadCloser: reader}, os.NewFile(uintptr(descriptors[1]), "stdout"), nil
}

// A blockingPipe is a pipe in blocking mode whose Close still ends a pending Read, which matters if a stray process
// keeps the write end open.
type blockingPipe struct {
	file *os.File
}

func (p *blockingPipe) Read(buffer []byte) (int, error) {
	const pollTimeoutMilliseconds = 100
	connection, err := p.file.SyscallConn()
	for readyCount := 0; err == nil && readyCount <= 0; {
		err = connection.Control(func(descriptor uintptr) {
			requests := []unix.PollFd{{Fd: int32(descriptor), Events: unix.POLLIN}}
			readyCount, _ = unix.Poll(requests, pollTimeoutMilliseconds)
		})
	}
	if err != nil {
		return 0, err
	}
	return p.file.Read(buffer)
}

func (p *blockingPipe) Close() error {
	return p.file.Close()
}
