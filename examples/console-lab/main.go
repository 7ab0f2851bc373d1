// Console-lab solves the console lab assignment with its add-ons: taken cells are refused, the marks alternate,
// you choose both marks, player two is a random computer player, and the game ends in a win or a tie.
package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Board holds the nine cells, row by row. Cell 1 is at index 0. An empty cell is "".
type Board [9]string

var stdinScanner = bufio.NewScanner(os.Stdin)

func main() {
	playerOneMark := chooseMark("player one (you)", "")
	playerTwoMark := chooseMark("player two (the computer)", playerOneMark)

	var board Board
	result := ""
	for moveCount := 0; result == ""; moveCount++ {
		if moveCount%2 == 0 {
			makeMove(&board, playerOneMark)
		} else {
			index := nextMove(board)
			board[index] = playerTwoMark
			fmt.Printf("The computer plays %d.\n", index+1)
		}
		result = describeResult(board, playerOneMark, playerTwoMark)
	}
	printBoard(board)
	fmt.Println(result)
}

// chooseMark prompts until the answer is one character that cannot be confused with a cell number or with takenMark.
func chooseMark(playerName, takenMark string) string {
	for {
		mark := readAnswer("Choose a mark for " + playerName + ": ")
		switch {
		case utf8.RuneCountInString(mark) != 1: // Count runes, because len would count bytes, and é has two.
			fmt.Println("A mark must be exactly one character.")
		case strings.ContainsAny(mark, "123456789"):
			fmt.Println("A mark cannot be a cell number.")
		case mark == takenMark:
			fmt.Println("The two marks must be different.")
		default:
			return mark
		}
	}
}

// printBoard prints the grid. An empty cell shows its number.
func printBoard(board Board) {
	// board is a copy of the caller's array, so the caller's empty cells stay empty.
	for index := range board {
		if board[index] == "" {
			board[index] = strconv.Itoa(index + 1)
		}
	}
	fmt.Println()
	for row := range 3 {
		if row > 0 {
			fmt.Println("-----+-----+-----")
		}
		fmt.Printf("  %s  |  %s  |  %s\n", board[3*row], board[3*row+1], board[3*row+2])
	}
	fmt.Println()
}

// makeMove prints the board and prompts until the answer is an empty cell, and places mark there.
func makeMove(board *Board, mark string) {
	for {
		printBoard(*board)
		cell, err := strconv.Atoi(readAnswer("What is your move? "))
		switch {
		case err != nil || cell < 1 || cell > 9:
			fmt.Println("Please type a number from 1 to 9, or exit.")
		case board[cell-1] != "":
			fmt.Println("That space is already taken!")
		default:
			board[cell-1] = mark
			return
		}
	}
}

// nextMove returns the index of a random empty cell. The board must not be full.
func nextMove(board Board) int {
	for {
		index := rand.IntN(len(board))
		if board[index] == "" {
			return index
		}
	}
}

// describeResult returns the message that ends the game, or "" if the game continues.
func describeResult(board Board, playerOneMark, playerTwoMark string) string {
	switch {
	case checkWin(board, playerOneMark):
		return "Player one wins!"
	case checkWin(board, playerTwoMark):
		return "Player two wins!"
	case !slices.Contains(board[:], ""): // A tie is tested last, because the move that fills the board can also win.
		return "The game is a tie."
	}
	return ""
}

// checkWin reports whether mark fills a row, a column or a diagonal.
func checkWin(board Board, mark string) bool {
	winningLines := [8][3]int{
		{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, // These winning lines are the rows.
		{0, 3, 6}, {1, 4, 7}, {2, 5, 8}, // These winning lines are the columns.
		{0, 4, 8}, {2, 4, 6}, // These winning lines are the diagonals.
	}
	for _, line := range winningLines {
		if board[line[0]] == mark && board[line[1]] == mark && board[line[2]] == mark {
			return true
		}
	}
	return false
}

// readAnswer prints prompt and returns the next input line. It exits the program on "exit", or at the end of input.
func readAnswer(prompt string) string {
	fmt.Print(prompt)
	hasLine := stdinScanner.Scan()
	answer := strings.TrimSpace(stdinScanner.Text())
	if !hasLine || strings.EqualFold(answer, "exit") {
		fmt.Println("Goodbye!")
		os.Exit(0)
	}
	return answer
}
