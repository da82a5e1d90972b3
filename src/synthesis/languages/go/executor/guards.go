package healprobe

import (
	"context"
	"errors"
	"net"
	"net/http"
	"path/filepath"
	"strings"
	"time"
)

const (
	// The second run of a case is on another weekday, at another hour, in another month and year.
	later    = (400*24+7)*time.Hour + 11*time.Minute + 13*time.Second
	maxPause = 10 * time.Millisecond
)

// Stop ends the case as "blocked" or "unsteady".
func Stop(ending string) {
	stopIf(ending, func() bool { return true })
}

func stopIf(ending string, applies func() bool) {
	trace.Lock()
	defer trace.Unlock()
	if trace.plan != nil && applies() {
		interrupt(ending)
	}
}

// Path lets through only a place in the case's own folder.
func Path(name string) string {
	stopIf("blocked", func() bool {
		return !trace.plan.HasFolder || !strings.HasPrefix(filepath.Clean(name)+"/", trace.folder+"/")
	})
	return name
}

// Variable lets through only one that the case sets or takes away.
func Variable(name string) string {
	stopIf("unsteady", func() bool {
		_, isArranged := trace.plan.Variables[name]
		trace.variables[name] = true
		return !isArranged
	})
	return name
}

// Pause lets through only a wait that nobody would notice.
func Pause(length time.Duration) time.Duration {
	stopIf("unsteady", func() bool { return length > maxPause })
	return length
}

// Now moves a reading of the clock to the day of this run.
func Now(now time.Time) time.Time { return now.Add(Since(0)) }

// Until is like Now.
func Until(length time.Duration) time.Duration { return length - Since(0) }

// Since is like Now.
func Since(length time.Duration) time.Duration {
	trace.Lock()
	defer trace.Unlock()
	// Sub gives its largest result for a time that was never set.
	if trace.isLater && length+later > length {
		return length + later
	}
	return length
}

// closeNetwork stops what libraries send by the usual ways. These run on goroutines of their own, so they must not panic.
func closeNetwork() {
	refuse := func(context.Context, string, string) (net.Conn, error) {
		trace.Lock()
		defer trace.Unlock()
		trace.interruption = "blocked"
		return nil, errors.New("healprobe: blocked")
	}
	net.DefaultResolver = &net.Resolver{PreferGo: true, Dial: refuse}
	if transport, ok := http.DefaultTransport.(*http.Transport); ok {
		transport.DialContext = refuse
	}
}
