import java.util.Scanner;

/** A bot that takes the first empty cell. Put your strategy in chooseMove. */
public class Bot {
    /** cells holds X, O and ., row by row. Returns an index into it. */
    static int chooseMove(String cells, char side) {
        return cells.indexOf('.');
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        while (in.hasNextLine()) {
            String[] position = in.nextLine().split(" "); // rows, side, connect
            System.out.println(chooseMove(position[0].replace("/", ""), position[1].charAt(0)) + 1);
        }
    }
}
