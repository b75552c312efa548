// Package bench holds the benchmarks behind the figures in docs/speed.md.
//
// Each measures the built command against a baseline, taking turns with it, and
// reports the ratio of their medians. Run them with -benchtime 1x on a quiet machine.
package bench
