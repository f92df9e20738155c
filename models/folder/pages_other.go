//go:build !linux

package folder

func preferHugePages([]byte) {}
