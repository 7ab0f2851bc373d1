package format_test

import "testing"

const (
	psqHeader  = "Piskvorky 20x18, 9:9, 0\n"
	psqTrailer = "alpha.exe\nbeta 2.zip\n-1\n"
)

func TestPSQMoves(t *testing.T) {
	checkValidGames(t, []gameTest{
		{"header only", "Piskvorky 20x18", "20x18"},
		{"column then row", psqHeader + "3,17,250\n20,1,0\n", "20x18 3,17 20,1"},
		{"no times", psqHeader + "3,17\n20,1", "20x18 3,17 20,1"},
		{"negative time", psqHeader + "3,17,-1\n", "20x18 3,17"},
		{"player two begins", "Piskvorky 20x18, 9:9, 1\n3,17,250", "20x18 3,17 white-first"},
		{"trailer", psqHeader + "3,17,250\n" + psqTrailer, "20x18 3,17"},
		{"case, padding and CR", "PISKVORKY  20 X 18, 9:9, 0\r\r 3, 17, 250 \r", "20x18 3,17"},
	})
}

func TestPSQResult(t *testing.T) {
	const timedMoves, presetMoves = psqHeader + "3,4,70\n5,6,0\n", psqHeader + "3,4,0\n5,6,70\n"
	checkValidGames(t, []gameTest{
		{"draw", timedMoves + psqTrailer + "0,Freestyle2", "20x18 3,4 5,6 freestyle draw"},
		{"first player wins", timedMoves + psqTrailer + "1,Standard1", "20x18 3,4 5,6 exact black-wins"},
		{"second player wins", timedMoves + psqTrailer + "2,Fastgame", "20x18 3,4 5,6 freestyle white-wins"},
		{"unknown code", timedMoves + psqTrailer + "3,Standard", "20x18 3,4 5,6 exact"},
		{"unfinished", timedMoves + psqTrailer + "-1,Standard", "20x18 3,4 5,6 exact"},
		{"no trailer", timedMoves + "1,Standard", "20x18 3,4 5,6 exact black-wins"},
		{"no moves", psqHeader + psqTrailer + "1,Standard", "20x18 exact black-wins"},
		{"win after a preset opening", presetMoves + psqTrailer + "1,League", "20x18 3,4 5,6 either-wins"},
		{"draw after a preset opening", presetMoves + psqTrailer + "0,League", "20x18 3,4 5,6 draw"},
		{"forfeit by occupied cell", timedMoves + "3,4,9\n" + psqTrailer + "2,League", "20x18 3,4 5,6 white-wins"},
		{"same row or column", timedMoves + "3,6,9\n" + psqTrailer + "1,League", "20x18 3,4 5,6 3,6 black-wins"},
		{"occupied cell in a draw", timedMoves + "3,4,9\n" + psqTrailer + "0,League", "20x18 3,4 5,6 3,4 draw"},
	})
}

func TestPSQErrors(t *testing.T) {
	checkInvalidGames(t, []gameTest{
		{"wrong separator", psqHeader + "3,4,70\n5;6;70\n", `move 2, "5;6;70", is malformed`},
		{"truncated move", psqHeader + "3,4,70\n5,", `move 2, "5,", is malformed`},
		{"letter in the last move", psqHeader + "3,4,70\n5,g,70\n", `move 2, "5,g,70", is malformed`},
		{"text between moves", psqHeader + "3,4,70\noops\nagain\n5,6,70\n", `move 2, "oops", is malformed`},
		{"result between moves", psqHeader + "3,4,70\n1,league\n5,6,70\n", `move 2, "1,league", is malformed`},
		{"renju league", psqHeader + "3,4,70\n" + psqTrailer + "1,Renju", "renju"},
	})
}
