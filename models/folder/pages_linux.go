package folder

import "syscall"

// preferHugePages spares a fresh buffer thousands of page faults when it is filled,
// and the search as many misses in the address cache. It is only advice.
func preferHugePages(buffer []byte) { _ = syscall.Madvise(buffer, syscall.MADV_HUGEPAGE) }
