package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"time"
)

// manualFiles returns what ships beside the binary: the docs, and the sample
// data and workflow that their commands use. Only tracked files count, so that
// results left in the checkout stay out.
func manualFiles() ([]file, error) {
	if _, err := os.Stat("cmd/cistron"); err != nil {
		return nil, errors.New("run this at the top of the checkout")
	}
	list, err := output(exec.Command("git", "ls-files", "-z", "--",
		"LICENSE", "README.md", "CHANGELOG.md", "docs", "testdata", "workflow", ":!*.go"))
	if err != nil {
		return nil, err
	}
	var files []file
	for name := range strings.SplitSeq(strings.TrimSuffix(list, "\x00"), "\x00") {
		data, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		files = append(files, file{name, data, strings.HasPrefix(string(data), "#!")})
	}
	return files, nil
}

// licenceFiles returns the licences of Go and of each module in a binary, which
// ask to be passed on with it.
func licenceFiles(info *debug.BuildInfo) ([]file, error) {
	goroot, err := output(exec.Command("go", "env", "GOROOT"))
	if err != nil {
		return nil, err
	}
	files, err := licencesIn(goroot, "go")
	if err != nil {
		return nil, err
	}
	list := exec.Command("go", "list", "-m", "-f", "{{.Dir}}")
	for _, module := range info.Deps {
		list.Args = append(list.Args, module.Path)
	}
	dirs, err := output(list)
	if err != nil {
		return nil, err
	}
	for i, dir := range strings.Split(dirs, "\n") {
		found, err := licencesIn(dir, info.Deps[i].Path)
		if err != nil {
			return nil, err
		}
		files = append(files, found...)
	}
	return files, nil
}

func licencesIn(dir, module string) ([]file, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var files []file
	for _, entry := range entries {
		stem, _, _ := strings.Cut(strings.ToUpper(entry.Name()), ".")
		if entry.IsDir() || !slices.Contains([]string{"LICENSE", "LICENCE", "UNLICENSE", "COPYING", "NOTICE"}, stem) {
			continue
		}
		data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			return nil, err
		}
		files = append(files, file{name: path.Join("licenses", module, entry.Name()), data: data})
	}
	if len(files) == 0 {
		fmt.Fprintf(os.Stderr, "release: %s has no licence file; check its terms\n", module)
	}
	return files, nil
}

func commitTime() (time.Time, error) {
	text, err := output(exec.Command("git", "log", "-1", "--no-show-signature", "--format=%ct"))
	if err != nil {
		return time.Time{}, err
	}
	seconds, err := strconv.ParseInt(text, 10, 64)
	return time.Unix(seconds, 0).UTC(), err
}
