package healprobe

import (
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
	stopIf(ending, always)
}

func always() bool { return true }
func never() bool  { return false }

func stopIf(ending string, applies func() bool) {
	trace.Lock()
	defer trace.Unlock()
	if trace.plan != nil && applies() {
		interrupt(ending)
	}
}

// Path lets through only a place in the case's own folder.
func Path(name string) string {
	stopIf("blocked", func() bool { return !isInFolder(name) })
	return name
}

// The caller holds the lock.
func isInFolder(name string) bool {
	return trace.plan.HasFolder && strings.HasPrefix(filepath.Clean(name)+"/", trace.folder+"/")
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
