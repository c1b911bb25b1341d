version: "2"
run:
  build-tags: [integration]
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, forbidigo, lll, misspell, nilerr, revive, unconvert, unparam, usestdlibvars]
  settings:
    # Imports point one way. Each rule names what a group of packages may not lean on; tests are free.
    depguard:
      rules:
        libraries:
          files: ["**/*.go", "!**/cmd/**", "!$test"]
          deny:
            - {pkg: github.com/spf13, desc: flags belong to the command}
        reports:
          files: ["**/reports/*.go", "**/internal/reporting/*.go", "!$test"]
          deny:
            - {pkg: github.com/hookcert/hookcert/simulator, desc: reports lean only on the helpers in internal}
            - {pkg: github.com/hookcert/hookcert/suites, desc: reports lean only on the helpers in internal}
            - {pkg: github.com/hookcert/hookcert/internal/engine, desc: reports lean only on the helpers in internal}
        helpers:
          files:
            - "${base-path}/internal/credentials/*.go"
            - "${base-path}/internal/csvfile/*.go"
            - "${base-path}/internal/freeport/*.go"
            - "${base-path}/internal/interrupt/*.go"
            - "${base-path}/internal/journal/*.go"
            - "${base-path}/internal/journaltest/*.go"
            - "${base-path}/internal/loopback/*.go"
            - "${base-path}/internal/manualtest/*.go"
            - "${base-path}/internal/sending/*.go"
            - "${base-path}/internal/signing/*.go"
            - "${base-path}/internal/suggest/*.go"
            - "${base-path}/internal/textfile/*.go"
            - "${base-path}/internal/wording/*.go"
            - "${base-path}/internal/yamlfile/*.go"
            - "!$test"
          deny:
            - {pkg: github.com/hookcert/hookcert/reports, desc: the helpers lean only on each other}
            - {pkg: github.com/hookcert/hookcert/simulator, desc: the helpers lean only on each other}
            - {pkg: github.com/hookcert/hookcert/suites, desc: the helpers lean only on each other}
            - {pkg: github.com/hookcert/hookcert/internal/engine, desc: the helpers lean only on each other}
            - {pkg: github.com/hookcert/hookcert/internal/reporting, desc: the helpers lean only on each other}
        simulator:
          files: ["**/simulator/**", "**/vectors/**", "**/internal/agentapi/**", "**/internal/ledger/**", "**/internal/forgery/**",
                  "**/internal/naming/**", "!$test"]
          deny:
            - {pkg: github.com/hookcert/hookcert/suites, desc: the platform knows nothing of the checks}
            - {pkg: github.com/hookcert/hookcert/internal/engine, desc: the platform knows nothing of the checks}
        checks:
          files: ["${base-path}/suites/*.go", "!$test"]
          deny:
            - {pkg: github.com/hookcert/hookcert/internal/engine/story$, desc: a check uses the kit and steps}
        reference:
          files: ["**/suites/reference/**", "!$test"]
          list-mode: lax
          allow: [github.com/hookcert/hookcert/suites/reference, github.com/hookcert/hookcert/internal/suggest]
          deny:
            - {pkg: github.com/hookcert/hookcert, desc: a mistake that the partner shared with the simulator would cancel itself out}
        only-tests:
          files: ["**/suites/**", "${base-path}/internal/**", "!**/storytest/**", "!**/suites/reference/**", "!$test"]
          deny:
            - {pkg: github.com/hookcert/hookcert/suites/reference, desc: no check or cause may look at the partner that it is proven on}
            - {pkg: github.com/hookcert/hookcert/internal/engine/storytest, desc: it is for tests}
        judges:
          files: ["**/internal/engine/judge/**", "**/internal/engine/diagnosis/**", "!$test"]
          list-mode: lax
          allow: [github.com/hookcert/hookcert/internal/engine/judge, github.com/hookcert/hookcert/internal/engine/record]
          deny:
            - {pkg: net, desc: a record goes in and findings come out}
            - {pkg: os, desc: a record goes in and findings come out}
            - {pkg: context, desc: a record goes in and findings come out}
            - {pkg: math/rand, desc: a record goes in and findings come out}
            - {pkg: github.com/hookcert/hookcert/suites, desc: a record goes in and findings come out}
            - {pkg: github.com/hookcert/hookcert/internal/engine, desc: a record goes in and findings come out}
        ground:
          files: ["**/internal/engine/task/*.go", "**/internal/engine/process/*.go", "**/internal/engine/logwatch/*.go", "**/internal/engine/history/*.go",
                  "**/internal/engine/asked/*.go", "**/internal/engine/sheets/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/hookcert/hookcert/suites/probe
            - github.com/hookcert/hookcert/suites/target
            - github.com/hookcert/hookcert/internal/engine/judge
            - github.com/hookcert/hookcert/internal/engine/leftovers
            - github.com/hookcert/hookcert/internal/engine/record
            - github.com/hookcert/hookcert/internal/engine/process
          deny: &upward
            - {pkg: github.com/hookcert/hookcert/suites, desc: "it is not below this package; see CONTRIBUTING.md"}
            - {pkg: github.com/hookcert/hookcert/internal/engine, desc: "it is not below this package; see CONTRIBUTING.md"}
        wire:
          files: ["**/internal/engine/sender/*.go", "**/internal/engine/observer/*.go", "**/internal/engine/platform/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/hookcert/hookcert/suites/probe
            - github.com/hookcert/hookcert/suites/target
            - github.com/hookcert/hookcert/internal/engine/judge
            - github.com/hookcert/hookcert/internal/engine/leftovers
            - github.com/hookcert/hookcert/internal/engine/record
            - github.com/hookcert/hookcert/internal/engine/logwatch
            - github.com/hookcert/hookcert/internal/engine/observer
            - github.com/hookcert/hookcert/internal/engine/task
          deny: *upward
        story:
          files: ["**/internal/engine/story/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/hookcert/hookcert/suites/probe
            - github.com/hookcert/hookcert/suites/target
            - github.com/hookcert/hookcert/internal/engine/judge
            - github.com/hookcert/hookcert/internal/engine/leftovers
            - github.com/hookcert/hookcert/internal/engine/record
            - github.com/hookcert/hookcert/internal/engine/observer
            - github.com/hookcert/hookcert/internal/engine/platform
            - github.com/hookcert/hookcert/internal/engine/sender
            - github.com/hookcert/hookcert/internal/engine/closing
            - github.com/hookcert/hookcert/internal/engine/task
          deny: *upward
        on-stories:
          files: ["**/suites/check/*.go", "**/internal/engine/controls/*.go", "**/internal/engine/faults/*.go", "**/internal/engine/loop/*.go",
                  "**/internal/engine/invariant/*.go", "**/internal/engine/player/*.go", "**/internal/engine/steps/*.go",
                  "**/internal/engine/supply/*.go", "!$test"]
          deny:
            - {pkg: github.com/hookcert/hookcert/suites$, desc: the checks lean on this package}
            - {pkg: github.com/hookcert/hookcert/internal/engine/runner, desc: the runner leans on this package}
    forbidigo:
      forbid:
        - {pattern: '^time\.(Now|Since|Until|Sleep|After.*|New.*|Tick)$', msg: the judge and the diagnosis have no clock}
        - {pattern: '^steps\.Engine$', msg: a check does not reach into the engine; add a step}
    revive:
      rules:
        - name: context-as-argument
        - name: exported
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: var-naming
    staticcheck:
      dot-import-whitelist: [github.com/onsi/gomega, github.com/onsi/ginkgo/v2, github.com/hookcert/hookcert/suites/check,
                             github.com/hookcert/hookcert/reports]
  exclusions:
    presets: [std-error-handling]
    rules:
      - {linters: [forbidigo], text: no clock, path-except: "internal/engine/(judge|diagnosis)/"}
      - {linters: [forbidigo], text: add a step, path: suites/scenarios/}
      - {linters: [forbidigo, lll], path: _test\.go}
      # These tests mistype on purpose.
      - {linters: [misspell], path: suites/scenarios/read_test\.go}
formatters:
  enable: [gofmt]
