package main

import (
	"go/constant"
	"go/types"
	"sort"
	"strings"
)

const maxDepth = 6

// goType is GoType in messages.ts.
type goType struct {
	Kind      string          `json:"kind"`
	IsNamed   bool            `json:"isNamed"`
	IsHidden  bool            `json:"isHidden"`
	Basic     string          `json:"basic,omitempty"`
	Key       string          `json:"key,omitempty"`
	Elem      string          `json:"elem,omitempty"`
	Length    int64           `json:"length,omitempty"`
	Fields    []variable      `json:"fields,omitempty"`
	Constants []namedConstant `json:"constants,omitempty"`
	Signature *signature      `json:"signature,omitempty"`
	Methods   []method        `json:"methods,omitempty"`
}

type variable struct {
	Name string `json:"name"`
	Type string `json:"type"`
	Tag  string `json:"tag,omitempty"`
}

type namedConstant struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

type signature struct {
	Params     []variable `json:"params"`
	Results    []string   `json:"results"`
	IsVariadic bool       `json:"isVariadic"`
}

type method struct {
	Name      string     `json:"name"`
	Signature *signature `json:"signature"`
}

// unalias does without types.Unalias, which older releases of Go lack.
func unalias(t types.Type) types.Type {
	if alias, ok := t.(interface{ Rhs() types.Type }); ok {
		return unalias(alias.Rhs())
	}
	return t
}

// qualifier marks a package by its path, as only the test file knows what to call it.
func (in *inspector) qualifier(pkg *types.Package) string {
	if pkg == in.own {
		return ""
	}
	in.Packages[pkg.Path()] = pkg.Name()
	return "«" + pkg.Path() + "»"
}

func (in *inspector) nameOf(object types.Object) string {
	return strings.TrimPrefix(in.qualifier(object.Pkg())+"."+object.Name(), ".")
}

// canUse says whether a test in the target's package may name it.
func (in *inspector) canUse(object types.Object) bool {
	pkg := object.Pkg()
	if pkg == nil || pkg == in.own {
		return object.Name() != "_"
	}
	at := strings.LastIndex("/"+pkg.Path()+"/", "/internal/")
	return object.Exported() && (at < 0 || at > 0 && strings.HasPrefix(in.ImportPath+"/", pkg.Path()[:at]))
}

// describe lists the type and those that it is made of, and gives its source.
func (in *inspector) describe(t types.Type, depth int) string {
	t = unalias(t)
	key := types.TypeString(t, in.qualifier)
	if known, ok := in.depths[key]; depth > maxDepth || ok && known <= depth {
		return key
	}
	in.depths[key] = depth
	described := &goType{Kind: "other"}
	in.Types[key] = described
	if named, ok := t.(*types.Named); ok {
		described.IsNamed = true
		described.IsHidden = !in.canUse(named.Obj())
		described.Constants = in.constantsOf(named)
	}
	in.describeParts(described, t.Underlying(), depth+1)
	return key
}

func (in *inspector) describeParts(described *goType, t types.Type, depth int) {
	switch t := t.(type) {
	case *types.Basic:
		described.Kind, described.Basic = "basic", types.Typ[t.Kind()].Name()
	case *types.Pointer:
		described.Kind, described.Elem = "pointer", in.describe(t.Elem(), depth-1)
	case *types.Slice:
		described.Kind, described.Elem = "slice", in.describe(t.Elem(), depth)
	case *types.Array:
		described.Kind, described.Elem, described.Length = "array", in.describe(t.Elem(), depth), t.Len()
	case *types.Map:
		described.Kind, described.Key, described.Elem = "map", in.describe(t.Key(), depth), in.describe(t.Elem(), depth)
	case *types.Signature:
		described.Kind, described.Signature = "func", in.signatureOf(t, depth)
	case *types.Struct:
		described.Kind = "struct"
		for at := 0; at < t.NumFields(); at++ {
			if field := t.Field(at); field.Exported() || field.Pkg() == in.own && field.Name() != "_" {
				described.Fields = append(described.Fields, variable{field.Name(), in.describe(field.Type(), depth), t.Tag(at)})
			}
		}
	case *types.Interface:
		described.Kind = "interface"
		for at := 0; at < t.NumMethods(); at++ {
			each := t.Method(at)
			described.Methods = append(described.Methods, method{each.Name(), in.signatureOf(each.Type().(*types.Signature), depth)})
		}
	}
}

func (in *inspector) signatureOf(t *types.Signature, depth int) *signature {
	found := &signature{Params: []variable{}, Results: []string{}, IsVariadic: t.Variadic()}
	for at := 0; at < t.Params().Len(); at++ {
		param := t.Params().At(at)
		found.Params = append(found.Params, variable{Name: param.Name(), Type: in.describe(param.Type(), depth)})
	}
	for at := 0; at < t.Results().Len(); at++ {
		found.Results = append(found.Results, in.describe(t.Results().At(at).Type(), depth))
	}
	return found
}

// constantsOf gives the members of an enumeration, in the order of their declarations.
func (in *inspector) constantsOf(named *types.Named) (found []namedConstant) {
	pkg := named.Obj().Pkg()
	if _, isBasic := named.Underlying().(*types.Basic); pkg == nil || !isBasic {
		return nil
	}
	var members []*types.Const
	for _, name := range pkg.Scope().Names() {
		if each, ok := pkg.Scope().Lookup(name).(*types.Const); ok && types.Identical(each.Type(), named) && in.canUse(each) {
			members = append(members, each)
		}
	}
	sort.SliceStable(members, func(one, other int) bool { return members[one].Pos() < members[other].Pos() })
	for _, each := range members {
		switch value := each.Val(); value.Kind() {
		case constant.String:
			found = append(found, namedConstant{in.nameOf(each), constant.StringVal(value)})
		case constant.Int:
			found = append(found, namedConstant{in.nameOf(each), value.ExactString()})
		}
	}
	return found
}
