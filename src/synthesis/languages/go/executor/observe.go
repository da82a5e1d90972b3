package healprobe

import "reflect"

// observation is Observation in model/cases.ts.
type observation struct {
	Subject any    `json:"subject"`
	Value   *value `json:"value"`
}

// look reads without a trace, as it may call the code's String methods.
func (t *trial) look(read func() *value) *value {
	defer pauseTrace()()
	return read()
}

func (t *trial) observeResults(results []reflect.Value) {
	items := []*value{}
	for _, each := range results {
		items = append(items, t.look(func() *value { return t.valueOf(each, 0) }))
	}
	if len(items) == 1 {
		t.Observed = append(t.Observed, observation{"result", items[0]})
	} else if len(items) > 1 {
		t.Observed = append(t.Observed, observation{"result", list(items, "results")})
	}
}

// watch gives a function that observes what a call changed in its receiver and its arguments.
func (t *trial) watch(args []reflect.Value, receivers int, terms []term) func() {
	before := make([]*value, len(args))
	for at, each := range args {
		if at < receivers || isWatched(terms[at-receivers]) {
			before[at] = t.look(func() *value { return t.stateOf(each) })
		}
	}
	return func() {
		for at, each := range args {
			var subject any = at - receivers
			if at < receivers {
				subject = "receiver"
			} else if terms[at-receivers].Kind == "recorder" {
				t.Observed = append(t.Observed, observation{subject, t.valueOf(t.recorded, 0)})
			}
			if before[at] == nil {
				continue
			}
			if changed := changeOf(before[at], t.look(func() *value { return t.stateOf(each) })); changed != nil {
				t.Observed = append(t.Observed, observation{subject, changed})
			}
		}
	}
}

// isWatched leaves out what is observed in a way of its own, or changes by being read.
func isWatched(each term) bool {
	return each.Kind == "struct" || each.Kind == "list" || each.Kind == "map" || each.Kind == "made" || each.Kind == "sample"
}

func (t *trial) stateOf(of reflect.Value) *value {
	if of.Kind() == reflect.Interface && !of.IsNil() && of.Elem().Type().String() == "*bytes.Buffer" {
		of = of.Elem()
	}
	if of = reflect.Indirect(of); !of.IsValid() {
		return null
	} else if of.Kind() == reflect.Struct {
		return t.recordOf(of, 0, true)
	}
	return t.valueOf(of, 0)
}

// changeOf is nil where nothing changed. Of a struct it has the changed fields alone.
func changeOf(before, after *value) *value {
	if reflect.DeepEqual(before, after) {
		return nil
	}
	if before.Fields == nil || after.Fields == nil || len(*before.Fields) != len(*after.Fields) {
		return after
	}
	var changed []field
	for at, each := range *after.Fields {
		now, old := each[1].(*value), (*before.Fields)[at][1].(*value)
		if !reflect.DeepEqual(now, old) && !(isEmpty(now) && isEmpty(old) && (now.Fields == nil) == (old.Fields == nil)) {
			changed = append(changed, each)
		}
	}
	if len(changed) == 0 {
		return nil
	}
	return partial(after.Of, changed...)
}

// isEmpty holds of a map or slice that was only made, as it does of nil.
func isEmpty(of *value) bool {
	if of.Fields == nil {
		return of == null || of.Items != nil && len(*of.Items) == 0
	}
	for _, each := range *of.Fields {
		if !isEmpty(each[1].(*value)) {
			return false
		}
	}
	return true
}

// observeSetting adds the response, the calls that the fakes got, and the files.
func (t *trial) observeSetting(each *plan) {
	if response := t.response(); response != nil {
		t.Observed = append([]observation{{"output", response}}, t.Observed...)
	}
	if calls := t.callsToFakes(); len(calls) > 0 {
		t.Observed = append(t.Observed, observation{"stub", partial("", calls...)})
	}
	if files := t.changedFiles(each); len(files) > 0 {
		t.Observed = append(t.Observed, observation{"files", partial("", files...)})
	}
}

// callsToFakes passes over a type with several fakes, which a test would have to tell apart.
func (t *trial) callsToFakes() (calls []field) {
	counts := map[reflect.Type]int{}
	for _, fake := range t.fakes {
		counts[fake.Type()]++
	}
	for _, fake := range t.fakes {
		var logs []field
		for at := 0; at < fake.Elem().NumField(); at++ {
			if name := fake.Type().Elem().Field(at).Name; len(name) > 5 && name[len(name)-5:] == "Calls" {
				logs = append(logs, field{name, t.valueOf(exposed(fake.Elem().Field(at)), 1)})
			}
		}
		if counts[fake.Type()] == 1 && len(logs) > 0 {
			calls = append(calls, field{t.fakeTypes[fake.Type()], partial("", logs...)})
		}
	}
	return calls
}

// agreed hides the parts of an outcome that differ in another run of the same case.
func agreed(first, second *outcome) *outcome {
	isSame := first.Ending == second.Ending && reflect.DeepEqual(first.Thrown, second.Thrown) &&
		reflect.DeepEqual(first.Lines, second.Lines) && len(first.Observed) == len(second.Observed)
	if !isSame {
		first.Ending, first.Thrown, first.Observed = "unsteady", nil, []observation{}
	}
	for at, each := range first.Observed {
		first.Observed[at].Value = shared(each.Value, second.Observed[at].Value)
	}
	return first
}

func shared(one, other *value) *value {
	switch {
	case reflect.DeepEqual(one, other):
	case one.Items != nil && other.Items != nil && len(*one.Items) == len(*other.Items) && one.Length == other.Length:
		for at, item := range *one.Items {
			(*one.Items)[at] = shared(item, (*other.Items)[at])
		}
	case one.Fields != nil && other.Fields != nil && len(*one.Fields) == len(*other.Fields):
		for at, each := range *one.Fields {
			if twin := (*other.Fields)[at]; twin[0] == each[0] {
				(*one.Fields)[at][1] = shared(each[1].(*value), twin[1].(*value))
			} else {
				return opaque
			}
		}
	default:
		return opaque
	}
	return one
}
