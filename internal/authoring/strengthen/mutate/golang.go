package mutate

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// goFile is a Go source with the types that the file itself decides. Imports
// are not read, so whatever comes from them has no type and raises no error.
type goFile struct {
	text   string
	tree   *ast.File
	pkg    *types.Package
	info   types.Info
	errors int

	variables []*types.Var
	edits     []Edit
}

// parseGo returns nil for a syntax error.
func parseGo(text string) *goFile {
	files := token.NewFileSet()
	tree, err := parser.ParseFile(files, "", text, parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	g := &goFile{text: text, tree: tree, info: types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{},
		Uses: map[*ast.Ident]types.Object{},
	}}
	config := types.Config{Error: func(error) { g.errors++ }}
	g.pkg, _ = config.Check("main", files, []*ast.File{tree}, &g.info) // The errors are counted above.
	return g
}

func countGoErrors(text string) int {
	if g := parseGo(text); g != nil {
		return g.errors
	}
	return len(text)
}

func goEdits(text string) []Edit {
	g := parseGo(text)
	if g == nil {
		return nil
	}
	for _, object := range g.info.Defs {
		if v, ok := object.(*types.Var); ok && v.Name() != "_" {
			g.variables = append(g.variables, v)
		}
	}
	slices.SortFunc(g.variables, func(a, b *types.Var) int { return int(a.Pos() - b.Pos()) })
	ast.Inspect(g.tree, g.visit)
	return g.edits
}

func (g *goFile) offset(at token.Pos) int { return int(at - g.tree.FileStart) }

func (g *goFile) source(n ast.Node) string { return g.text[g.offset(n.Pos()):g.offset(n.End())] }

func (g *goFile) replace(kind Kind, from, to token.Pos, text string) {
	g.edits = append(g.edits, Edit{kind, g.offset(from), g.offset(to), text})
}

func (g *goFile) swap(kind Kind, at token.Pos, old string, table map[string]string) {
	if text, ok := table[old]; ok {
		g.replace(kind, at, at+token.Pos(len(old)), text)
	}
}

// hasMain reports whether the file declares main. If not, its functions are called from elsewhere.
func (g *goFile) hasMain() bool {
	return slices.ContainsFunc(g.tree.Decls, func(d ast.Decl) bool {
		f, is := d.(*ast.FuncDecl)
		return is && f.Name.Name == "main"
	})
}

// visit reports whether the node's children are worth mutating.
func (g *goFile) visit(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.FuncDecl:
		return n.Recv != nil || n.Name.Name == "main" || n.Name.Name == "init" || !g.hasMain() ||
			g.isUsed(g.info.Defs[n.Name])
	case *ast.BlockStmt:
		g.dropStatements(n.List)
	case *ast.CaseClause:
		g.dropStatements(n.Body)
	case *ast.IfStmt:
		if g.isGuard(n) {
			return false
		}
		g.replace(Condition, n.Cond.Pos(), n.Cond.End(), "true")
	case *ast.RangeStmt:
		g.shortenRange(n.X)
	case *ast.BinaryExpr:
		g.binary(n)
	case *ast.UnaryExpr:
		g.swap(Operator, n.OpPos, n.Op.String(), map[string]string{"-": "", "!": ""})
	case *ast.AssignStmt:
		g.swap(Operator, n.TokPos, n.Tok.String(), swaps)
		g.narrowAssignment(n)
	case *ast.BranchStmt:
		g.swap(Operator, n.TokPos, n.Tok.String(), opposites)
	case *ast.BasicLit:
		g.edits = append(g.edits, literalEdits(g.offset(n.Pos()), n.Value, false)...)
	case *ast.ArrayType:
		if size, ok := n.Len.(*ast.BasicLit); ok {
			g.edits = append(g.edits, literalEdits(g.offset(size.Pos()), size.Value, true)...)
			ast.Inspect(n.Elt, g.visit)
			return false
		}
	case *ast.CallExpr:
		if g.source(n.Fun) == "make" && len(n.Args) == 3 { // A capacity changes no result.
			return false
		}
	case *ast.Ident:
		g.name(n)
	}
	return true
}

func (g *goFile) isUsed(object types.Object) bool {
	for _, used := range g.info.Uses {
		if used == object {
			return true
		}
	}
	return false
}

// isGuard recognises an if that only panics or exits, which no valid input triggers.
func (g *goFile) isGuard(n *ast.IfStmt) bool {
	if n.Else != nil || len(n.Body.List) != 1 {
		return false
	}
	action := g.source(n.Body.List[0])
	return slices.ContainsFunc([]string{"panic(", "log.Fatal", "log.Panic"}, func(call string) bool {
		return strings.HasPrefix(action, call)
	})
}

func (g *goFile) dropStatements(list []ast.Stmt) {
	for _, statement := range list {
		switch n := statement.(type) {
		case *ast.AssignStmt:
			if n.Tok == token.DEFINE {
				continue
			}
		case *ast.ExprStmt, *ast.IncDecStmt, *ast.BranchStmt, *ast.ReturnStmt:
		default:
			continue
		}
		g.replace(Statement, statement.Pos(), statement.End(), "")
	}
}

func (g *goFile) shortenRange(over ast.Expr) {
	if g.integer(over) != nil {
		g.replace(OffByOne, over.End(), over.End(), " - 1")
	}
}

func (g *goFile) binary(n *ast.BinaryExpr) {
	g.swap(Edge, n.OpPos, n.Op.String(), edges)
	g.swap(Operator, n.OpPos, n.Op.String(), swaps)
	switch n.Op {
	case token.LAND, token.LOR:
		g.replace(Condition, n.X.End(), n.Y.End(), "")
		if left, ok := n.X.(*ast.BinaryExpr); !ok || left.Op != n.Op {
			g.replace(Condition, n.X.Pos(), n.Y.Pos(), "")
		}
	case token.LSS:
		g.shortenRange(n.Y)
	case token.MUL, token.SHL:
		g.narrow(n, "int32")
	}
}

// integer returns the type of an expression that is an integer and no constant, or nil.
func (g *goFile) integer(e ast.Expr) *types.Basic {
	known := g.info.Types[e]
	if basic, ok := known.Type.(*types.Basic); ok && known.Value == nil && basic.Info()&types.IsInteger != 0 {
		return basic
	}
	return nil
}

// narrow passes a value through a smaller type. Go mixes no integer types, so
// a narrower declaration would seldom compile.
func (g *goFile) narrow(e ast.Expr, through string) {
	if own := g.integer(e); own != nil && own.Name() != through {
		g.replace(Narrower, e.Pos(), e.End(), own.Name()+"("+through+"("+g.source(e)+"))")
	}
}

func (g *goFile) narrowAssignment(n *ast.AssignStmt) {
	if target := g.source(n.Lhs[0]); n.Tok == token.ADD_ASSIGN && g.integer(n.Lhs[0]) != nil {
		g.replace(Narrower, n.TokPos, n.End(),
			"= "+g.integer(n.Lhs[0]).Name()+"(int32("+target+" + ("+g.source(n.Rhs[0])+")))")
	}
	for _, value := range n.Rhs {
		if sum, ok := value.(*ast.BinaryExpr); ok && sum.Op == token.ADD {
			g.narrow(sum, "int32")
			g.narrow(sum, "uint8")
		}
	}
}

var narrowerGoTypes = map[string]string{"int64": "int32", "uint64": "uint32", "int32": "int16", "float64": "float32"}

func (g *goFile) name(n *ast.Ident) {
	switch object := g.info.Uses[n].(type) {
	case *types.Var:
		if sibling := g.sibling(object, n.Pos()); sibling != nil {
			g.replace(Variable, n.Pos(), n.End(), sibling.Name())
		}
	case *types.TypeName:
		g.swap(Narrower, n.Pos(), n.Name, narrowerGoTypes)
	case *types.Builtin, *types.Func, *types.Const:
		g.swap(Operator, n.Pos(), n.Name, opposites)
	}
}

// sibling returns the variable or field most easily mistaken for v at a place:
// the one of its type that is declared nearest, on the same line or close by.
func (g *goFile) sibling(v *types.Var, at token.Pos) (nearest *types.Var) {
	const maxLinesApart = 2
	least := len(g.text)
	if v.Pkg() != g.pkg || v.Type() == types.Typ[types.Invalid] {
		return nil
	}
	for _, other := range g.variables {
		if other.Name() == v.Name() || other.IsField() != v.IsField() || !types.Identical(other.Type(), v.Type()) {
			continue
		}
		between := g.text[g.offset(min(v.Pos(), other.Pos())):g.offset(max(v.Pos(), other.Pos()))]
		if len(between) < least && strings.Count(between, "\n") <= maxLinesApart &&
			(v.IsField() || g.isVisible(other, at)) {
			nearest = other
			least = len(between)
		}
	}
	return nearest
}

func (g *goFile) isVisible(v *types.Var, at token.Pos) bool {
	_, found := g.pkg.Scope().Innermost(at).LookupParent(v.Name(), at)
	return found == v
}
