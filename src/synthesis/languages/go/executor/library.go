package healprobe

import (
	"errors"
	"net"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"strings"
	_ "unsafe" // For linkname.
)

// A library has no guards, so it is watched at the two places that the standard library keeps for its own tests.
// Replacing a file of the standard library would do more, but would build every dependency anew.

// fileLog is Interface in internal/testlog, by which `go test` learns which files a test has used.
type fileLog interface {
	Getenv(name string)
	Stat(name string)
	Open(name string)
	Chdir(name string)
}

//go:linkname setFileLog internal/testlog.SetLogger
func setFileLog(fileLog)

//go:linkname openSocket net.socketFunc
var openSocket func(family, kind, protocol int) (int, error)

// Tables that the standard library itself reads.
var systemFile = regexp.MustCompile(`^/dev/(null|u?random)$|^/usr/(local/)?share/mime/|^/etc/(.*/)?mime\.types$`)

// isSpoilt says that a library has reached the machine in set-up that it does once. Later cases would pass unmarked,
// though each reaches it as a test of its own. The trace's lock guards it.
var isSpoilt bool

func needsRestart() bool {
	trace.Lock()
	defer trace.Unlock()
	return isSpoilt
}

type fileWatch struct{}

func (fileWatch) Getenv(string)    {}
func (fileWatch) Chdir(string)     { stopIfReached(always) }
func (fileWatch) Stat(name string) { fileWatch{}.Open(name) }

// Open is also told of a program that is started. The way down to the case's folder is walked to resolve it.
func (fileWatch) Open(name string) {
	stopIfReached(func() bool {
		isAbove := trace.plan.HasFolder && strings.HasPrefix(trace.folder, filepath.Clean(name)+"/")
		return !isInFolder(name) && !isAbove && !systemFile.MatchString(name)
	})
}

func watchLibraries() {
	setFileLog(fileWatch{})
	// The C library's resolver would open its sockets unseen.
	net.DefaultResolver = &net.Resolver{PreferGo: true}
	openSocket = func(int, int, int) (int, error) {
		reached(always)
		return -1, errors.New("healprobe: blocked")
	}
}

// stopIfReached also keeps the call from being made, but only where a panic is recovered: on the case's own goroutine.
func stopIfReached(applies func() bool) {
	if reached(applies) && isInside("(*trial).perform") {
		Stop("blocked")
	}
}

// reached marks the case as blocked, and says whether it has.
func reached(applies func() bool) bool {
	trace.Lock()
	defer trace.Unlock()
	if trace.plan == nil || !applies() {
		return false
	}
	trace.interruption = "blocked"
	isSpoilt = isSpoilt || isInside("sync.(*Once)")
	return true
}

func isInside(function string) bool { return strings.Contains(string(debug.Stack()), function) }
