package healprobe

import (
	"fmt"
	"math"
	"reflect"
	"regexp"
	"sort"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

const (
	maxDepth = 4
	maxItems = 12
	maxText  = 300
	// A number this near to the present, in seconds or finer units, is taken for a timestamp.
	nearNow = 0.02
)

var (
	null   = &value{Kind: "null"}
	opaque = &value{Kind: "opaque"}
	// An address, or a year that the clock gave.
	unsteadyText = regexp.MustCompile(fmt.Sprintf(`0x[\da-f]{8}|\b(%d|%d|%d)\b`, time.Now().Year()-1, time.Now().Year(), time.Now().Year()+1))
)

// value is Value in model/values.ts.
type value struct {
	Kind    string    `json:"kind"`
	Text    string    `json:"text,omitempty"`
	Value   any       `json:"value,omitempty"`
	Items   *[]*value `json:"items,omitempty"`
	Fields  *[]field  `json:"fields,omitempty"`
	Partial bool      `json:"partial,omitempty"`
	Of      string    `json:"of,omitempty"`
	Length  int       `json:"length,omitempty"`
}

// field is a name and a *value. A name that ends in a bracket is a call that gives a string.
type field [2]any

func text(content string) *value {
	if len(content) > maxText || !utf8.ValidString(content) || unsteadyText.MatchString(content) {
		return opaque
	}
	return &value{Kind: "string", Value: content}
}

func number(digits string) *value {
	size, _ := strconv.ParseFloat(digits, 64)
	for unit := float64(time.Now().Unix()); unit < 1e19; unit *= 1000 {
		if math.Abs(size/unit-1) < nearNow {
			return opaque
		}
	}
	if math.IsNaN(size) || math.Abs(size) >= 1<<53 {
		return opaque
	}
	return &value{Kind: "number", Text: digits}
}

func list(items []*value, of string) *value {
	return &value{Kind: "list", Items: &items, Of: of}
}

func partial(of string, fields ...field) *value {
	fields = append([]field{}, fields...)
	return &value{Kind: "record", Fields: &fields, Partial: true, Of: of}
}

// valueOf reads as much as a test in the package could.
func (ex *executor) valueOf(of reflect.Value, depth int) *value {
	switch {
	case isNil(of):
		return null
	case depth > maxDepth:
		return opaque
	case of.CanInt():
		return number(strconv.FormatInt(of.Int(), 10))
	case of.CanUint():
		return number(strconv.FormatUint(of.Uint(), 10))
	case of.CanFloat():
		return number(strconv.FormatFloat(of.Float(), 'f', -1, of.Type().Bits()))
	}
	switch of.Kind() {
	case reflect.Bool:
		return &value{Kind: "boolean", Value: of.Bool()}
	case reflect.String:
		return text(of.String())
	case reflect.Pointer:
		return ex.valueOf(of.Elem(), depth)
	case reflect.Interface:
		return ex.heldBy(of, depth)
	case reflect.Slice, reflect.Array:
		return ex.listOf(of, depth)
	case reflect.Map:
		return ex.mapOf(of, depth)
	case reflect.Struct:
		return ex.recordOf(of, depth, false)
	}
	return opaque
}

// heldBy reads an interface's value only where a literal would have the same type.
func (ex *executor) heldBy(of reflect.Value, depth int) *value {
	held := of.Elem()
	if err, ok := held.Interface().(error); ok && of.Type().Implements(errorType) && !isNil(held) {
		return partial("error", field{"Error()", text(err.Error())})
	}
	for kind, literal := range literalTypes {
		if held.Type() != reflect.TypeOf(literal) || isNil(held) {
			continue
		}
		found := ex.valueOf(held, depth)
		if kind == "float" && found != opaque && !strings.Contains(found.Text, ".") {
			found.Text += ".0"
		}
		return found
	}
	return opaque
}

func (ex *executor) listOf(of reflect.Value, depth int) *value {
	if of.Kind() == reflect.Slice && of.Type().Elem() == reflect.TypeOf(byte(0)) {
		return text(string(of.Bytes()))
	}
	items, shown := []*value{}, of.Len()
	if shown > maxItems {
		shown = 2
	}
	for at := 0; at < shown; at++ {
		items = append(items, ex.valueOf(of.Index(at), depth+1))
	}
	found := list(items, "")
	if shown < of.Len() {
		found.Length = of.Len()
	}
	return unlessBlank(found, items)
}

// unlessBlank hides a container of which nothing but the length could be checked. Such a test would fail on any addition.
func unlessBlank(container *value, items []*value) *value {
	for _, item := range items {
		if isTelling(item) {
			return container
		}
	}
	if len(items) > 0 {
		return opaque
	}
	return container
}

func isTelling(of *value) bool {
	if of.Fields == nil || !of.Partial && len(*of.Fields) == 0 {
		return of != opaque
	}
	for _, each := range *of.Fields {
		if isTelling(each[1].(*value)) {
			return true
		}
	}
	return false
}

// mapOf gives pairs in the order of their keys.
func (ex *executor) mapOf(of reflect.Value, depth int) *value {
	if of.Len() > maxItems {
		return opaque
	}
	pairs, items, keys := []*value{}, []*value{}, of.MapKeys()
	sort.Slice(keys, func(one, other int) bool { return fmt.Sprint(keys[one]) < fmt.Sprint(keys[other]) })
	for _, key := range keys {
		if key.Kind() == reflect.Pointer || !of.MapIndex(key).IsValid() {
			return opaque
		}
		item := ex.valueOf(of.MapIndex(key), depth+1)
		pairs, items = append(pairs, list([]*value{ex.valueOf(key, depth+1), item}, "")), append(items, item)
	}
	return unlessBlank(list(pairs, "map"), items)
}

// recordOf leaves out the fields that are zero, unless asked for all.
func (ex *executor) recordOf(of reflect.Value, depth int, all bool) *value {
	if !of.CanAddr() {
		of = addressable(of)
	}
	name := strings.SplitN(of.Type().Name(), "[", 2)[0]
	if moment, ok := of.Interface().(time.Time); ok && !moment.IsZero() {
		return partial(name, field{"UTC().String()", text(moment.UTC().String())})
	}
	fields, isPartial, isOpen := []field{}, false, of.NumField() == 0
	for at := 0; at < of.NumField(); at++ {
		declared, part := of.Type().Field(at), exposed(of.Field(at))
		isLock := strings.HasPrefix(declared.Type.PkgPath(), "sync")
		isReadable := !isLock && declared.Name != "_" && (declared.IsExported() || declared.PkgPath == ex.Path)
		isOpen, isPartial = isOpen || isReadable, isPartial || isLock || !isReadable && !part.IsZero()
		if isReadable && (all || !part.IsZero()) {
			fields = append(fields, field{declared.Name, ex.valueOf(part, depth+1)})
		}
	}
	if stringer, ok := of.Addr().Interface().(fmt.Stringer); ok && (!isOpen || of.Type().PkgPath() == "net/url") {
		return partial(name, field{"String()", textOf(stringer)})
	}
	return &value{Kind: "record", Fields: &fields, Partial: isPartial, Of: name}
}

func textOf(stringer fmt.Stringer) (found *value) {
	defer func() {
		if recover() != nil {
			found = opaque
		}
	}()
	return text(stringer.String())
}
