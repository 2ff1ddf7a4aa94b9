# `make run` and `make test` do all their own set-up. Tools go in .tools and node_modules.

TOOLS := $(CURDIR)/.tools
export PATH := $(TOOLS)/conda/bin:$(TOOLS)/bin:$(PATH)
BINARY := $(TOOLS)/bin/stackwright
MICROMAMBA := $(shell command -v micromamba)

.PHONY: run build test test-long prepare generator generate tools lint check-generated test-go test-race test-web test-browser soak released-data bench screenshots

## Start the console. Pass flags in ARGS.
run: build
ifdef MICROMAMBA
	@command -v tofu >/dev/null || sh .ci/tools.sh engine || echo "conda-forge gave no OpenTofu: Stackwright will get it itself."
endif
	$(BINARY) serve $(ARGS)

build:
	go build -o $(BINARY) .

## Everything that CI runs. On a new machine most of its time goes to compiling, which these settings shorten.
test: export GOGC := 400
test: export CGO_CFLAGS := -O1
test: export GOFLAGS += "-gcflags=all=-l -dwarf=false" -gcflags=std=-dwarf=false "-gcflags=stackwright/views=-N -l -dwarf=false"
test: prepare check-generated lint test-web test-go test-browser

## `make test`, with the longer browser tests and the rehearsal of the third-party corpus.
test-long:
	LONG_TESTS=1 $(MAKE) --no-print-directory test

# Downloading and compiling overlap.
prepare:
	@$(MAKE) --no-print-directory -j2 generator build

generator: tools
	@go tool templ version >/dev/null

tools: node_modules/.package-lock.json
	@sh .ci/tools.sh test

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

## Rebuild the committed templ code, element reference and assets.
generate: node_modules/.package-lock.json
	go tool templ generate -path views -log-level error
	go run ./server/elements/generate
	npm run --silent build

GENERATED = find static/dist views docs -type f \( -path 'static/dist/*' -o -name elements.md -o -name '*_templ.go' \) -exec cksum {} + | sort -k 3

check-generated: tools
	@$(GENERATED) > $(TOOLS)/generated.before
	@$(MAKE) --no-print-directory generate
	@$(GENERATED) | diff $(TOOLS)/generated.before - || { echo "These generated files were stale and have been rebuilt: commit them."; exit 1; }

lint: tools
	npm run --silent lint
	npm run --silent typecheck
	golangci-lint run

test-web: tools
	npm run --silent test

# golangci-lint has run vet already. The store and the services are tested on SQLite, then on PostgreSQL. The longest go first.
test-go: tools
	go test -vet=off -timeout 15m -exec "sh '$(CURDIR)/.ci/both-databases.sh'" ./server/stacks ./server/cli ./...

## The Go tests under the race detector, which needs a build of its own and triples their time.
test-race: tools
	go test -race -timeout 30m ./...

test-browser: tools build
	npm run --silent test:browser

## Kill the server at ROUNDS random points and check that no resource is lost; then midway through a rollout to 200 instances; then a cluster.
ROUNDS ?= 200
soak: tools
	go test ./server/stacks -run TestNothingIsLostInACrash -timeout 0 -count 1 -v -crash.rounds $(ROUNDS)
	go test ./server/stacksets -run AKilledRollout -timeout 0 -count 1 -v -rollout.size 200
	go test ./server -run AClusterOutlasts -timeout 0 -count 1 -v -cluster.soak

## Print each speed figure as its name, a ratio and the details. ONLY picks those whose name starts with it.
bench: tools build
	@npm run --silent bench -- --pass-with-no-tests --grep '(^| )$(ONLY)'
	@go run ./server/bench -only '$(ONLY)'

## Retake the pictures in docs/images.
screenshots: tools build
	LONG_TESTS=1 UPDATE_SCREENSHOTS=1 npm run --silent test:browser -- screenshots journeys

## Keep a data folder of this release, which every later release must open and deploy over. RELEASE names it.
released-data: tools
	$(if $(RELEASE),,$(error Name the release: make released-data RELEASE=0.2))
	go test -vet=off ./server -run TestWriteAReleasedDataFolder -count 1 -release $(RELEASE)

.PHONY: dist dist-test fuzz

## Build the release archive into dist/. VERSION names it; the default comes from git.
dist: node_modules/.package-lock.json
	@sh server/release/dist.sh dist

## Run the main job, offline and with an empty PATH, from the archive and from `go install` in a clone.
dist-test: tools
	@archive=$$(sh server/release/dist.sh dist) && sh server/release/dist-test.sh "$$archive"

## Fuzz the blueprint reader, the archive reader and the request signature, each for FUZZTIME. Commit what lands in testdata/fuzz.
FUZZTIME ?= 40s
FUZZ = go test -vet=off -run '^$$' -fuzztime $(FUZZTIME) -fuzzminimizetime 20x -parallel 1 -fuzz
fuzz:
	$(FUZZ) FuzzBlueprint ./server/draw
	$(FUZZ) FuzzUnpack ./server/archive
	$(FUZZ) FuzzSignature ./server/api/signature
