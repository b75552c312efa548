package memcheck

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
)

var (
	undefinedBehaviour = lazyregexp.New(`(?m)^(.*?):(\d+)(?::\d+)?: runtime error: (.*)`)
	addressError       = lazyregexp.New(`ERROR: AddressSanitizer:? (?:attempting )?([\w-]+)`)
	sanitizerFailure   = lazyregexp.New(`.*(?:CHECK failed|Shadow memory range|ReserveShadowMemoryRange|` +
		`failed to allocate|FATAL: ).*`)
	sanitizerFrame = lazyregexp.New(`^\s*#(\d+) (.*):(\d+)$`)
	accessKind     = lazyregexp.New(`(?m)^(READ|WRITE) of size|caused by a (READ|WRITE) memory access`)
	blockSize      = lazyregexp.New(`is located \d+ bytes (?:to the )?(right|left|after|before) (?:of )?(\d+)-byte region`)
	variableName   = lazyregexp.New(`'([^']+)'(?: \(line \d+\))? <== Memory access|global variable '(\w+)'`)
	address        = lazyregexp.New(` (?:at )?(?:address )?0x[0-9a-f]+`)
)

// accessErrors complete "it reads" or "it writes".
var accessErrors = map[string]string{
	"heap-buffer-overflow":          "outside an allocated block",
	"stack-buffer-overflow":         "outside a local array",
	"stack-buffer-underflow":        "outside a local array",
	"dynamic-stack-buffer-overflow": "outside a local array",
	"global-buffer-overflow":        "outside a global array",
	"heap-use-after-free":           "memory that has been freed",
	"stack-use-after-return":        "a local variable of a function that has returned",
	"stack-use-after-scope":         "a local variable whose block has ended",
	"unknown-crash":                 "memory that is not its own",
}

var otherErrors = map[string]string{
	"double-free":              "it frees the same memory twice",
	"free":                     "it frees memory that was not allocated",
	"alloc-dealloc-mismatch":   mismatchedFree,
	"new-delete-type-mismatch": "it deletes an object as another type; a base class may need a virtual destructor",
	"negative-size-param":      "it passes a negative size",
}

var crashes = map[string]string{
	"SEGV":           "it uses an invalid pointer",
	"BUS":            "it uses an invalid pointer",
	"stack-overflow": "it overflows the stack",
	"FPE":            "it divides by zero",
	"ABRT":           "it aborts",
	"ILL":            "it reaches an illegal instruction",
}

const (
	mismatchedFree  = "it frees memory in the wrong way: malloc goes with free, new with delete, and new[] with delete[]"
	overlappingCopy = "it copies between areas that overlap"
)

func readSanitizers(log string) (*Finding, error) {
	if match := undefinedBehaviour.FindStringSubmatchIndex(log); match != nil {
		line, _ := strconv.Atoi(log[match[4]:match[5]])
		return &Finding{
			What:  describeUndefined(log[match[6]:match[7]]),
			Stack: append([]Frame{{log[match[2]:match[3]], line}}, firstStack(log[match[1]:])...),
		}, nil
	}
	match := addressError.FindStringSubmatchIndex(log)
	if failure := sanitizerFailure.FindString(log); failure != "" && (match == nil || log[match[2]:match[3]] == "failed") {
		return nil, errors.New(failure)
	}
	if match == nil {
		return nil, nil
	}
	kind, report := log[match[2]:match[3]], log[match[1]:]
	finding := &Finding{Stack: firstStack(report), IsCrash: crashes[kind] != ""}
	switch {
	case kind == "SEGV" && strings.Contains(report, "address points to the zero page"):
		finding.What = "it uses a null pointer"
	case accessErrors[kind] != "":
		finding.What = describeAccess(kind, report)
	case strings.HasSuffix(kind, "-param-overlap"):
		finding.What = overlappingCopy
	default:
		finding.What = cmp.Or(crashes[kind], otherErrors[kind], "it misuses memory ("+kind+")")
	}
	return finding, nil
}

func describeUndefined(said string) string {
	switch {
	case strings.Contains(said, "null pointer"):
		return "it uses a null pointer"
	case strings.Contains(said, "with insufficient space"):
		return "it uses memory outside an object"
	}
	return "undefined behaviour: " + address.ReplaceAllString(said, "") // Addresses differ from run to run.
}

func describeAccess(kind, report string) string {
	what := "it reads "
	if match := accessKind.FindStringSubmatch(report); match != nil && match[1]+match[2] == "WRITE" {
		what = "it writes to "
	}
	if strings.HasPrefix(accessErrors[kind], "outside") {
		what = strings.TrimSuffix(what, "to ")
	}
	if block := blockSize.FindStringSubmatch(report); block != nil && kind == "heap-buffer-overflow" {
		side := "past the end"
		if block[1] == "left" || block[1] == "before" {
			side = "before the start"
		}
		return what + side + " of an allocated block of " + block[2] + " bytes"
	}
	if name := variableName.FindStringSubmatch(report); name != nil && name[1] != "<unknown>" {
		return what + accessErrors[kind] + " (" + name[1] + name[2] + ")"
	}
	return what + accessErrors[kind]
}

// firstStack returns the frames of the first stack in a report. Later ones say where the memory came from.
func firstStack(report string) (stack []Frame) {
	for line := range strings.SplitSeq(report, "\n") {
		match := sanitizerFrame.FindStringSubmatch(line)
		if match == nil {
			continue
		}
		if match[1] == "0" && len(stack) > 0 {
			break
		}
		number, _ := strconv.Atoi(match[3])
		stack = append(stack, Frame{match[2], number})
	}
	return stack
}
