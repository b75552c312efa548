package compat

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
)

// Hidden stands in a line for an internal or unexported type, whose fields and methods [API] does not list.
const Hidden = "(hidden)"

// API has a line for each exported name, field and method of the packages. It leaves out what
// another module cannot rely on: the names of parameters, and the names of internal and unexported types.
func API(packages ...*types.Package) []string {
	w := apiWalker{publicNames: map[string]string{}}
	var exported []types.Object
	for _, p := range packages {
		for _, name := range p.Scope().Names() {
			if object := p.Scope().Lookup(name); object.Exported() {
				exported = append(exported, object)
			}
		}
	}
	for _, object := range exported {
		_, isType := object.(*types.TypeName)
		if named, isNamed := types.Unalias(object.Type()).(*types.Named); isType && isNamed && isHidden(named) {
			w.publicNames[named.String()] = shortName(object)
		}
	}
	for _, object := range exported {
		w.object(object)
	}
	return w.lines
}

type apiWalker struct {
	lines []string
	// publicNames has the exported alias of each hidden type that has one.
	publicNames map[string]string
}

func shortName(object types.Object) string {
	if object.Pkg() == nil {
		return object.Name()
	}
	return object.Pkg().Name() + "." + object.Name()
}

// isHidden reports whether another module cannot name the type.
func isHidden(t *types.Named) bool {
	p := t.Obj().Pkg()
	return p != nil && (!t.Obj().Exported() || slices.Contains(strings.Split(p.Path(), "/"), "internal"))
}

func (w *apiWalker) add(name, fact string) { w.lines = append(w.lines, name+": "+fact) }

func (w *apiWalker) object(object types.Object) {
	name := shortName(object)
	switch object := object.(type) {
	case *types.Const:
		w.add(name, "const "+w.text(object.Type())+" = "+object.Val().ExactString())
	case *types.Var:
		w.add(name, "var "+w.text(object.Type()))
	case *types.Func:
		w.add(name, w.text(object.Type()))
	case *types.TypeName:
		if target := w.text(object.Type()); target != name {
			w.add(name, "alias of "+target)
		}
		w.members(name, types.Unalias(object.Type()))
	}
}

func (w *apiWalker) members(name string, t types.Type) {
	if named, isNamed := t.(*types.Named); isNamed && named.TypeParams() != nil {
		w.add(name, "type parameters "+w.constraints(named.TypeParams()))
	}
	if types.Comparable(t) {
		w.add(name, "comparable")
	}
	if fields, isStruct := t.Underlying().(*types.Struct); isStruct {
		w.add(name, "type struct")
		w.fields(name, fields, "field ", nil)
	} else {
		w.add(name, "type "+w.text(t.Underlying()))
	}
	// A method of the value is also one of the pointer. With both lines, a receiver may stop
	// being a pointer, and may not become one.
	for receiver, prefix := range map[types.Type]string{t: "method ", types.NewPointer(t): "pointer method "} {
		for method := range types.NewMethodSet(receiver).Methods() {
			if method.Obj().Exported() {
				w.add(name+"."+method.Obj().Name(), prefix+w.text(method.Obj().Type()))
			}
		}
	}
}

// fields adds a line for each exported field. It marks promoted fields, as a struct literal cannot set them.
func (w *apiWalker) fields(name string, s *types.Struct, prefix string, outer []*types.Struct) {
	for field := range s.Fields() {
		if field.Exported() {
			w.add(name+"."+field.Name(), prefix+w.text(field.Type()))
		}
		t := field.Type()
		if pointer, isPointer := t.(*types.Pointer); isPointer {
			t = pointer.Elem()
		}
		if inner, isStruct := t.Underlying().(*types.Struct); isStruct && field.Embedded() &&
			!slices.Contains(outer, inner) {
			w.fields(name, inner, "promoted field ", append(outer, s))
		}
	}
}

// text writes a type in full. An interface is one fact, as a new method breaks its implementations.
func (w *apiWalker) text(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return w.named(t)
	case *types.Basic:
		return types.Typ[t.Kind()].Name() // byte and uint8 are one type.
	case *types.TypeParam:
		return fmt.Sprint("T", t.Index())
	case *types.Pointer:
		return "*" + w.text(t.Elem())
	case *types.Slice:
		return "[]" + w.text(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), w.text(t.Elem()))
	case *types.Map:
		return "map[" + w.text(t.Key()) + "]" + w.text(t.Elem())
	case *types.Signature:
		return w.signature(t)
	case *types.Interface:
		if !t.IsMethodSet() {
			return t.String()
		}
		var methods []string
		for method := range t.Methods() {
			methods = append(methods, method.Name()+" "+w.text(method.Type()))
		}
		return "interface{" + strings.Join(methods, "; ") + "}"
	default:
		return types.TypeString(t, (*types.Package).Name)
	}
}

func (w *apiWalker) named(t *types.Named) string {
	if name, found := w.publicNames[t.String()]; found {
		return name
	}
	if isHidden(t) {
		return Hidden
	}
	var arguments []string
	for argument := range t.TypeArgs().Types() {
		arguments = append(arguments, w.text(argument))
	}
	if arguments == nil {
		return shortName(t.Obj())
	}
	return shortName(t.Obj()) + "[" + strings.Join(arguments, ", ") + "]"
}

func (w *apiWalker) signature(s *types.Signature) string {
	parameters := w.tuple(s.Params())
	if s.Variadic() {
		last := len(parameters) - 1
		parameters[last] = "..." + strings.TrimPrefix(parameters[last], "[]")
	}
	text := "func" + w.constraints(s.TypeParams()) + "(" + strings.Join(parameters, ", ") + ")"
	if results := w.tuple(s.Results()); results != nil {
		text += " (" + strings.Join(results, ", ") + ")"
	}
	return text
}

func (w *apiWalker) tuple(t *types.Tuple) (texts []string) {
	for variable := range t.Variables() {
		texts = append(texts, w.text(variable.Type()))
	}
	return texts
}

func (w *apiWalker) constraints(parameters *types.TypeParamList) (text string) {
	for parameter := range parameters.TypeParams() {
		text += "[" + w.text(parameter.Constraint()) + "]"
	}
	return text
}
