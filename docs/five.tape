# Makes docs/five.png. From the project's root, with tictactoe installed: vhs docs/five.tape
Output build/five.gif
Set Theme "Catppuccin Mocha"
Set FontFamily "DejaVu Sans Mono"
Set FontSize 14
Set LetterSpacing 0
Set Padding 12
Set Width 760
Set Height 440

Set TypingSpeed 1ms
Type "tictactoe tui --opponent human --size 15 --style grid --moves e4g7g6h6f8h8f7h5h7f5g5i6j7i5i7h4h3g3f2j4k3i4k7l7k4k5i3e5j3l3f6f4g4d6h2c7"
Enter
Sleep 1s
Type "e"
Wait+Screen@60s /Move [0-9]+ of [0-9]+:/
Sleep 1s
Screenshot docs/five.png
Sleep 500ms
