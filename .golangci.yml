version: "2"
run:
  build-tags: [integration]
linters:
  default: standard
  enable: [bodyclose, errorlint, misspell, nilerr, revive, unconvert, unparam, usestdlibvars]
  settings:
    revive:
      rules:
        - name: context-as-argument
        - name: exported
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: var-naming
    staticcheck:
      dot-import-whitelist: [github.com/onsi/gomega, github.com/onsi/ginkgo/v2]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
