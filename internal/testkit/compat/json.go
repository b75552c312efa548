package compat

import (
	"cmp"
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
)

// optional ends the line of a field that a document may lack.
const optional = ", optional"

// JSONFields has a line for each value in a document, with its path and its JSON type, such as
// "run.results[].score: number". The path starts with name. No line holds a Go name.
func JSONFields(name string, document reflect.Type) []string {
	var w jsonWalker
	w.value(name, document, false)
	return w.lines
}

type jsonWalker struct {
	lines []string
	// open lists the structs that are being described, to stop the recursion at one that contains itself.
	open []reflect.Type
}

func (w *jsonWalker) value(path string, t reflect.Type, omittable bool) {
	suffix := ""
	if omittable {
		suffix = optional
	} else if t.Kind() == reflect.Pointer {
		suffix = " or null"
	}
	t = pointedTo(t)
	kind := jsonType(t)
	w.lines = append(w.lines, path+": "+kind+suffix)
	switch {
	case kind == "array":
		w.value(path+"[]", t.Elem(), false)
	case kind == "object" && t.Kind() == reflect.Map:
		w.value(path+".*", t.Elem(), false)
	case kind == "object" && !slices.Contains(w.open, t):
		w.open = append(w.open, t)
		for _, f := range visibleFields(t) {
			w.value(path+"."+f.name, f.typ, f.omittable)
		}
		w.open = w.open[:len(w.open)-1]
	}
}

func pointedTo(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t
}

func jsonType(t reflect.Type) string {
	switch zero := reflect.Zero(t); {
	case reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		return "string"
	case reflect.PointerTo(t).Implements(reflect.TypeFor[json.Marshaler]()), t.Kind() == reflect.Interface:
		return "any"
	case zero.CanInt(), zero.CanUint():
		return "integer"
	case zero.CanFloat():
		return "number"
	case t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		return "base64"
	case t.Kind() == reflect.Slice, t.Kind() == reflect.Array:
		return "array"
	case t.Kind() == reflect.Struct, t.Kind() == reflect.Map:
		return "object"
	}
	return t.Kind().String()
}

type jsonField struct {
	name      string
	typ       reflect.Type
	omittable bool
	// depth counts the embedded structs that the field is inside.
	depth int
}

// visibleFields leaves out a field that shares its name with another that is embedded no deeper.
// encoding/json does the same, except that it prefers a tagged field to an untagged one.
func visibleFields(t reflect.Type) (visible []jsonField) {
	all := allFields(t, 0, false)
	for i, f := range all {
		others := slices.Concat(all[:i], all[i+1:])
		hides := func(other jsonField) bool { return other.name == f.name && other.depth <= f.depth }
		if !slices.ContainsFunc(others, hides) {
			visible = append(visible, f)
		}
	}
	return visible
}

func allFields(t reflect.Type, depth int, behindPointer bool) (fields []jsonField) {
	for f := range t.Fields() {
		tag := f.Tag.Get("json")
		name, rest, _ := strings.Cut(tag, ",")
		options := strings.Split(rest, ",")
		switch {
		case tag == "-":
		case f.Anonymous && name == "" && pointedTo(f.Type).Kind() == reflect.Struct:
			isPointer := f.Type.Kind() == reflect.Pointer
			fields = append(fields, allFields(pointedTo(f.Type), depth+1, behindPointer || isPointer)...)
		case f.IsExported():
			omittable := behindPointer || slices.Contains(options, "omitempty") || slices.Contains(options, "omitzero")
			if slices.Contains(options, "string") {
				f.Type = reflect.TypeFor[string]()
			}
			fields = append(fields, jsonField{cmp.Or(name, f.Name), f.Type, omittable, depth})
		}
	}
	return fields
}
