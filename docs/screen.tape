# Makes docs/screen.png. From the project's root, with tictactoe installed: vhs docs/screen.tape
Output build/screen.gif
Set Theme "Catppuccin Mocha"
Set FontFamily "DejaVu Sans Mono"
Set FontSize 14
Set LetterSpacing 0
Set Padding 12
Set Width 700
Set Height 440

Type "tictactoe tui --opponent human"
Enter
Sleep 1s
Type@400ms "1593t"
Sleep 1s
Screenshot docs/screen.png
Sleep 500ms
