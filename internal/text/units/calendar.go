package units

import (
	"slices"
	"strings"
	"time"
)

// The words of a date in English, German, French, Spanish, Portuguese, Italian and Dutch.
var (
	monthNames = []string{
		"january januar jänner janvier enero janeiro gennaio januari",
		"february februar février fevrier febrero fevereiro febbraio februari",
		"march märz maerz mrz mars marzo março maart mrt",
		"april avril abril aprile",
		"may mai mayo maio maggio mei",
		"june juni juin junio junho giugno",
		"july juli juillet julio julho luglio",
		"august août aout agosto augustus",
		"september septembre septiembre setembro settembre",
		"october oktober octobre octubre outubro ottobre",
		"november novembre noviembre novembro",
		"december dezember décembre decembre diciembre dezembro dicembre", //nolint:misspell // French
	}
	weekdayNames = []string{
		"sunday sun sonntag dimanche domingo domenica zondag",
		"monday mon montag lundi lunes segunda lunedì maandag",
		"tuesday tue tues dienstag mardi martes terça martedì dinsdag",
		"wednesday wed mittwoch mercredi miércoles quarta mercoledì woensdag",
		"thursday thu thur thurs donnerstag jeudi jueves quinta giovedì donderdag",
		"friday fri freitag vendredi viernes sexta venerdì vrijdag",
		"saturday sat samstag samedi sábado sabato zaterdag",
	}
	// fillerWords add nothing to a date. Chinese, Japanese and Korean put one after each of its numbers.
	fillerWords = strings.Fields("at on of the st nd rd th um uhr à le er de del a las às feira alle ore om uur " +
		"年 月 日 년 월 일")
)

// monthOf returns the number of the one month whose name starts with word, or 0.
func monthOf(word string) (month int) {
	const minLetters = 3
	for i, names := range monthNames {
		if len(word) >= minLetters && strings.Contains(" "+names, " "+word) {
			if month != 0 {
				return 0
			}
			month = i + 1
		}
	}
	return month
}

// weekdayOf returns -1 for a word that is no weekday.
func weekdayOf(word string) time.Weekday {
	return time.Weekday(slices.IndexFunc(weekdayNames, func(names string) bool {
		return slices.Contains(strings.Fields(names), word)
	}))
}
