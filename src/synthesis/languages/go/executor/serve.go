// Package healprobe runs heal's cases inside a package's test program. It speaks harness/protocol.ts.
package healprobe

import (
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"
	"reflect"
)

// Subject is what the glue file knows of the package under test. Each key is the source that names the thing.
type Subject struct {
	Path      string
	Functions map[string]any
	Samples   map[string]func() any
	Fakes     map[string]any
	Sentinels []Sentinel
	Globals   []Global
	// State holds pointers to the variables that a call may change.
	State map[string]any
}

// Sentinel is an error that a test can name.
type Sentinel struct {
	Name  string
	Error error
}

// Global is a pointer that the program would set as it starts.
type Global struct {
	Name     string
	Variable any
	Value    func() any
}

type initMessage struct {
	Folder   string
	Switches map[string]int
	// The headers that the target's file names, in lower case.
	Headers []string
	Outside struct{ Variables map[string]string }
}

type runMessage struct {
	// A case that does not fit the types is nil.
	Cases    []*plan
	Mutant   string
	Together bool
}

type executor struct {
	Subject
	initMessage
	fakeTypes map[reflect.Type]string
	saved     []savedVariable
}

// Serve answers heal until its input ends.
func Serve(subject Subject) {
	requests, replies := json.NewDecoder(os.Stdin), os.Stdout
	reply := func(value any) {
		text, _ := json.Marshal(value)
		fmt.Fprintf(replies, "\x01%s\n", text)
	}
	ex := &executor{Subject: subject, fakeTypes: map[reflect.Type]string{}}
	if requests.Decode(&ex.initMessage) != nil {
		return
	}
	ex.prepare()
	reply(map[string]any{"entries": []any{}})
	for {
		var message runMessage
		if requests.Decode(&message) != nil {
			return
		}
		for _, each := range message.Cases {
			reply(ex.answer(each, message))
			if needsRestart() {
				os.Exit(1)
			}
		}
	}
}

func (ex *executor) prepare() {
	null, _ := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	os.Stdin, os.Stdout, os.Stderr = null, null, null
	log.SetOutput(io.Discard)
	for name, value := range ex.Outside.Variables {
		os.Setenv(name, value)
	}
	for name, fake := range ex.Fakes {
		ex.fakeTypes[reflect.TypeOf(fake)] = name
	}
	watchLibraries()
	ex.saved = saveState(ex.State)
}

// answer runs a case twice, on two days, and keeps what both runs agree on.
func (ex *executor) answer(each *plan, message runMessage) *outcome {
	if each == nil {
		return &outcome{Ending: "crashed", Steps: []step{{}}, Observed: []observation{}, Lines: []int{}, Evaluations: [][]any{}}
	}
	options := runOptions{mutant: ex.Switches[message.Mutant], keepsState: message.Together}
	first := ex.run(each, options)
	for _, globals := range ex.choicesOfGlobals() {
		if !first.metNil {
			break
		}
		withGlobals := options
		withGlobals.globals = globals
		if again := ex.run(each, withGlobals); !again.metNil {
			first, options = again, withGlobals
		}
	}
	if message.Mutant != "" || first.Ending != "returned" && first.Ending != "threw" {
		return first
	}
	options.isLater = true
	return agreed(first, ex.run(each, options))
}

// choicesOfGlobals offers those that are nil one at a time, and then all together.
func (ex *executor) choicesOfGlobals() (choices [][]Global) {
	var unset []Global
	for _, each := range ex.Globals {
		if reflect.ValueOf(each.Variable).Elem().IsNil() {
			unset, choices = append(unset, each), append(choices, []Global{each})
		}
	}
	if len(unset) > 1 {
		choices = append(choices, unset)
	}
	return choices
}
