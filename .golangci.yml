version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - gocritic
    - intrange
    - misspell
    - nolintlint
    - revive
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
  exclusions:
    presets:
      - std-error-handling # Close of a file that was only read, and printing
issues:
  max-same-issues: 0
  max-issues-per-linter: 0
