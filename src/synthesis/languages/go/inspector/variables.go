package main

import (
	"go/ast"
	"go/token"
	"go/types"
	"sort"
)

// global is GoGlobal in messages.ts.
type global struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// listVariables finds the errors that a test can name, and the pointers that a program sets as it starts.
func (in *inspector) listVariables() {
	packages := []*types.Package{in.own}
	for _, path := range in.Local {
		if pkg, err := in.importer.Import(path); err == nil {
			packages = append(packages, pkg)
		}
	}
	for _, pkg := range packages {
		for _, name := range pkg.Scope().Names() {
			if each, ok := pkg.Scope().Lookup(name).(*types.Var); ok && in.canUse(each) {
				in.listSentinel(each)
				in.listGlobal(each)
			}
		}
	}
	in.eachVariableIn(in.target, in.listSentinel)
}

func (in *inspector) listSentinel(each *types.Var) {
	errorType := types.Universe.Lookup("error").Type().Underlying().(*types.Interface)
	if name := in.nameOf(each); !in.listed[name] && types.Implements(each.Type(), errorType) {
		in.listed[name] = true
		in.Sentinels = append(in.Sentinels, name)
	}
}

func (in *inspector) listGlobal(each *types.Var) {
	if _, isPointer := each.Type().(*types.Pointer); !isPointer {
		return
	}
	scope := each.Pkg().Scope()
	for _, name := range scope.Names() {
		maker, ok := scope.Lookup(name).(*types.Func)
		if !ok || !in.canUse(maker) || !constructorName.MatchString(name) {
			continue
		}
		t := maker.Type().(*types.Signature)
		if t.Params().Len() == 0 && t.Results().Len() == 1 && types.Identical(t.Results().At(0).Type(), each.Type()) {
			in.Globals = append(in.Globals, global{in.nameOf(each), in.nameOf(maker) + "()"})
			return
		}
	}
}

// listState finds the package-level variables that a call may change: those that the package's functions assign to or call a method on.
func (in *inspector) listState() {
	found := map[string]bool{}
	note := func(expression ast.Expr) {
		if each := in.rootOf(expression); each != nil && in.isLocal(each.Pkg()) && in.canUse(each) {
			found[in.nameOf(each)] = true
		}
	}
	for _, file := range in.syntax {
		for _, declaration := range file.Decls {
			if node, ok := declaration.(*ast.FuncDecl); !ok || node.Name.Name != "init" {
				ast.Inspect(declaration, func(node ast.Node) bool { return eachWritten(node, note) })
			}
		}
	}
	for name := range found {
		in.State = append(in.State, name)
	}
	sort.Strings(in.State)
}

func eachWritten(node ast.Node, note func(ast.Expr)) bool {
	switch node := node.(type) {
	case *ast.AssignStmt:
		for _, left := range node.Lhs {
			note(left)
		}
	case *ast.IncDecStmt:
		note(node.X)
	case *ast.UnaryExpr:
		if node.Op == token.AND {
			note(node.X)
		}
	case *ast.CallExpr:
		if callee, ok := node.Fun.(*ast.SelectorExpr); ok {
			note(callee.X)
		} else if callee, ok := node.Fun.(*ast.Ident); ok && (callee.Name == "delete" || callee.Name == "clear") && len(node.Args) > 0 {
			note(node.Args[0])
		}
	}
	return true
}

// rootOf gives the package-level variable of which the expression is a part.
func (in *inspector) rootOf(expression ast.Expr) *types.Var {
	switch node := expression.(type) {
	case *ast.Ident:
		if each, ok := in.info.Uses[node].(*types.Var); ok && each.Pkg() != nil && each.Parent() == each.Pkg().Scope() {
			return each
		}
	case *ast.SelectorExpr:
		if each := in.rootOf(node.Sel); each != nil {
			return each
		}
		return in.rootOf(node.X)
	case *ast.IndexExpr:
		return in.rootOf(node.X)
	case *ast.StarExpr:
		return in.rootOf(node.X)
	case *ast.ParenExpr:
		return in.rootOf(node.X)
	}
	return nil
}

func (in *inspector) eachVariableIn(file *ast.File, note func(*types.Var)) {
	ast.Inspect(file, func(node ast.Node) bool {
		if name, ok := node.(*ast.Ident); ok {
			if each := in.rootOf(name); each != nil && in.canUse(each) {
				note(each)
			}
		}
		return true
	})
}
