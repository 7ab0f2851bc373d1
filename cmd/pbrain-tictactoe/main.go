// Pbrain-tictactoe runs the level perfect as a Gomocup engine, for a tournament manager such as Piskvork.
package main

import (
	"context"
	"log"
	"os"

	"example.com/tictactoe/internal/gomocup"
)

func main() {
	if err := gomocup.Serve(context.Background(), os.Stdin, os.Stdout); err != nil {
		log.Fatal(err)
	}
}
