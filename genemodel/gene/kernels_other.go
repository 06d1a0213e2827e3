//go:build !amd64

package gene

func translateBlocks(_, _ []byte, _ *[64]byte) int { return 0 }

func reverseComplementBlocks(_, _ []byte) int { return 0 }
