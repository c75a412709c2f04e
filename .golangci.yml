version: "2"

run:
  allow-parallel-runners: true

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/mergedex/mergedex]

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errname
    - errorlint
    - fatcontext
    - forcetypeassert
    - gocheckcompilerdirectives
    - gochecknoinits
    - gocognit
    - gocritic
    - gosec
    - intrange
    - makezero
    - nilnesserr
    - noctx
    - nolintlint
    - reassign
    - revive
    - sloglint
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign

  settings:
    errcheck:
      exclude-functions:
        # Messages for a person: there is nobody left to tell if they fail.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    gocognit:
      min-complexity: 30
    gosec:
      excludes:
        - G104 # errcheck's job.
        - G115 # Conversions of lengths and counts.
        # Running git and Postgres, and opening the paths and URLs that the operator names, is the job.
        - G204
        - G304
        - G702
        - G703
        - G704
      config:
        G301: "0755"
        G302: "0755"
        G306: "0644"
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      enable-default-rules: true
      rules:
        - name: file-length-limit
          arguments: [{ max: 400 }]
        - name: use-any

    # Data flows one way: see docs/architecture.md.
    depguard:
      rules:
        postgres:
          files:
            - "!**/internal/store/**"
            - "!**/internal/storetest/**"
            - "!**/internal/pgtest/**"
            - "!**/internal/bench/**" # It times Postgres's own text search.
            - "!$test"
          deny:
            - { pkg: github.com/jackc/pgx, desc: all SQL lives in internal/store }
        bleve:
          files: ["!**/internal/index/**"]
          deny:
            - { pkg: github.com/blevesearch, desc: only internal/index knows the engine }
        shared-types:
          files: ["**/internal/history/**", "**/internal/localpg/**", "!$test"]
          deny:
            - { pkg: github.com/mergedex/mergedex, desc: this package imports nothing of ours }
        pure:
          files:
            - "**/internal/lineage/**"
            - "**/internal/message/**"
            - "**/internal/ownership/**"
            - "**/internal/query/**"
            - "!$test"
          allow: [github.com/mergedex/mergedex/internal/history, github.com/mergedex/mergedex/internal/message]
          list-mode: lax
          deny:
            - { pkg: github.com/mergedex/mergedex, desc: a pure package needs only the shared types }
            - { pkg: os, desc: a pure package does no input or output }
            - { pkg: net/http, desc: a pure package does no input or output }
        writers:
          files:
            - "**/internal/derive/**"
            - "**/internal/dump/**"
            - "**/internal/git/**"
            - "**/internal/github/**"
            - "**/internal/ingest/**"
            - "**/internal/store/**"
            - "!$test"
          deny:
            - { pkg: github.com/mergedex/mergedex/internal/index, desc: writers and readers meet only in Postgres }
            - { pkg: github.com/mergedex/mergedex/internal/search, desc: writers and readers meet only in Postgres }
        readers:
          files:
            - "**/internal/api/**"
            - "**/internal/compare/**"
            - "**/internal/index/**"
            - "**/internal/search/**"
            - "**/internal/server/**"
            - "**/internal/site/**"
            - "**/internal/store/**"
            - "**/web/**"
            - "!$test"
          deny:
            - { pkg: github.com/mergedex/mergedex/internal/ingest, desc: writers and readers meet only in Postgres }
            - { pkg: github.com/mergedex/mergedex/internal/git$, desc: only an ingest reads git }
        index:
          files: ["**/internal/index/**", "!$test"]
          deny:
            - { pkg: github.com/mergedex/mergedex/internal/search, desc: search is built on the index }
        http:
          files: ["!**/cmd/**", "!**/internal/site/**", "!**/web/**", "!$test"]
          deny:
            - { pkg: github.com/mergedex/mergedex/internal/api$, desc: handlers are wired together in cmd }
            - { pkg: github.com/mergedex/mergedex/internal/server, desc: handlers are wired together in cmd }
            - { pkg: github.com/mergedex/mergedex/internal/site, desc: handlers are wired together in cmd }

  exclusions:
    generated: lax
    paths: [node_modules]
    rules:
      # A deferred Close is for what was only read; a writer checks its Close.
      - linters: [errcheck]
        source: '^\s*defer .*\.Close\((ctx)?\)'
      - linters: [gosec]
        path: _test\.go$
