# Run tools/release, which sets RELEASE_VERSION from internal/version.
version: 2
project_name: tictactoe

snapshot:
  version_template: "{{ .Env.RELEASE_VERSION }}"

before:
  hooks:
    - go run ./tools/gendocs build

builds:
  - &program
    id: tictactoe
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: [-s -w]
  - <<: *program
    id: pbrain-tictactoe
    main: ./cmd/pbrain-tictactoe
    binary: pbrain-tictactoe

archives:
  - format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - README.md
      - CHANGELOG.md
      - LICENSE
      - docs/*
      - examples/**/*
      - {src: build/man/*, dst: man, strip_parent: true}
      - {src: build/completions/*, dst: completions, strip_parent: true}

nfpms:
  - formats: [deb]
    maintainer: The tictactoe authors
    description: Tic-tac-toe for the console, with a coach, a solver and a referee for bots
    license: MIT
    section: games
    contents:
      - {src: build/man/*.1, dst: /usr/share/man/man1/}
      - {src: build/completions/tictactoe.bash, dst: /usr/share/bash-completion/completions/tictactoe}
      - {src: build/completions/tictactoe.zsh, dst: /usr/share/zsh/vendor-completions/_tictactoe}
      - {src: build/completions/tictactoe.fish, dst: /usr/share/fish/vendor_completions.d/tictactoe.fish}
      - {src: docs, dst: /usr/share/doc/tictactoe/docs, type: tree}
      - {src: examples, dst: /usr/share/doc/tictactoe/examples, type: tree}
      - {src: LICENSE, dst: /usr/share/doc/tictactoe/copyright}
