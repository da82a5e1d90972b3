package healprobe

import (
	"reflect"
	"regexp"
	"strings"
)

const maxSavedDepth = 3

var cacheName = regexp.MustCompile(`(?i)cache|pool|memo`)

// savedVariable is a package-level variable, or something that it points to, with its content as the program started.
type savedVariable struct {
	place, content reflect.Value
	// A map's or a slice's content, which a copy of the variable shares with it.
	items   reflect.Value
	isCache bool
}

func saveState(variables map[string]any) (saved []savedVariable) {
	for name, pointer := range variables {
		saved = save(saved, reflect.ValueOf(pointer).Elem(), cacheName.MatchString(name), 0)
	}
	return saved
}

// save goes into the module's own structs only. A library's, such as a logger or a pattern, may change by being used.
func save(saved []savedVariable, place reflect.Value, isCache bool, depth int) []savedVariable {
	home := place.Type().PkgPath()
	if place.Kind() == reflect.Struct && home != "sync/atomic" && place.Type().String() != "sync.Once" {
		for at := 0; at < place.NumField() && depth < maxSavedDepth && isInModule(home); at++ {
			saved = save(saved, exposed(place.Field(at)), isCache, depth+1)
		}
		return saved
	}
	saved = append(saved, savedVariable{place, addressable(place), itemsOf(place), isCache})
	if place.Kind() == reflect.Pointer && !place.IsNil() && depth < maxSavedDepth {
		return save(saved, place.Elem(), isCache, depth+1)
	}
	return saved
}

func isInModule(path string) bool {
	module := strings.TrimSuffix(reflect.TypeOf(savedVariable{}).PkgPath(), "healprobe")
	return path == "" || strings.HasPrefix(path+"/", module)
}

func itemsOf(place reflect.Value) (items reflect.Value) {
	if place.Kind() == reflect.Slice && !place.IsNil() {
		return reflect.AppendSlice(reflect.MakeSlice(place.Type(), 0, place.Len()), place)
	}
	if place.Kind() == reflect.Map && !place.IsNil() {
		items = reflect.MakeMap(place.Type())
		copyEntries(items, place)
	}
	return items
}

func copyEntries(to, from reflect.Value) {
	for _, key := range to.MapKeys() {
		to.SetMapIndex(key, reflect.Value{})
	}
	for entries := from.MapRange(); entries.Next(); {
		to.SetMapIndex(entries.Key(), entries.Value())
	}
}

// restoreState says whether the case left something that another test could meet. A cache or a value made once is not that.
func restoreState(saved []savedVariable) bool {
	isChanged, isLazy := false, false
	for _, each := range saved {
		if isSame(each.place, each.content) && (!each.items.IsValid() || hasSameItems(each.place, each.items)) {
			continue
		}
		isChanged, isLazy = isChanged || !each.isCache, isLazy || each.place.Type().String() == "sync.Once"
		each.place.Set(each.content)
		if each.items.Kind() == reflect.Map {
			copyEntries(each.place, each.items)
		} else if each.items.IsValid() {
			reflect.Copy(each.place, each.items)
		}
	}
	return isChanged && !isLazy
}

// isSame follows no reference.
func isSame(one, other reflect.Value) bool {
	switch one.Kind() {
	case reflect.Pointer, reflect.Map, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		return one.Pointer() == other.Pointer()
	case reflect.Slice:
		return one.Pointer() == other.Pointer() && one.Len() == other.Len()
	case reflect.Interface:
		return one.IsNil() == other.IsNil() && (one.IsNil() || one.Elem().Type() == other.Elem().Type() && isSame(one.Elem(), other.Elem()))
	case reflect.Struct:
		one, other = addressable(one), addressable(other)
		for at := 0; at < one.NumField(); at++ {
			if !isSame(exposed(one.Field(at)), exposed(other.Field(at))) {
				return false
			}
		}
		return true
	}
	return reflect.DeepEqual(one.Interface(), other.Interface())
}

func hasSameItems(place, items reflect.Value) bool {
	if place.Len() != items.Len() {
		return false
	}
	if place.Kind() == reflect.Slice {
		for at := 0; at < place.Len(); at++ {
			if !isSame(place.Index(at), items.Index(at)) {
				return false
			}
		}
		return true
	}
	for entries := items.MapRange(); entries.Next(); {
		if now := place.MapIndex(entries.Key()); !now.IsValid() || !isSame(now, entries.Value()) {
			return false
		}
	}
	return true
}
