package main

import (
	"go/ast"
	"go/types"
	"regexp"
	"strings"
)

// How many constructors deep a test may go to build one argument.
const maxNesting = 2

var constructorName = regexp.MustCompile(`^([nN]ew|[mM]ake|[dD]efault|[mM]ust)([A-Z]|$)`)

// function is GoFunction in messages.ts.
type function struct {
	Name         string     `json:"name"`
	Receiver     string     `json:"receiver,omitempty"`
	ReceiverName string     `json:"receiverName,omitempty"`
	Constructs   string     `json:"constructs,omitempty"`
	Line         int        `json:"line,omitempty"`
	Signature    *signature `json:"signature"`
}

// listFunctions lists the file's functions, the methods of the types that they involve, and the ways to make those.
func (in *inspector) listFunctions() {
	for _, declaration := range in.target.Decls {
		node, ok := declaration.(*ast.FuncDecl)
		if !ok {
			continue
		}
		declared, ok := in.info.Defs[node.Name].(*types.Func)
		if !ok || declared.Name() == "_" {
			continue
		}
		if receiver := declared.Type().(*types.Signature).Recv(); receiver != nil {
			if named := namedIn(receiver.Type()); named != nil {
				in.listReceiver(named.Origin())
			}
		} else if declared.Name() != "init" && declared.Name() != "main" {
			in.listFunction(declared, 0)
		}
	}
}

func (in *inspector) listReceiver(generic *types.Named) {
	if instance, _ := in.instantiate(generic, generic.TypeParams()); instance != nil {
		in.listMethods(instance)
		in.listConstructors(instance, 0)
	}
}

func (in *inspector) listFunction(declared *types.Func, nesting int) {
	instance, arguments := in.instantiate(declared.Type(), declared.Type().(*types.Signature).TypeParams())
	name := in.nameOf(declared) + arguments
	if instance == nil || in.listed[name] {
		return
	}
	in.listed[name] = true
	t := instance.(*types.Signature)
	listed := function{Name: name, Line: in.lineOf(declared.Pos()), Signature: in.signatureOf(t, nesting)}
	if made := madeBy(t); made != nil && constructorName.MatchString(declared.Name()) {
		listed.Constructs = in.describe(made, nesting)
	}
	in.Functions = append(in.Functions, listed)
	if made := madeBy(t); made != nil && nesting == 0 {
		in.listMethods(made)
	}
	in.listMakers(t, nesting)
}

func (in *inspector) listMethods(t types.Type) {
	named, receiver := namedIn(t), in.describe(t, 0)
	if named.Obj().Pkg() != in.own || in.listed[receiver+"."] {
		return
	}
	in.listed[receiver+"."] = true
	if !types.IsInterface(t) {
		t = types.NewPointer(t)
	}
	methods := types.NewMethodSet(t)
	for at := 0; at < methods.Len(); at++ {
		selection := methods.At(at)
		declared := selection.Obj()
		if declared.Name() == "_" || declared.Pkg() != in.own && !(types.IsInterface(t) && declared.Exported()) {
			continue
		}
		listed := function{Name: declared.Name(), Receiver: receiver, Signature: in.signatureOf(selection.Type().(*types.Signature), 0)}
		listed.ReceiverName = declared.Type().(*types.Signature).Recv().Name()
		if listed.Line = in.lineOf(declared.Pos()); types.IsInterface(t) {
			listed.Line = in.lineOfMethod(declared.Name())
		}
		in.Functions = append(in.Functions, listed)
		if listed.Line > 0 {
			in.listMakers(selection.Type().(*types.Signature), 0)
		}
	}
}

// lineOfMethod finds the likely implementation of an interface's method.
func (in *inspector) lineOfMethod(name string) int {
	for _, declaration := range in.target.Decls {
		if node, ok := declaration.(*ast.FuncDecl); ok && node.Recv != nil && node.Name.Name == name {
			return in.lineOf(node.Name.Pos())
		}
	}
	return 0
}

func (in *inspector) listMakers(t *types.Signature, nesting int) {
	for at := 0; at < t.Params().Len() && nesting < maxNesting; at++ {
		param := t.Params().At(at).Type()
		if slice, ok := param.(*types.Slice); ok {
			param = slice.Elem()
		}
		in.listConstructors(param, nesting+1)
	}
}

// listConstructors keeps to the repository, since a library's constructor may start or open something.
func (in *inspector) listConstructors(t types.Type, nesting int) {
	named := namedIn(t)
	if named == nil || !in.isLocal(named.Obj().Pkg()) {
		return
	}
	_, isOption := named.Underlying().(*types.Signature)
	scope := named.Obj().Pkg().Scope()
	for _, name := range scope.Names() {
		declared, ok := scope.Lookup(name).(*types.Func)
		if !ok || !in.canUse(declared) || !isOption && !constructorName.MatchString(name) {
			continue
		}
		if made := madeBy(declared.Type().(*types.Signature)); made != nil && made.Obj() == named.Obj() {
			in.listFunction(declared, nesting)
		}
	}
}

func (in *inspector) isLocal(pkg *types.Package) bool {
	for _, path := range in.Local {
		if pkg != nil && pkg.Path() == path {
			return true
		}
	}
	return pkg == in.own
}

// instantiate picks everyday types for the type parameters. It gives nil where none will do.
func (in *inspector) instantiate(t types.Type, parameters *types.TypeParamList) (types.Type, string) {
	if parameters.Len() == 0 {
		return t, ""
	}
	for _, kind := range []types.BasicKind{types.Int, types.String, types.Float64} {
		arguments, names := []types.Type{}, []string{}
		for at := 0; at < parameters.Len(); at++ {
			var argument types.Type = types.Typ[kind]
			if strings.Contains(parameters.At(at).Constraint().String(), "~[]") {
				argument = types.NewSlice(argument)
			}
			arguments, names = append(arguments, argument), append(names, argument.String())
		}
		if instance, err := types.Instantiate(nil, t, arguments, true); err == nil {
			return instance, "[" + strings.Join(names, ", ") + "]"
		}
	}
	return nil, ""
}

func madeBy(t *types.Signature) *types.Named {
	if t.Results().Len() == 0 {
		return nil
	}
	return namedIn(t.Results().At(0).Type())
}

func namedIn(t types.Type) *types.Named {
	if pointer, ok := unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, _ := unalias(t).(*types.Named)
	return named
}
