//go:build !amd64

package bases

func copyVector(_, _ []byte) (written, read int) { return 0, 0 }
