package strictyaml

import (
	"encoding"
	"errors"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
)

// absent reports whether node counts as not given, so that a value of type t keeps its default.
func absent(node Node, t reflect.Type) bool {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch {
	case !node.isNull() || reflect.PointerTo(t).Implements(reflect.TypeFor[Unmarshaler]()):
		return false
	case t.Kind() == reflect.String:
		return node.IsBlank()
	}
	return true
}

func decode(node Node, into reflect.Value) error {
	// A document is decoded even when it is empty, to name the keys that it lacks.
	emptyDocument := node.key == "" && into.Kind() == reflect.Struct
	if absent(node, into.Type()) && !emptyDocument {
		return nil
	}
	switch custom := into.Addr().Interface().(type) {
	case Unmarshaler:
		return node.Pos().Wrap(custom.UnmarshalNode(node))
	case encoding.TextUnmarshaler:
		if !node.IsScalar() {
			return node.mismatch("a single value")
		}
		return node.Pos().Wrap(custom.UnmarshalText([]byte(node.Text())))
	}
	switch into.Kind() {
	case reflect.Pointer:
		if into.IsNil() {
			into.Set(reflect.New(into.Type().Elem()))
		}
		return decode(node, into.Elem())
	case reflect.Struct:
		return decodeStruct(node, into)
	case reflect.Map:
		return decodeMap(node, into)
	case reflect.Slice:
		return decodeSlice(node, into)
	default:
		return decodeScalar(node, into)
	}
}

func decodeStruct(node Node, into reflect.Value) error {
	keys, fields := taggedFields(into.Type())
	if !node.IsMapping() && !node.isNull() {
		return node.mismatch("a mapping with keys among " + strings.Join(keys, ", "))
	}
	entries, err := node.Entries()
	if err != nil {
		return err
	}
	for _, entry := range entries {
		i := slices.Index(keys, entry.Key.Text())
		if i < 0 {
			return unknownKey(entry.Key, keys)
		}
		field := into.Field(fields[i].index)
		if err := decode(entry.Value, field); err != nil {
			return err
		}
		fields[i].given = !entry.Value.IsBlank() && !absent(entry.Value, field.Type())
	}
	for i, field := range fields {
		if field.required && !field.given {
			return node.Pos().Errorf("the key %q is missing or blank: give it a value", keys[i])
		}
	}
	return nil
}

type taggedField struct {
	index           int
	required, given bool
}

func taggedFields(t reflect.Type) (keys []string, fields []taggedField) {
	for i := range t.NumField() {
		key, options, _ := strings.Cut(t.Field(i).Tag.Get("yaml"), ",")
		if key != "" && key != "-" {
			keys = append(keys, key)
			required := slices.Contains(strings.Split(options, ","), "required")
			fields = append(fields, taggedField{index: i, required: required})
		}
	}
	return keys, fields
}

func unknownKey(key Node, known []string) error {
	hint := suggest.Hint(key.Text(), known)
	if before, _, hasColon := strings.Cut(key.Text(), ":"); hasColon && slices.Contains(known, before) {
		hint = ": put a space after the colon"
	} else if hint == "" {
		hint = ": the keys here are " + strings.Join(known, ", ")
	}
	return key.Pos().Errorf("unknown key %.40q%s", key.Text(), hint)
}

func decodeMap(node Node, into reflect.Value) error {
	entries, err := node.Entries()
	if err != nil {
		return err
	}
	if into.IsNil() {
		into.Set(reflect.MakeMapWithSize(into.Type(), len(entries)))
	}
	for _, entry := range entries {
		key := reflect.New(into.Type().Key()).Elem()
		value := reflect.New(into.Type().Elem()).Elem()
		if err := decode(entry.Key, key); err != nil {
			return err
		}
		if err := decode(entry.Value, value); err != nil {
			return err
		}
		into.SetMapIndex(key, value)
	}
	return nil
}

func decodeSlice(node Node, into reflect.Value) error {
	if !node.IsList() {
		return node.mismatch(`a list ([a, b], or lines that start with "- ")`)
	}
	// The list grows as items decode, so that a long bad one fails before it costs memory.
	list := reflect.MakeSlice(into.Type(), 0, 0)
	for _, raw := range node.raw.Content {
		item := node.child(raw, node.key)
		value := reflect.New(into.Type().Elem()).Elem()
		if item.IsBlank() || absent(item, value.Type()) {
			return item.Pos().Errorf("an item in %s is blank: fill it in or remove it", node.subject())
		}
		if err := decode(item, value); err != nil {
			return err
		}
		list = reflect.Append(list, value)
	}
	into.Set(list)
	return nil
}

var booleans = map[string]bool{"true": true, "yes": true, "on": true, "false": false, "no": false, "off": false}

// decodeScalar relies on a mapping or list having no text, which no number or bool accepts.
func decodeScalar(node Node, into reflect.Value) error {
	text := node.Text()
	switch {
	case into.Kind() == reflect.String:
		if !node.IsScalar() {
			return node.mismatch("text")
		}
		into.SetString(text)
	case into.Kind() == reflect.Bool:
		value, ok := booleans[strings.ToLower(text)]
		if !ok {
			return node.mismatch("true or false")
		}
		into.SetBool(value)
	case into.CanInt():
		value, err := strconv.ParseInt(text, 10, into.Type().Bits())
		into.SetInt(value)
		return numberError(node, err, "a whole number")
	case into.CanUint():
		value, err := strconv.ParseUint(text, 10, into.Type().Bits())
		into.SetUint(value)
		return numberError(node, err, "a whole number from 0 up")
	case into.CanFloat():
		value, err := strconv.ParseFloat(text, into.Type().Bits())
		if err == nil && (math.IsNaN(value) || math.IsInf(value, 0)) {
			err = strconv.ErrSyntax
		}
		into.SetFloat(value)
		return numberError(node, err, "a number such as 0.5 or 1e-6")
	default:
		return node.Pos().Errorf("strictyaml cannot decode into %s", into.Type())
	}
	return nil
}

func numberError(node Node, err error, want string) error {
	switch {
	case errors.Is(err, strconv.ErrRange):
		return node.Pos().Errorf("%.40q is out of range for %s: write a number nearer to zero",
			node.Text(), node.subject())
	case err != nil:
		return node.mismatch(want)
	}
	return nil
}
