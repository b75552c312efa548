VERSION   ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64
DIST      ?= dist
FUZZTIME  ?= 10s
PACKAGES  ?= ./...
SOAK_RUNS ?= 100000

SHA256SUM = $(if $(shell command -v sha256sum),sha256sum,shasum -a 256)

.PHONY: build test lint cross dist soak bench fuzz
.PHONY: race records

build:
	CGO_ENABLED=0 go build -o bin/judge ./cmd/judge

test:
	go test ./...

lint:
	go vet ./...
	golangci-lint run ./...

cross:
	set -e; for platform in $(PLATFORMS); do CGO_ENABLED=0 GOOS=$${platform%/*} GOARCH=$${platform#*/} go vet -trimpath ./...; done

dist:
	rm -rf "$(DIST)"/judge-* "$(DIST)/SHA256SUMS"
	packaging/dist "$(DIST)" "$(VERSION)" $(PLATFORMS)
	cd "$(DIST)" && $(SHA256SUM) judge-* >SHA256SUMS

soak:
	JUDGE_SOAK_RUNS=$(SOAK_RUNS) go test -count 1 -timeout 0 -v -run '^TestManyRunsLeaveNothing$$' ./sandbox
	JUDGE_SOAK_BUSY=200 go test -count 1 -timeout 0 -v -run '^TestABusyHostMakesNoTLE$$' ./judge
	JUDGE_SOAK_SUBMISSIONS=500 go test -count 1 -timeout 0 -v -run '^TestFaultsOfWorkers' ./cmd/judge

bench:
	go test -timeout 0 -run '^$$' -bench . -benchtime 1x ./internal/testkit/bench

# The tests in which goroutines share the most.
RACE_TESTS := Parallelism|AtOnce|Cancelling|CloseWaits|ThroughPipes|FailsFirst|WritesGoOn|StopInterrupts|Rejudge
RACE_TESTS := $(RACE_TESTS)|RemoteWorker|WorkerThatStops|LateAnswer|BrokenWorker|TestALoop|FirstError|Progress|LanesTake|FeedGives
RACE_TESTS := $(RACE_TESTS)|WaitingChanges|FailedBatch|OutOfOrder|TwoMarkers|Regrade|WhileItRuns|LostReply|PageFollows
# These libraries are most of the time that a build and a run take, so they are not instrumented.
# Inlining and debug information would only slow the build.
RACE_PLAIN := modernc.org github.com/nats-io/nats-server github.com/klauspost golang.org/x/crypto
RACE_FLAGS := -race -vet=off -gcflags 'all=-l -dwarf=false' $(foreach path,$(RACE_PLAIN),-gcflags '$(path)/...=-race=false -d=checkptr=0 -l -dwarf=false')
RACE_SERVER := ./internal/cluster ./internal/server/contest ./internal/server/queue ./internal/server/web
RACE_SERVER += ./internal/server/core ./internal/server/course ./internal/server/courseweb
race:
	CGO_ENABLED=1 go test $(RACE_FLAGS) -run '$(RACE_TESTS)' ./sandbox ./judge ./internal/parallel \
		./internal/authoring/stress $(RACE_SERVER)

# The records of a release, which the tests named TestReleased... compare the product with.
records:
	JUDGE_TEST_RECORD=1 go test -count 1 -run '^TestReleased' $$(dirname $$(git ls-files -co release_test.go '*/release_test.go') | sed 's|^|./|')

# Go fuzzes one target of one package at a time.
fuzz:
	set -e; packages=$$(go list $(PACKAGES)); for package in $$packages; do \
		listing=$$(go test -list '^Fuzz' $$package); \
		for target in $$(echo "$$listing" | grep '^Fuzz'); do \
			echo "$$package $$target"; \
			go test -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) $$package; \
		done; \
	done
