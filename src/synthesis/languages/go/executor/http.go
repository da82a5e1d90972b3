package healprobe

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"sort"
	"strconv"
	"strings"
)

// request is PlannedRequest in messages.ts.
type request struct {
	Method, Target, Body, RemoteAddr, User, Password string
	Headers, PathValues, Cookies                     [][2]string
	IsCanceled                                       bool
}

// sentRequest has a copy from before the code saw it.
type sentRequest struct{ now, before *http.Request }

func (t *trial) responseWriter() *httptest.ResponseRecorder {
	if t.recorder == nil {
		t.recorder = httptest.NewRecorder()
	}
	return t.recorder
}

// newRequest does what writing/request.ts writes.
func (t *trial) newRequest(planned *request) *http.Request {
	var body io.Reader
	if planned.Body != "" {
		body = strings.NewReader(planned.Body)
	}
	made := httptest.NewRequest(planned.Method, planned.Target, body)
	for _, each := range planned.Headers {
		made.Header.Set(each[0], each[1])
	}
	for _, each := range planned.PathValues {
		any(made).(interface{ SetPathValue(name, value string) }).SetPathValue(each[0], each[1])
	}
	for _, each := range planned.Cookies {
		made.AddCookie(&http.Cookie{Name: each[0], Value: each[1]})
	}
	if planned.User != "" {
		made.SetBasicAuth(planned.User, planned.Password)
	}
	if planned.RemoteAddr != "" {
		made.RemoteAddr = planned.RemoteAddr
	}
	if planned.IsCanceled {
		canceled, cancel := context.WithCancel(made.Context())
		cancel()
		made = made.WithContext(canceled)
	}
	t.request = &sentRequest{made, made.Clone(made.Context())}
	return made
}

// serve sends a request to a handler, or to what a middleware makes of the sample handler.
func (t *trial) serve(result reflect.Value, planned *request) {
	if result.Kind() == reflect.Func && result.Type().NumIn() == 1 {
		result = result.Call([]reflect.Value{reflect.ValueOf(t.Samples["next"]())})[0]
	}
	if result.Kind() == reflect.Func {
		result = result.Convert(reflect.TypeOf(http.HandlerFunc(nil)))
	}
	result.Interface().(http.Handler).ServeHTTP(t.responseWriter(), t.newRequest(planned))
}

// response has the headers that the target's file names, and what the code changed in the request.
func (t *trial) response() *value {
	if t.recorder == nil {
		return nil
	}
	fields := []field{{"status", number(strconv.Itoa(t.recorder.Code))}, {"body", text(t.recorder.Body.String())}}
	for _, name := range namesIn(t.recorder.Header()) {
		if at := sort.SearchStrings(t.Headers, strings.ToLower(name)); at < len(t.Headers) && strings.EqualFold(t.Headers[at], name) {
			fields = append(fields, field{"header " + name, text(t.recorder.Header().Get(name))})
		}
	}
	if t.request != nil {
		fields = append(fields, t.request.changes()...)
	}
	return partial("response", fields...)
}

func (sent *sentRequest) changes() (fields []field) {
	note := func(name, before, now string) {
		if before != now {
			fields = append(fields, field{name, text(now)})
		}
	}
	for _, name := range namesIn(sent.before.Header, sent.now.Header) {
		note("request header "+name, sent.before.Header.Get(name), sent.now.Header.Get(name))
	}
	note("request RemoteAddr", sent.before.RemoteAddr, sent.now.RemoteAddr)
	note("request URL.Path", sent.before.URL.Path, sent.now.URL.Path)
	return fields
}

func namesIn(headers ...http.Header) (names []string) {
	seen := map[string]bool{}
	for _, header := range headers {
		for name := range header {
			if !seen[name] {
				seen[name], names = true, append(names, name)
			}
		}
	}
	sort.Strings(names)
	return names
}
