// Classroom solves the computer-first assignment: the computer starts, with x, and moves at random. You are o.
package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
)

// A Board is three rows of three cells. Each holds 'x', 'o' or a space.
type Board [3][3]rune

var stdinScanner = bufio.NewScanner(os.Stdin)

func main() {
	fmt.Println("The computer is x and you are o. Cells are numbered 1 to 9, row by row from the top left.")
	var board Board
	clearBoard(&board)
	for keepPlaying := true; keepPlaying; keepPlaying = playAgain() {
		playGame(&board)
		clearBoard(&board)
	}
	fmt.Println("Goodbye!")
}

// playGame plays one game on an empty board. After each move it prints the board and checks for a win.
func playGame(board *Board) {
	for turn := range 9 {
		if turn%2 == 0 {
			var x, y int
			nextMove(*board, &x, &y)
			board[y][x] = 'x'
		} else {
			makeMove(board, 'o')
		}
		printBoard(*board)
		if winner := checkWin(*board); winner != ' ' {
			fmt.Printf("%c wins!\n", winner)
			return
		}
	}
	fmt.Println("The game is a tie.")
}

// clearBoard takes a pointer, because Go would otherwise pass a copy of the array.
func clearBoard(board *Board) {
	for y := range 3 {
		for x := range 3 {
			board[y][x] = ' '
		}
	}
}

// printBoard prints the marks, with - for an empty cell.
func printBoard(board Board) {
	fmt.Println()
	for y := range 3 {
		row := board[y] // row is a copy, so changing it leaves board unchanged.
		for x := range 3 {
			if row[x] == ' ' {
				row[x] = '-'
			}
		}
		fmt.Printf("%c %c %c\n", row[0], row[1], row[2])
	}
}

// nextMove picks a free cell at random. It returns the column and the row through the pointers x and y.
func nextMove(board Board, x, y *int) {
	for {
		*x, *y = rand.IntN(3), rand.IntN(3)
		if board[*y][*x] == ' ' {
			return
		}
	}
}

// makeMove prompts until the user enters a free cell, and places symbol there.
func makeMove(board *Board, symbol rune) {
	for {
		cell, err := strconv.Atoi(readAnswer("Where would you like to place your " + string(symbol) + ": "))
		x, y := (cell-1)%3, (cell-1)/3
		switch {
		case err != nil || cell < 1 || cell > 9:
			fmt.Println("Please type a number from 1 to 9.")
		case board[y][x] != ' ':
			fmt.Println("That space is already taken!")
		default:
			board[y][x] = symbol
			return
		}
	}
}

// checkWin returns the symbol that has three in a row, or a space.
func checkWin(b Board) rune {
	for _, symbol := range "xo" {
		allMatch := func(p, q, r rune) bool { return p == symbol && q == symbol && r == symbol }
		for i := range 3 {
			if allMatch(b[i][0], b[i][1], b[i][2]) || allMatch(b[0][i], b[1][i], b[2][i]) {
				return symbol
			}
		}
		if allMatch(b[0][0], b[1][1], b[2][2]) || allMatch(b[0][2], b[1][1], b[2][0]) {
			return symbol
		}
	}
	return ' '
}

// playAgain prompts until the answer is yes or no, and reports whether it was yes.
func playAgain() bool {
	for {
		switch readAnswer("Play again? (y/n) ") {
		case "y", "yes":
			return true
		case "n", "no":
			return false
		}
	}
}

// readAnswer prints prompt and returns the next input line. It exits the program at the end of input, or on "exit".
func readAnswer(prompt string) string {
	fmt.Print(prompt)
	hasLine := stdinScanner.Scan()
	answer := strings.ToLower(strings.TrimSpace(stdinScanner.Text()))
	if !hasLine || answer == "exit" {
		fmt.Println("\nGoodbye!")
		os.Exit(0)
	}
	return answer
}
