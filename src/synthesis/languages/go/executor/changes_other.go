//go:build !linux

package healprobe

// Only Linux can filter the system calls of one thread.
func forbidChanges() (isGone func() bool) { return never }
