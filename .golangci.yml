version: "2"
run:
  timeout: 15m
linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - misspell
    - nilerr
    - revive
    - unconvert
    - usestdlibvars
  settings:
    # The default checks, less the five that analyse the code of every dependency, and so triple the time.
    staticcheck:
      checks: [all, -ST1000, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022, -S1011, -SA4017, -SA4018, -SA4023, -SA5012]
    misspell:
      ignore-rules: [protocal, netwrok]
    # The import table of docs/architecture.md. Tests may cross it to use real parts.
    depguard:
      rules:
        store:
          list-mode: lax
          files: ["${base-path}/store/**", "!**/store/storetest/**", "!$test"]
          deny: [{ pkg: stackwright/, desc: the store imports nothing of ours }]
          allow: [stackwright/store]
        plain:
          list-mode: lax
          files: ["**/server/problem/**", "**/server/limits/**", "**/server/variables/**", "**/server/model/**", "**/server/diagram/**", "**/server/schema/**", "!$test"]
          deny: [{ pkg: stackwright/, desc: plain types import only each other }]
          allow: [stackwright/server/problem, stackwright/server/diagram]
        tosca:
          list-mode: lax
          files: ["**/server/tosca/**", "!$test"]
          deny:
            - { pkg: stackwright/, desc: tosca imports only problem and variables }
            - { pkg: os, desc: tosca does no I/O }
            - { pkg: net/http, desc: tosca does no I/O }
          allow: [stackwright/server/problem, stackwright/server/variables, stackwright/server/tosca]
        language:
          list-mode: lax
          files: ["**/server/catalog/**", "**/server/compile/**", "**/server/draw/**", "**/server/elements/*.go", "!$test"]
          deny: [{ pkg: stackwright/, desc: "the language packages import only tosca, the catalog and plain types" }]
          allow:
            - stackwright/server/problem
            - stackwright/server/model
            - stackwright/server/diagram
            - stackwright/server/schema
            - stackwright/server/tosca
            - stackwright/server/catalog
        runtime:
          list-mode: lax
          files: ["**/server/engine/**", "**/server/confine/**", "**/server/gateway/**", "**/server/provider/**", "!$test"]
          deny: [{ pkg: stackwright/, desc: the runtime declares the interfaces it needs and the wiring supplies them }]
          allow:
            - stackwright/server/problem
            - stackwright/server/model
            - stackwright/server/schema
            - stackwright/server/variables
            - stackwright/server/provider
            - stackwright/server/engine/
            - stackwright/server/confine/
        below-services:
          list-mode: lax
          files: ["**/server/{execution,recovery,review,archive,hcl,language,export,spreadsheet}/**", "!$test"]
          deny:
            - { pkg: stackwright/store, desc: only services use the store }
            - { pkg: stackwright/views, desc: only adapters word messages }
            - { pkg: stackwright/server/auth, desc: "services call these packages, and not the reverse" }
            - { pkg: stackwright/server/environments, desc: "services call these packages, and not the reverse" }
            - { pkg: stackwright/server/providers, desc: "services call these packages, and not the reverse" }
            - { pkg: stackwright/server/templates, desc: "services call these packages, and not the reverse" }
            - { pkg: stackwright/server/modules, desc: "services call these packages, and not the reverse" }
            - { pkg: stackwright/server/profiles, desc: "services call these packages, and not the reverse" }
            - { pkg: stackwright/server/hooks, desc: "services call these packages, and not the reverse" }
            - { pkg: stackwright/server/stacks, desc: "services call these packages, and not the reverse" }
        adapters:
          list-mode: lax
          files: ["**/server/console/**", "**/server/api/**", "**/server/client/**", "!$test"]
          deny:
            - { pkg: stackwright/store, desc: adapters go through services }
            - { pkg: gorm.io, desc: adapters go through services }
        views:
          list-mode: lax
          files: ["${base-path}/views/**", "!$test"]
          deny: [{ pkg: stackwright/, desc: views take plain types and run no queries }]
          allow:
            - stackwright/server/problem
            - stackwright/server/model
            - stackwright/server/diagram
            - stackwright/views
            - stackwright/static
        product:
          list-mode: lax
          files: ["!$test", "!**/server/testkit/**", "!**/server/servertest/**", "!**/store/storetest/**"]
          deny: [{ pkg: stackwright/server/testkit, desc: only tests use the test kit }]
  exclusions:
    generated: lax
    presets: [std-error-handling, common-false-positives]
formatters:
  enable: [gofmt]
issues:
  max-same-issues: 0
