package healprobe

import (
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"unsafe"
)

var (
	errorType = reflect.TypeOf((*error)(nil)).Elem()
	// The types that Go gives a literal, where any type will do.
	literalTypes = map[string]any{"int": 0, "float": 0.0, "string": "", "bool": false, "list": []any{}, "map": map[string]any{}}
)

// term is Term in messages.ts. heal has checked it against its type.
type term struct {
	Kind    string
	Text    string
	Names   []string
	Items   []term
	Request *request
}

func (t *trial) buildArguments(function reflect.Type, args []reflect.Value, terms []term) []reflect.Value {
	for _, each := range terms {
		if last := function.NumIn() - 1; function.IsVariadic() && len(args) >= last {
			args = append(args, t.build(each, function.In(last).Elem()))
		} else {
			args = append(args, t.build(each, function.In(len(args))))
		}
	}
	return args
}

func (t *trial) build(each term, wanted reflect.Type) reflect.Value {
	built := reflect.New(wanted).Elem()
	if ready := t.ready(each, wanted); ready.IsValid() {
		built.Set(ready)
		return built
	}
	switch {
	case each.Kind == "zero":
	case wanted.Kind() == reflect.Pointer:
		built.Set(t.build(each, wanted.Elem()).Addr())
	case wanted.Kind() == reflect.Interface:
		built.Set(t.build(each, reflect.TypeOf(literalTypes[each.Kind])))
	default:
		t.fill(built, each)
	}
	return built
}

// ready gives the value of a term that is no literal.
func (t *trial) ready(each term, wanted reflect.Type) reflect.Value {
	switch each.Kind {
	case "sample":
		return reflect.ValueOf(t.Samples[each.Text]())
	case "made":
		function := reflect.ValueOf(t.Functions[each.Text])
		return function.Call(t.buildArguments(function.Type(), nil, each.Items))[0]
	case "fake":
		fake := t.build(term{Kind: "struct", Names: each.Names, Items: each.Items}, reflect.TypeOf(t.Fakes[each.Text]))
		t.fakes = append(t.fakes, fake)
		return fake
	case "reader":
		return reflect.ValueOf(strings.NewReader(each.Text))
	case "writer":
		return reflect.ValueOf(t.responseWriter())
	case "request":
		return reflect.ValueOf(t.newRequest(each.Request))
	case "recorder":
		return t.newRecorder(wanted, each.Text)
	}
	return reflect.Value{}
}

func (t *trial) fill(built reflect.Value, each term) {
	switch each.Kind {
	case "bool":
		built.SetBool(each.Text == "true")
	case "int", "float":
		number, _ := strconv.ParseFloat(each.Text, 64)
		built.Set(reflect.ValueOf(number).Convert(built.Type()))
	case "string":
		built.Set(reflect.ValueOf(each.Text).Convert(built.Type()))
	case "path":
		built.SetString(filepath.Join(t.Folder, each.Text))
	case "struct":
		for at, name := range each.Names {
			field := exposed(built.FieldByName(name))
			field.Set(t.build(each.Items[at], field.Type()))
		}
	case "map":
		built.Set(reflect.MakeMap(built.Type()))
		for at := 0; at < len(each.Items); at += 2 {
			built.SetMapIndex(t.build(each.Items[at], built.Type().Key()), t.build(each.Items[at+1], built.Type().Elem()))
		}
	case "list":
		if built.Kind() == reflect.Slice {
			built.Set(reflect.MakeSlice(built.Type(), len(each.Items), len(each.Items)))
		}
		for at, item := range each.Items {
			built.Index(at).Set(t.build(item, built.Type().Elem()))
		}
	}
}

// newRecorder makes a callback that collects one of its arguments, and returns zero values.
func (t *trial) newRecorder(wanted reflect.Type, parameter string) reflect.Value {
	index, _ := strconv.Atoi(parameter)
	calls := reflect.New(reflect.SliceOf(wanted.In(index))).Elem()
	t.recorded = calls
	return reflect.MakeFunc(wanted, func(args []reflect.Value) (results []reflect.Value) {
		calls.Set(reflect.Append(calls, args[index]))
		for at := 0; at < wanted.NumOut(); at++ {
			results = append(results, reflect.Zero(wanted.Out(at)))
		}
		return results
	})
}

// exposed lifts reflect's ban on unexported fields, which a test in the package may use. The field must have an address.
func exposed(field reflect.Value) reflect.Value {
	return reflect.NewAt(field.Type(), unsafe.Pointer(field.UnsafeAddr())).Elem()
}

func addressable(value reflect.Value) reflect.Value {
	copied := reflect.New(value.Type()).Elem()
	copied.Set(value)
	return copied
}

func isNil(value reflect.Value) bool {
	switch value.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Slice, reflect.Map, reflect.Func, reflect.Chan:
		return value.IsNil()
	}
	return false
}
