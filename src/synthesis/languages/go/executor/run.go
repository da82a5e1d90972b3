package healprobe

import (
	"errors"
	"fmt"
	"net/http/httptest"
	"os"
	"reflect"
	"regexp"
	"runtime"
	"strings"
	"time"
)

const (
	lookEvery = 25 * time.Millisecond
	maxLooks  = 60
	maxHeap   = 1 << 30
)

// Failures that say that a library reached for the machine.
var refusal = regexp.MustCompile(`dial (tcp|udp|unix)|permission denied|read-only file system|executable file not found|healprobe`)

// The states of a goroutine that waits for another, for the clock or for input, or whose thread was killed.
var waiting = regexp.MustCompile(`\[(chan |select|sleep|sync\.|IO wait|syscall.*locked)`)

// plan is Plan in messages.ts.
type plan struct {
	Calls     []call
	Variables map[string]*string
	HasFolder bool
	Files     map[string]string
}

type call struct {
	// It is empty for the function that call On returned.
	Callee string
	On     *int
	Args   []term
	// The request for the handler or middleware that it returns.
	Request *request
}

type runOptions struct {
	mutant              int
	globals             []Global
	isLater, keepsState bool
}

type step struct {
	IsNil bool `json:"isNil,omitempty"`
}

type thrown struct {
	Name    string `json:"name"`
	Message string `json:"message"`
	Line    int    `json:"line,omitempty"`
	IsOwn   bool   `json:"isOwn"`
}

type outcome struct {
	Ending      string        `json:"ending"`
	Steps       []step        `json:"steps"`
	Observed    []observation `json:"observed"`
	Thrown      *thrown       `json:"thrown,omitempty"`
	Lines       []int         `json:"lines"`
	Evaluations [][]any       `json:"evaluations"`
	Globals     []string      `json:"globals,omitempty"`
	Coerced     bool          `json:"coerced,omitempty"`
	metNil      bool
}

// trial is one run of a case.
type trial struct {
	*executor
	outcome
	results  []reflect.Value
	recorder *httptest.ResponseRecorder
	request  *sentRequest
	fakes    []reflect.Value
	recorded reflect.Value
}

func (ex *executor) run(each *plan, options runOptions) *outcome {
	defer ex.arrange(each)()
	t := &trial{executor: ex, outcome: outcome{Steps: []step{}, Observed: []observation{}}}
	startTrace(options, each, ex.Folder)
	done := make(chan struct{})
	isGone := make(chan func() bool, 1)
	go func() {
		if each.HasFolder {
			isGone <- never
		} else {
			isGone <- forbidChanges()
		}
		t.perform(each, options.globals, done)
	}()
	found := &outcome{Ending: "lost", Steps: []step{{}}, Observed: []observation{}}
	if await(done, <-isGone) {
		found = &t.outcome
	}
	if interruption := endTrace(found); interruption != "" {
		found.Ending, found.Thrown, found.metNil = interruption, nil, false
	}
	for _, global := range options.globals {
		variable := reflect.ValueOf(global.Variable).Elem()
		variable.Set(reflect.Zero(variable.Type()))
		found.Globals = append(found.Globals, global.Name)
	}
	if !options.keepsState && restoreState(ex.saved) && (found.Ending == "returned" || found.Ending == "threw") {
		found.Ending = "stateful"
	}
	return found
}

// await gives up on a case that waits or was killed, and ends the process over one that spins or swells.
func await(done chan struct{}, isGone func() bool) bool {
	ticker := time.NewTicker(lookEvery)
	defer ticker.Stop()
	for looks, waits := 0, 0; ; looks++ {
		select {
		case <-done:
			return true
		case <-ticker.C:
		}
		if isGone() {
			// The thread also goes when the case ends.
			select {
			case <-done:
				return true
			default:
				reached(always)
				return false
			}
		}
		if waits++; !isWaiting() {
			waits = 0
		}
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		if looks > maxLooks || memory.HeapAlloc > maxHeap {
			os.Exit(1)
		}
		if waits >= 2 {
			return false
		}
	}
}

// isWaiting looks at the goroutines of this case and of those that were given up.
func isWaiting() bool {
	stacks := make([]byte, 1<<22)
	for _, stack := range strings.Split(string(stacks[:runtime.Stack(stacks, true)]), "\n\n") {
		if strings.Contains(stack, "(*trial).perform") && !waiting.MatchString(strings.SplitN(stack, "\n", 2)[0]) {
			return false
		}
	}
	return true
}

func (t *trial) perform(each *plan, globals []Global, done chan struct{}) {
	defer close(done)
	// It stays so if the code ends its goroutine.
	t.Ending = "crashed"
	defer func() {
		if reason := recover(); reason != nil {
			t.panicked(reason)
		}
	}()
	for _, global := range globals {
		reflect.ValueOf(global.Variable).Elem().Set(reflect.ValueOf(global.Value()))
	}
	for at, next := range each.Calls {
		t.Steps = append(t.Steps, step{})
		if !t.call(next, at == len(each.Calls)-1) {
			return
		}
	}
	t.observeSetting(each)
	t.Ending = "returned"
}

// call says whether it gave no error.
func (t *trial) call(next call, isLast bool) bool {
	function, args := reflect.ValueOf(t.Functions[next.Callee]), []reflect.Value{}
	if next.Callee == "" {
		function = t.results[*next.On]
	} else if next.On != nil {
		args = append(args, t.receiverAt(*next.On, function.Type().In(0)))
	}
	receivers := len(args)
	args = t.buildArguments(function.Type(), args, next.Args)
	observeChanges := func() {}
	if isLast {
		observeChanges = t.watch(args, receivers, next.Args)
	}
	results := function.Call(args)
	if last := len(results) - 1; last >= 0 && function.Type().Out(last) == errorType {
		if !results[last].IsNil() {
			t.failed(results[last].Interface().(error))
			return false
		}
		results = results[:last]
		if isLast && last == 0 {
			t.Observed = append(t.Observed, observation{"result", null})
		}
	}
	t.keep(results)
	if next.Request != nil {
		t.serve(results[0], next.Request)
	} else if isLast {
		t.observeResults(results)
	}
	observeChanges()
	return true
}

// keep gives the first result an address, as a variable in the test has.
func (t *trial) keep(results []reflect.Value) {
	var kept reflect.Value
	if len(results) > 0 {
		kept = addressable(results[0])
	}
	t.results = append(t.results, kept)
	t.Steps[len(t.Steps)-1].IsNil = !kept.IsValid() || isNil(kept)
}

func (t *trial) receiverAt(index int, wanted reflect.Type) reflect.Value {
	if result := t.results[index]; result.Type() == wanted {
		return result
	}
	return t.results[index].Addr()
}

func (t *trial) failed(err error) {
	t.Ending, t.Thrown = "threw", &thrown{Message: err.Error(), Line: lastLine(), IsOwn: true}
	for _, each := range t.Sentinels {
		if each.Error != nil && errors.Is(err, each.Error) {
			t.Thrown.Name, t.Thrown.Message = each.Name, each.Error.Error()
			return
		}
	}
	t.screenMessage()
}

// panicked counts as behaviour only what the package itself raises on purpose.
func (t *trial) panicked(reason any) {
	message := fmt.Sprint(reason)
	_, isFault := reason.(runtime.Error)
	isOwn := strings.HasPrefix(panickingFunction(), t.Path+".")
	t.metNil = isFault && strings.Contains(message, "nil ")
	t.Thrown = &thrown{Name: "panic", Message: message, Line: lastLine(), IsOwn: isOwn && !t.metNil}
	if t.Ending = "crashed"; isOwn && !isFault {
		t.Ending = "threw"
		t.screenMessage()
	}
}

func (t *trial) screenMessage() {
	if refusal.MatchString(t.Thrown.Message) {
		t.Ending, t.Thrown = "blocked", nil
	} else if text(t.Thrown.Message) == opaque {
		t.Ending, t.Thrown = "unsteady", nil
	}
}

// panickingFunction finds the first panic, from within a deferred call.
func panickingFunction() (name string) {
	callers := make([]uintptr, 64)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	for isPast, more := false, true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if frame.Function == "runtime.gopanic" {
			isPast = true
		} else if isPast && !strings.HasPrefix(frame.Function, "runtime.") {
			name, isPast = strings.ReplaceAll(frame.Function, "%2e", "."), false
		}
	}
	return name
}
