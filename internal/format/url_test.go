package format_test

import (
	"encoding/base64"
	"testing"
)

func TestURLMoves(t *testing.T) {
	encodedRecord := base64.URLEncoding.EncodeToString([]byte("[Event \"???\"]\n[GameType \"61,19\"]\n1. c4 0-1"))
	checkValidGames(t, []gameTest{
		{"Gomocalc", "https://www.gomocalc.com/#/c4D12\r\n", "15x15 3,4 4,12"},
		{"Gomocalc without moves", "https://gomocalc.com/#/", "15x15"},
		{"PlayOK", "https://www.playok.com/p/?g=gm+c4d12#1", "15x15 3,4 4,12 exact"},
		{"PlayOK with percent-encoding", "www.playok.com/p/?g=gm%2Bc4&x=1", "15x15 3,4 exact"},
		{"PlayOK with a record", "http://playok.com/p/?g=gm." + encodedRecord, "19x19 3,4 exact white-wins"},
	})
	checkInvalidGames(t, []gameTest{
		{"malformed move", "https://www.gomocalc.com/#/c4_d5", `move 2, "_d5", is malformed`},
		{"ID only", "https://www.playok.com/p/?g=gm1234#5", "only the ID"},
		{"malformed base64", "https://www.playok.com/p/?g=gm.!!", "malformed"},
		{"another site", "https://example.com/#/c4", "not the URL of a game"},
	})
}
