package healprobe

import (
	"runtime"
	"syscall"
	"unsafe"
)

// The system calls that change a file without opening it, of which no log tells.
var changes = []uint32{
	syscall.SYS_UNLINKAT, syscall.SYS_MKDIRAT, syscall.SYS_MKNODAT, syscall.SYS_LINKAT, syscall.SYS_SYMLINKAT,
	syscall.SYS_FCHMODAT, syscall.SYS_FCHOWNAT, syscall.SYS_TRUNCATE, syscall.SYS_UTIMENSAT,
}

const (
	setNoNewPrivileges = 38
	seccompFilter      = 2
	killThread, allow  = 0, 0x7fff0000
)

// The first thread would linger when it is killed, so no case may get it.
func init() { runtime.LockOSThread() }

// forbidChanges has this goroutine's thread killed when it makes one. The filter ends with the goroutine.
func forbidChanges() (isGone func() bool) {
	runtime.LockOSThread()
	// The number of the call is the first word of what a filter sees.
	filter := []syscall.SockFilter{{Code: syscall.BPF_LD | syscall.BPF_W | syscall.BPF_ABS}}
	for at, number := range changes {
		filter = append(filter, syscall.SockFilter{Code: syscall.BPF_JMP | syscall.BPF_JEQ, K: number, Jt: uint8(len(changes) - at)})
	}
	filter = append(filter, syscall.SockFilter{Code: syscall.BPF_RET, K: allow}, syscall.SockFilter{Code: syscall.BPF_RET, K: killThread})
	program := syscall.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	syscall.RawSyscall6(syscall.SYS_PRCTL, setNoNewPrivileges, 1, 0, 0, 0, 0)
	syscall.RawSyscall(syscall.SYS_PRCTL, syscall.PR_SET_SECCOMP, seccompFilter, uintptr(unsafe.Pointer(&program)))
	thread := syscall.Gettid()
	return func() bool { return syscall.Tgkill(syscall.Getpid(), thread, 0) == syscall.ESRCH }
}
