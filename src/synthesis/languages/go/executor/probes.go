package healprobe

import (
	"math"
	"reflect"
	"sort"
	"strings"
	"sync"
)

const (
	maxSteps = 200_000
	// As in harness/protocol.ts.
	maxEvaluations = 4
)

// trace is that of the running case. The code's own goroutines write to it too.
var trace struct {
	sync.Mutex
	runOptions
	// It is nil between cases.
	plan         *plan
	folder       string
	lines        map[int]bool
	variables    map[string]bool
	line, steps  int
	counts       map[[2]int]int
	evaluations  [][]any
	interruption string
}

func startTrace(options runOptions, each *plan, folder string) {
	trace.Lock()
	defer trace.Unlock()
	trace.runOptions, trace.plan, trace.folder = options, each, folder
	trace.lines, trace.counts, trace.evaluations = map[int]bool{}, map[[2]int]int{}, [][]any{}
	trace.line, trace.steps, trace.interruption, trace.variables = 0, 0, "", map[string]bool{}
}

// endTrace gives the ending that a guard or the limit on steps has set, if any.
func endTrace(found *outcome) string {
	trace.Lock()
	defer trace.Unlock()
	// Nobody would set a variable that the code never reads.
	found.Coerced = trace.mutant == 0 && len(trace.variables) < len(trace.plan.Variables)
	trace.plan, trace.mutant, trace.isLater = nil, 0, false
	found.Lines, found.Evaluations = []int{}, trace.evaluations
	for line := range trace.lines {
		found.Lines = append(found.Lines, line)
	}
	sort.Ints(found.Lines)
	return trace.interruption
}

func pauseTrace() (resume func()) {
	trace.Lock()
	defer trace.Unlock()
	lines, evaluations := trace.lines, trace.evaluations
	trace.lines = map[int]bool{}
	return func() {
		trace.Lock()
		defer trace.Unlock()
		trace.lines, trace.evaluations = lines, evaluations
	}
}

func lastLine() int {
	trace.Lock()
	defer trace.Unlock()
	return trace.line
}

// interrupt ends the case, even if the code recovers. The caller holds the lock.
func interrupt(ending string) {
	if trace.plan == nil {
		return
	}
	if trace.interruption == "" {
		trace.interruption = ending
	}
	panic("healprobe: " + ending)
}

// Is says whether this mutant is the one on trial.
func Is(number int) bool {
	trace.Lock()
	defer trace.Unlock()
	return trace.mutant == number
}

// At notes that the code has come to these lines.
func At(lines ...int) bool {
	trace.Lock()
	defer trace.Unlock()
	if trace.plan == nil {
		return true
	}
	if trace.steps++; trace.steps > maxSteps {
		interrupt("lost")
	}
	trace.line = lines[0]
	for _, line := range lines {
		trace.lines[line] = true
	}
	return true
}

// Truth notes a condition's result.
func Truth(site int, result bool) bool {
	return note(site, result)
}

// Compare does a comparison of two numbers or two strings, and notes its operands.
func Compare(site int, operator string, left, right any) bool {
	one, other := reflect.ValueOf(left), reflect.ValueOf(right)
	order, isOrdered := orderOf(one, other)
	result, sort := isOrdered && strings.Contains(operator, "<=>"[order+1:order+2]), "order"
	if operator == "==" || operator == "!=" {
		result, sort = (isOrdered && order == 0) == (operator == "=="), "equality"
	}
	if one.Kind() == reflect.String && one.Len()+other.Len() <= maxText {
		return note(site, result, sort, one.String(), other.String())
	}
	if one.Kind() == reflect.String || !isOrdered || math.IsInf(floatOf(one), 0) || math.IsInf(floatOf(other), 0) {
		return note(site, result)
	}
	return note(site, result, sort, floatOf(one), floatOf(other))
}

// orderOf may meet two types, where one side is a small untyped constant.
func orderOf(one, other reflect.Value) (order int, isOrdered bool) {
	switch {
	case one.Kind() == reflect.String:
		return strings.Compare(one.String(), other.String()), true
	case one.CanInt() && other.CanInt():
		return signOf(one.Int() > other.Int(), one.Int() < other.Int()), true
	case one.CanUint() && other.CanUint():
		return signOf(one.Uint() > other.Uint(), one.Uint() < other.Uint()), true
	}
	left, right := floatOf(one), floatOf(other)
	return signOf(left > right, left < right), !math.IsNaN(left) && !math.IsNaN(right)
}

func signOf(isAbove, isBelow bool) int {
	if isAbove {
		return 1
	} else if isBelow {
		return -1
	}
	return 0
}

func floatOf(number reflect.Value) float64 {
	return number.Convert(reflect.TypeOf(0.0)).Float()
}

func note(site int, result bool, details ...any) bool {
	trace.Lock()
	defer trace.Unlock()
	if key := [2]int{site, signOf(result, false)}; trace.plan != nil && trace.mutant == 0 && trace.counts[key] < maxEvaluations {
		trace.counts[key]++
		trace.evaluations = append(trace.evaluations, append([]any{site, result}, details...))
	}
	return result
}
