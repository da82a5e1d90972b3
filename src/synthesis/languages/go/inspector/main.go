// The inspector tells heal what go/types knows of one file, and formats the tests that heal writes.
package main

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/format"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
)

// request is InspectionRequest in messages.ts.
type request struct {
	ImportPath string
	Target     string
	Text       string
	Others     []string
	Exports    map[string]string
	Local      []string
}

type inspector struct {
	request
	files    *token.FileSet
	importer types.Importer
	target   *ast.File
	syntax   []*ast.File
	own      *types.Package
	info     *types.Info
	depths   map[string]int
	listed   map[string]bool
	report
}

// report is Inspection in messages.ts.
type report struct {
	Declared  []string           `json:"declared"`
	Packages  map[string]string  `json:"packages"`
	Types     map[string]*goType `json:"types"`
	Functions []function         `json:"functions"`
	Sentinels []string           `json:"sentinels"`
	Globals   []global           `json:"globals"`
	State     []string           `json:"state"`
	Plain     []int              `json:"plain"`
	Bodies    []body             `json:"bodies"`
}

func main() {
	if err := run(os.Args[1], os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// run replaces the file's content with the answer.
func run(command, file string) error {
	answer := inspect
	if command == "format" {
		answer = format.Source
	}
	input, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	output, err := answer(input)
	if err != nil {
		return err
	}
	return os.WriteFile(file, output, 0o600)
}

func inspect(input []byte) ([]byte, error) {
	in := inspector{files: token.NewFileSet(), depths: map[string]int{}, listed: map[string]bool{}}
	in.report = report{[]string{}, map[string]string{}, map[string]*goType{}, []function{}, []string{}, []global{}, []string{}, []int{}, []body{}}
	if err := json.Unmarshal(input, &in.request); err != nil {
		return nil, err
	}
	if err := in.check(); err != nil {
		return nil, err
	}
	in.Declared = in.own.Scope().Names()
	in.listFunctions()
	in.listVariables()
	in.listState()
	in.listExpressions()
	return json.Marshal(in.report)
}

// check passes over type errors, as a package that uses cgo has some.
func (in *inspector) check() (err error) {
	if in.target, err = parser.ParseFile(in.files, in.Target, in.Text, 0); err != nil {
		return err
	}
	in.syntax = []*ast.File{in.target}
	for _, name := range in.Others {
		file, err := parser.ParseFile(in.files, name, nil, 0)
		if err != nil {
			return err
		}
		in.syntax = append(in.syntax, file)
	}
	in.importer = importer.ForCompiler(in.files, "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(in.Exports[path])
	})
	in.info = &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{},
		Defs:  map[*ast.Ident]types.Object{},
		Uses:  map[*ast.Ident]types.Object{},
	}
	config := types.Config{Importer: in.importer, FakeImportC: true, Error: func(error) {}}
	in.own, _ = config.Check(in.ImportPath, in.files, in.syntax, in.info)
	return nil
}

// lineOf is 0 outside the target's file.
func (in *inspector) lineOf(pos token.Pos) int {
	if pos < in.target.Pos() || pos > in.target.End() {
		return 0
	}
	return in.files.PositionFor(pos, false).Line
}
