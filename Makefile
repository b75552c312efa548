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

# The binary has its version from Git, by way of Go's build information.
dist:
	rm -rf "$(DIST)"/judge-* "$(DIST)/SHA256SUMS"
	set -e; for platform in $(PLATFORMS); do \
		os=$${platform%/*} arch=$${platform#*/}; name=judge-$(VERSION)-$$os-$$arch; \
		CGO_ENABLED=0 GOOS=$$os GOARCH=$$arch go build -buildvcs=auto -trimpath -ldflags '-s -w' -o "$(DIST)/$$name/judge" ./cmd/judge; \
		cp -R README.md docs "$(DIST)/$$name"; \
		tar -C "$(DIST)" --owner=0 --group=0 -czf "$(DIST)/$$name.tar.gz" "$$name"; \
		rm -r "$(DIST)/$$name"; \
	done
	cd "$(DIST)" && $(SHA256SUM) judge-*.tar.gz >SHA256SUMS

soak:
	JUDGE_SOAK_RUNS=$(SOAK_RUNS) go test -count 1 -timeout 0 -v -run '^TestManyRunsLeaveNothing$$' ./sandbox
	JUDGE_SOAK_BUSY=200 go test -count 1 -timeout 0 -v -run '^TestABusyHostMakesNoTLE$$' ./judge
	JUDGE_SOAK_SUBMISSIONS=500 go test -count 1 -timeout 0 -v -run '^TestFaultsOfWorkers' ./cmd/judge

bench:
	go test -timeout 0 -run '^$$' -bench . -benchtime 1x ./internal/testkit/bench

# The tests in which goroutines share the most.
RACE_TESTS := Parallelism|AtOnce|Cancelling|CloseWaits|ThroughPipes|FailsFirst|WritesGoOn|StopInterrupts|Rejudge
RACE_TESTS := $(RACE_TESTS)|RemoteWorker|WorkerThatStops|LateAnswer|BrokenWorker|TestALoop|FirstError|Progress|LanesTake|FeedGives
# These libraries are most of the time that a build and a run take, so they are not instrumented.
# Inlining and debug information would only slow the build.
RACE_PLAIN := modernc.org github.com/nats-io/nats-server github.com/klauspost golang.org/x/crypto
RACE_FLAGS := -race -vet=off -gcflags 'all=-l -dwarf=false' $(foreach path,$(RACE_PLAIN),-gcflags '$(path)/...=-race=false -d=checkptr=0 -l -dwarf=false')
RACE_SERVER := ./internal/cluster ./internal/server/contest ./internal/server/queue ./internal/server/web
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
