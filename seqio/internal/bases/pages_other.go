//go:build !linux

package bases

func mapPages([]byte) {}
