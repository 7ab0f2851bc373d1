package cli

import (
	"testing"

	"github.com/spf13/cobra"
)

func TestIntFlagAcceptsOnlyItsRange(t *testing.T) {
	flag := addIntFlag(new(cobra.Command), "count", "", "", 2, 4)
	for input, isValid := range map[string]bool{"1": false, "2": true, "4": true, "5": false, "3.0": false} {
		if err := flag.Set(input); (err == nil) != isValid {
			t.Errorf("%q: got the error %v, expected validity %v", input, err, isValid)
		}
	}
}
