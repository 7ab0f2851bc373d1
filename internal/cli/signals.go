package cli

import (
	"context"
	"io"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"
)

// withSignalCancel returns a context that is cancelled by SIGINT, SIGTERM, SIGHUP or SIGQUIT, so that a command can
// print partial results and clean up. If the command is still running when waitForOutputDrain returns, the process
// calls cleanupFuncs and exits.
func withSignalCancel(ctx context.Context, cleanupFuncs ...func()) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		if !signal.Ignored(s) { // A signal that the parent process ignores, as nohup does, stays ignored.
			signal.Notify(signals, s)
		}
	}
	go func() {
		select {
		case <-ctx.Done():
		case <-signals:
			cancel()
			waitForOutputDrain()
			for _, cleanup := range cleanupFuncs {
				cleanup()
			}
			os.Exit(exitFailure)
		}
	}()
	return ctx, func() {
		signal.Stop(signals)
		cancel()
	}
}

// waitForOutputDrain gives an interrupted command 20 seconds to print its results, which suffices on a loaded machine.
// It returns after half a second if stdout is blocked on a full pipe, because that could last indefinitely.
func waitForOutputDrain() {
	const sleepDuration, sleepsPerWriteCheck, maxWriteCheckCount = 50 * time.Millisecond, 10, 40
	for range maxWriteCheckCount {
		var isWritable atomic.Bool
		go func() {
			_, _ = os.Stdout.Write(nil) // An empty write blocks while another write to stdout is blocked.
			isWritable.Store(true)
		}()
		// Sleep in short steps, because one long sleep could elapse while the process is not scheduled at all.
		for range sleepsPerWriteCheck {
			time.Sleep(sleepDuration)
		}
		if !isWritable.Load() {
			return
		}
	}
}

// newCancelableReader returns a reader of in whose Read returns the error of ctx as soon as ctx is done.
func newCancelableReader(ctx context.Context, in io.Reader) io.Reader {
	reader, writer := io.Pipe()
	context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })
	go func() {
		_, err := io.Copy(writer, in)
		writer.CloseWithError(err)
	}()
	return reader
}
