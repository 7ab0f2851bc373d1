package console

import (
	"context"

	"example.com/tictactoe/internal/app"
)

// send sends command to the controller, and applies the update that results.
func (d *dialog) send(command app.Command) error {
	update, err := d.client.Send(command)
	d.applyUpdate(update)
	return err
}

// poll applies the latest update, and reports whether it has anything to show.
func (d *dialog) poll() (hasChanged bool) {
	update := d.client.Poll()
	// The time is printed with each prompt and never redrawn, so the clock alone is no change.
	hasChanged = len(update.Events) > 0 || update.Snapshot.WithoutClock() != d.snapshot.WithoutClock()
	d.applyUpdate(update)
	return hasChanged
}

func (d *dialog) applyUpdate(update app.Update) {
	d.snapshot = update.Snapshot
	for _, event := range update.Events {
		if result, isSaveResult := event.(app.SaveFinished); isSaveResult {
			d.saveResult = &result // The result is not printed yet, because the save command may ask a question first.
		} else {
			d.pendingMessages = append(d.pendingMessages, d.options().FormatEvent(d.snapshot, event)...)
		}
	}
}

// waitWhile flushes the output, and applies updates for as long as isPending returns true.
func (d *dialog) waitWhile(ctx context.Context, isPending func(app.Snapshot) bool) error {
	if err := d.flush(); err != nil {
		return err
	}
	for isPending(d.snapshot) {
		select {
		case <-d.client.Changed():
			d.poll()
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}
