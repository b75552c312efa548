// Package headings translates the words that are put into a statement for its author, such as "Input".
package headings

import (
	"slices"
	"strings"
)

// table has a line for each language. The first is English.
//
//nolint:misspell // the other lines are not English
const table = `
en|Input|Output|Interaction|Scoring|Note|Notes|Explanation|Constraints|Figure|Table
da|Input|Output|Interaktion|Pointgivning|Bemærkning|Bemærkninger|Forklaring|Begrænsninger|Figur|Tabel
de|Eingabe|Ausgabe|Interaktion|Bewertung|Hinweis|Hinweise|Erklärung|Beschränkungen|Abbildung|Tabelle
es|Entrada|Salida|Interacción|Puntuación|Nota|Notas|Explicación|Restricciones|Figura|Tabla
fr|Entrée|Sortie|Interaction|Barème|Remarque|Remarques|Explication|Contraintes|Figure|Tableau
id|Masukan|Keluaran|Interaksi|Penilaian|Catatan|Catatan|Penjelasan|Batasan|Gambar|Tabel
is|Inntak|Úttak|Samskipti|Stigagjöf|Athugasemd|Athugasemdir|Útskýring|Takmarkanir|Mynd|Tafla
it|Input|Output|Interazione|Punteggio|Nota|Note|Spiegazione|Vincoli|Figura|Tabella
ja|入力|出力|インタラクション|配点|注記|注記|説明|制約|図|表
ko|입력|출력|인터랙션|배점|참고|참고|설명|제한|그림|표
nl|Invoer|Uitvoer|Interactie|Puntentelling|Opmerking|Opmerkingen|Uitleg|Beperkingen|Figuur|Tabel
pl|Wejście|Wyjście|Interakcja|Ocenianie|Uwaga|Uwagi|Wyjaśnienie|Ograniczenia|Rysunek|Tabela
pt|Entrada|Saída|Interação|Pontuação|Nota|Notas|Explicação|Restrições|Figura|Tabela
ru|Входные данные|Выходные данные|Взаимодействие|Система оценки|Примечание|Примечания|Пояснение|Ограничения|Рис.|Таблица
sv|Indata|Utdata|Interaktion|Poängsättning|Anmärkning|Anmärkningar|Förklaring|Begränsningar|Figur|Tabell
uk|Вхідні дані|Вихідні дані|Взаємодія|Оцінювання|Примітка|Примітки|Пояснення|Обмеження|Рис.|Таблиця
zh|输入|输出|交互|评分|说明|说明|解释|数据范围|图|表
`

// In returns an English word in the language with a tag such as "fr" or "pt-BR". Without a translation it returns
// the word itself.
func In(language, word string) string {
	base, _, _ := strings.Cut(strings.ToLower(language), "-")
	if i, translated := slices.Index(words("en"), word), words(base); i >= 0 && i < len(translated) {
		return translated[i]
	}
	return word
}

func words(language string) []string {
	_, after, found := strings.Cut(table, "\n"+language+"|")
	if !found {
		return nil
	}
	line, _, _ := strings.Cut(after, "\n")
	return strings.Split(line, "|")
}
