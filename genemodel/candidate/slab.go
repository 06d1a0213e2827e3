package candidate

// A slab hands out many small slices from few allocations.
type slab[T any] struct{ free []T }

// keep returns a copy of items.
func (s *slab[T]) keep(items []T) []T {
	if cap(s.free)-len(s.free) < len(items) {
		s.free = make([]T, 0, max(len(items), min(2*cap(s.free), 1024), 32))
	}
	from := len(s.free)
	s.free = append(s.free, items...)
	return s.free[from:len(s.free):len(s.free)]
}
