version: "2"

linters:
  default: standard
  enable: [errorlint, exhaustive, gocritic, lll, misspell, nilerr, revive, unconvert, unparam, usetesting, wastedassign]
  settings:
    exhaustive:
      default-signifies-exhaustive: true
    lll:
      line-length: 120
      tab-width: 4
    errcheck:
      # fmt.Fprint* writes either to a buffer whose Flush error is checked, or to stderr, where an error cannot be
      # reported. An error from closing a connection has no remedy.
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        - (*os.File).Close
        - (io.Closer).Close
        - (io.WriteCloser).Close
        - (net.Conn).Close
        - (net.Listener).Close
        - (golang.org/x/crypto/ssh.Conn).Close
        - (golang.org/x/crypto/ssh.Channel).Close
  exclusions:
    rules:
      - linters: [unparam] # it overlooks that these methods implement app.Command
        path: ^internal/app/
        text: \)\.execute - result 0

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [example.com/tictactoe]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
