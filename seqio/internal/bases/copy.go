// Package bases collects the letters of sequences: a fast copy for the usual
// letters, and storage that takes few allocations.
package bases

// plain maps A, C, G, T and N in either case to upper case, and all else to zero.
var plain = [256]byte{
	'A': 'A', 'C': 'C', 'G': 'G', 'T': 'T', 'N': 'N',
	'a': 'A', 'c': 'C', 'g': 'G', 't': 'T', 'n': 'N',
}

// Copy copies A, C, G, T and N from src to dst in upper case, passing over line
// ends, until either slice ends or any other byte comes. It may overwrite dst
// beyond what it reports as written; read-written is the number of line ends.
func Copy(dst, src []byte) (written, read int) {
	written, read = copyVector(dst, src)
	if read < len(src) && plain[src[read]] == 0 && src[read] != '\n' {
		return written, read
	}
	w, r := copyScalar(dst[written:], src[read:])
	return written + w, read + r
}

func copyScalar(dst, src []byte) (written, read int) {
	for read, c := range src {
		if letter := plain[c]; letter != 0 && uint(written) < uint(len(dst)) {
			dst[written] = letter
			written++
		} else if c != '\n' {
			return written, read
		}
	}
	return written, len(src)
}
