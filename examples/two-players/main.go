// Two-players solves the two-player assignment: X and O take turns at one keyboard until a win or a tie.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strconv"
	"strings"
)

// A Board is a 3x3 array of characters, indexed by row and then by column. Each is 'X', 'O' or a space.
type Board [3][3]rune

var stdinScanner = bufio.NewScanner(os.Stdin)

func main() {
	var board Board
	initializeBoard(&board)
	printBoard(board)

	symbol := 'X'
	for range 9 {
		makeMove(&board, symbol)
		printBoard(board)
		if checkWin(board, symbol) {
			fmt.Printf("%c wins!\n", symbol)
			return
		}
		if symbol == 'X' {
			symbol = 'O'
		} else {
			symbol = 'X'
		}
	}
	fmt.Println("The game is a tie.")
}

// initializeBoard stores a space in all nine elements. It takes a pointer, because Go passes arrays by value.
func initializeBoard(board *Board) {
	for row := range 3 {
		for column := range 3 {
			board[row][column] = ' '
		}
	}
}

// printBoard prints each cell's symbol, or its number from 1 to 9 if the cell is empty.
func printBoard(board Board) {
	fmt.Println()
	for row := range 3 {
		var labels [3]string
		for column := range 3 {
			if board[row][column] == ' ' {
				labels[column] = strconv.Itoa(3*row + column + 1)
			} else {
				labels[column] = string(board[row][column])
			}
		}
		fmt.Printf(" %s | %s | %s\n", labels[0], labels[1], labels[2])
		if row < 2 {
			fmt.Println("-----------")
		}
	}
	fmt.Println()
}

// makeMove prompts until the player enters the number of an empty cell, and stores symbol there.
// It exits the program at the end of input, where another prompt could never be answered.
func makeMove(board *Board, symbol rune) {
	for {
		fmt.Printf("Where would you like to place your %c: ", symbol)
		if !stdinScanner.Scan() {
			fmt.Println("Goodbye!")
			os.Exit(0)
		}
		cell, err := strconv.Atoi(strings.TrimSpace(stdinScanner.Text()))
		if err != nil || cell < 1 || cell > 9 {
			fmt.Println("Please type a number from 1 to 9.")
			continue
		}
		row, column := (cell-1)/3, (cell-1)%3
		if board[row][column] != ' ' {
			fmt.Println("That space is already taken!")
			continue
		}
		board[row][column] = symbol
		return
	}
}

// checkWin reports whether symbol fills a row, a column or a diagonal.
func checkWin(board Board, symbol rune) bool {
	for i := range 3 {
		if board[i][0] == symbol && board[i][1] == symbol && board[i][2] == symbol {
			return true // symbol fills row i.
		}
		if board[0][i] == symbol && board[1][i] == symbol && board[2][i] == symbol {
			return true // symbol fills column i.
		}
	}
	if board[0][0] == symbol && board[1][1] == symbol && board[2][2] == symbol {
		return true
	}
	return board[0][2] == symbol && board[1][1] == symbol && board[2][0] == symbol
}
