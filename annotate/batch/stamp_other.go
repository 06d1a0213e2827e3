//go:build !linux && !darwin

package batch

import "io/fs"

func changeTime(fs.FileInfo) int64 { return 0 }
