package juryfolder

import (
	"path/filepath"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
)

// Row is a line of one of the ICPC's TSV files.
type Row []string

// Field returns a field by its number from 1, or "" if it is absent or null. The format has no quoting, but a
// spreadsheet puts a field in quotes and doubles those inside, which Field undoes.
func (r Row) Field(number int) string {
	if number > len(r) || r[number-1] == "null" {
		return ""
	}
	field := strings.TrimSpace(r[number-1])
	rest, opens := strings.CutPrefix(field, `"`)
	inside, closes := strings.CutSuffix(rest, `"`)
	if opens && closes && !strings.Contains(strings.ReplaceAll(inside, `""`, ""), `"`) {
		return strings.ReplaceAll(inside, `""`, `"`)
	}
	return field
}

// ReadList reads a list of objects from a JSON, YAML or TSV file. ofRow converts a row of TSV. The path "" has none.
func ReadList[T any](path string, ofRow func(Row) T) (objects []strictyaml.At[T], warnings []string, err error) {
	if filepath.Ext(path) != ".tsv" {
		list, err := Read(path)
		if err != nil {
			return nil, nil, err
		}
		return decodeList[T](list, nil)
	}
	data, err := ReadBytes(path)
	if err == nil {
		objects, err = parseTSV(path, data, ofRow)
	}
	return objects, nil, err
}

func parseTSV[T any](path string, data []byte, ofRow func(Row) T) (objects []strictyaml.At[T], err error) {
	at := strictyaml.Position{File: path, Column: 1}
	if len(data) > strictyaml.MaxSize {
		return nil, at.Errorf("the file is over the limit of %s: shorten it", units.FormatSize(strictyaml.MaxSize))
	}
	kind := strings.TrimSuffix(filepath.Base(path), ".tsv")
	for line := range strings.Lines(string(textenc.CleanBytes(textenc.DecodeFile(path, data)))) {
		at.Line++
		row := Row(strings.Split(strings.TrimSuffix(line, "\n"), "\t"))
		isVersion := strings.EqualFold(row.Field(1), kind) || strings.EqualFold(row.Field(1), "File_Version")
		switch {
		case strings.TrimSpace(line) == "" || isVersion && len(objects) == 0:
		case len(row) == 1:
			return nil, at.Errorf("the line has no tab: put one between its fields")
		default:
			objects = append(objects, strictyaml.At[T]{Value: ofRow(row), Pos: at})
		}
	}
	return objects, nil
}

// decodeList decodes a list of objects by [strictyaml.DecodeForeign].
func decodeList[T any](list strictyaml.Node, aliases map[string]string) (
	objects []strictyaml.At[T], warnings []string, err error,
) {
	var items []strictyaml.Node
	if !list.IsBlank() {
		err = strictyaml.Decode(list, &items)
	}
	for i := 0; err == nil && i < len(items); i++ {
		object := strictyaml.At[T]{Pos: items[i].Pos()}
		var more []string
		more, err = strictyaml.DecodeForeign(items[i], &object.Value, aliases)
		objects = append(objects, object)
		warnings = append(warnings, more...)
	}
	return objects, warnings, err
}
