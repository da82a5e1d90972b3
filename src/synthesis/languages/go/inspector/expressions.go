package main

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"sort"
	"strings"
	"unicode/utf16"
)

// body is a type into which the code decodes a request.
type body struct {
	Line int    `json:"line"`
	Type string `json:"type"`
}

func (in *inspector) listExpressions() {
	var offsets []int
	ast.Inspect(in.target, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.BinaryExpr:
			if in.isPlainComparison(node) {
				offsets = append(offsets, in.files.PositionFor(node.OpPos, false).Offset)
			}
		case *ast.CallExpr:
			in.listBody(node)
		}
		return true
	})
	// heal counts in UTF-16.
	sort.Ints(offsets)
	index, done := 0, 0
	for _, offset := range offsets {
		index += len(utf16.Encode([]rune(in.Text[done:offset])))
		in.Plain, done = append(in.Plain, index), offset
	}
}

// isPlainComparison says whether a probe can do it in the code's place, with the same result.
func (in *inspector) isPlainComparison(node *ast.BinaryExpr) bool {
	whole := in.info.Types[node]
	isComparison := node.Op.Precedence() == token.EQL.Precedence()
	return isComparison && whole.Type != nil && whole.Value == nil && types.Default(whole.Type) == types.Typ[types.Bool] &&
		in.isPlainOperand(node.X) && in.isPlainOperand(node.Y)
}

func (in *inspector) isPlainOperand(operand ast.Expr) bool {
	known := in.info.Types[operand]
	if known.Type == nil {
		return false
	}
	basic, ok := known.Type.Underlying().(*types.Basic)
	if !ok || basic.Info()&types.IsOrdered == 0 || basic.Kind() == types.Float32 {
		return false
	}
	// An untyped constant, or one that is shifted, takes its type from the other side.
	if known.Value == nil {
		return !strings.Contains(types.ExprString(operand), "<<")
	}
	size, _ := constant.Float64Val(constant.ToFloat(known.Value))
	return -1e9 <= size && size <= 1e9
}

func (in *inspector) listBody(call *ast.CallExpr) {
	callee := strings.ToLower(types.ExprString(call.Fun))
	if len(call.Args) == 0 || !strings.Contains(callee, "decode") && !strings.Contains(callee, "json") {
		return
	}
	if address, ok := call.Args[len(call.Args)-1].(*ast.UnaryExpr); ok && address.Op == token.AND {
		if t := in.info.TypeOf(address.X); t != nil {
			in.Bodies = append(in.Bodies, body{in.lineOf(call.Pos()), in.describe(t, 0)})
		}
	}
}
