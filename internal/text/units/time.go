package units

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
)

// Time is a date, with or without a time of day, as someone wrote it.
type Time struct {
	// At is in UTC unless HasOffset.
	At time.Time
	// Precision is the smallest unit that was written: a day, a minute or a second.
	Precision time.Duration
	// HasOffset says that the text gave Z, UTC or an offset. A zone's abbreviation, such as CST, is none.
	HasOffset bool
}

// Day is the [Time.Precision] of a date with no time of day.
const Day = 24 * time.Hour

var (
	// ErrNotATime is returned for text that is no date.
	ErrNotATime = errors.New("not a time")

	// clockPatterns capture the hour, the minute, the second and AM or PM. The first that matches counts.
	clockPatterns = []*lazyregexp.Regexp{
		lazyregexp.New(`(?:^|[\s,t])(\d\d?)[:h](\d\d)(?::(\d\d(?:[.,]\d+)?))?(?: ?([ap])\.? ?m\b\.?)?`),
		lazyregexp.New(`(?:^|\s)(\d\d?)(?:\.(\d\d))?() ?([ap])\.? ?m\b\.?`),
		lazyregexp.New(`\s(\d\d?)\.(\d\d)()()(?: uhr)?$`),
	}
	offsetPattern = lazyregexp.New(`^ ?(?:(?:utc|gmt)? ?([+-])(\d\d?)(?::?([0-5]\d))?|z|utc|gmt)(?: |$)`)
	zoneName      = lazyregexp.New(`^ (?:[a-z]{1,3}t|aoe|mes?z|msk)(?: |$)`)
	dateToken     = lazyregexp.New(`\d+|\pL+`)
	dottedDate    = lazyregexp.New(`\d\. ?\d\d?\. ?\d{4}`)
)

// ParseTime reads a date and an optional time of day in any spelling that has one meaning.
// Numbers with dots have the day first. The error wraps [ErrNotATime] unless the date is ambiguous or has the
// wrong weekday, in which case it gives the remedy.
func ParseTime(text string) (Time, error) {
	plain := strings.ToLower(strings.Join(strings.Fields(norm.NFKC.String(text)), " "))
	clock, rest, err := cutClock(plain)
	var date time.Time
	if err == nil {
		date, err = parseDate(rest)
	}
	if err != nil {
		return Time{}, fmt.Errorf("%.60q is %w", text, err)
	}
	zone := cmp.Or(clock.zone, time.UTC)
	midnight := time.Date(date.Year(), date.Month(), date.Day(), 0, 0, 0, 0, zone)
	return Time{At: midnight.Add(clock.sinceMidnight), Precision: clock.precision, HasOffset: clock.zone != nil}, nil
}

type timeOfDay struct {
	sinceMidnight, precision time.Duration
	// zone is nil unless an offset was written.
	zone *time.Location
}

// cutClock takes the time of day, and the zone that follows it, out of the text.
func cutClock(text string) (clock timeOfDay, rest string, err error) {
	for _, pattern := range clockPatterns {
		if at := pattern.FindStringIndex(text); at != nil {
			clock, err = parseClock(pattern.FindStringSubmatch(text))
			clock.zone, rest = cutZone(text[at[1]:])
			return clock, text[:at[0]] + " " + rest, err
		}
	}
	return timeOfDay{precision: Day}, text, nil
}

func parseClock(fields []string) (timeOfDay, error) {
	hours, minutes, half := number(fields[1]), number(fields[2]), fields[4]
	seconds, _ := time.ParseDuration("0" + strings.Replace(fields[3], ",", ".", 1) + "s") // the pattern has checked it
	switch {
	case half == "a" && hours > 12, half == "p" && hours == 0, minutes > 59, seconds >= time.Minute:
		return timeOfDay{}, ErrNotATime
	case half == "a":
		hours %= 12
	case half == "p" && hours < 12:
		hours += 12
	}
	clock := timeOfDay{
		sinceMidnight: time.Duration(hours)*time.Hour + time.Duration(minutes)*time.Minute + seconds,
		precision:     time.Minute,
	}
	if clock.sinceMidnight > Day {
		return timeOfDay{}, ErrNotATime
	}
	if fields[3] != "" || clock.sinceMidnight == Day { // 24:00 is the moment at which the day ends
		clock.precision = time.Second
	}
	return clock, nil
}

func cutZone(text string) (zone *time.Location, rest string) {
	const maxOffsetHours = 14
	fields := offsetPattern.FindStringSubmatch(text)
	if fields == nil || number(fields[2]) > maxOffsetHours {
		name := zoneName.FindString(text)
		if word := strings.TrimSpace(name); monthOf(word) != 0 || weekdayOf(word) >= 0 {
			return nil, text
		}
		return nil, text[len(name):]
	}
	offset := 3600*number(fields[2]) + 60*number(fields[3])
	if fields[1] == "-" {
		offset = -offset
	}
	return time.FixedZone("", offset), text[len(fields[0]):]
}

func parseDate(text string) (time.Time, error) {
	var numbers []string
	month, weekday := 0, time.Weekday(-1)
	for _, token := range dateToken.FindAllString(text, -1) {
		switch {
		case token[0] <= '9':
			numbers = append(numbers, token)
		case weekdayOf(token) >= 0:
			weekday = weekdayOf(token)
		case monthOf(token) != 0 && month == 0:
			month = monthOf(token)
		case !slices.Contains(fillerWords, token):
			return time.Time{}, ErrNotATime
		}
	}
	year, month, day, err := orderDate(numbers, month, dottedDate.MatchString(text))
	date := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	switch {
	case err != nil:
		return date, err
	case date.Day() != day || int(date.Month()) != month:
		return date, ErrNotATime
	case weekday >= 0 && weekday != date.Weekday():
		return date, fmt.Errorf("a %s, not a %s: correct the date or the weekday", date.Weekday(), weekday)
	}
	return date, nil
}

// orderDate tells which number is which. namedMonth is 0 unless the month was written as a word.
func orderDate(numbers []string, namedMonth int, isDotted bool) (year, month, day int, err error) {
	yearAt := slices.IndexFunc(numbers, func(n string) bool { return len(n) == 4 })
	switch {
	case yearAt < 0:
		return 0, 0, 0, ErrNotATime
	case namedMonth != 0 && len(numbers) == 2:
		return number(numbers[yearAt]), namedMonth, number(numbers[1-yearAt]), nil
	case namedMonth != 0 || len(numbers) != 3 || yearAt == 1:
		return 0, 0, 0, ErrNotATime
	case yearAt == 0:
		return number(numbers[0]), number(numbers[1]), number(numbers[2]), nil
	}
	first, second, year := number(numbers[0]), number(numbers[1]), number(numbers[2])
	switch {
	case second > 12:
		return year, first, second, nil
	case first > 12 || first == second || isDotted || first == 0 || second == 0:
		return year, second, first, nil
	}
	return 0, 0, 0, fmt.Errorf("ambiguous: write %d-%02d-%02d for %d %s, or %d-%02d-%02d for %d %s",
		year, second, first, first, time.Month(second), year, first, second, second, time.Month(first))
}

// number reads digits. It gives 0 for none, and for too many.
func number(digits string) int {
	n, err := strconv.ParseInt(digits, 10, 32)
	if err != nil {
		return 0
	}
	return int(n)
}
