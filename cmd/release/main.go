// Release builds an archive of cistron for each system, and their checksums.
// Run it at the top of a git checkout; the version comes from the commit's tag.
//
//	go run ./cmd/release [-o DIR] [OS/ARCH...]
//
// The same commit and Go version give the same bytes on any machine.
package main

import (
	"bytes"
	"crypto/sha256"
	"debug/buildinfo"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const allTargets = "linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64"

func main() {
	dir := flag.String("o", "dist", "write the archives to this `folder`")
	flag.Parse()
	targets := flag.Args()
	if len(targets) == 0 {
		targets = strings.Fields(allTargets)
	}
	if err := release(*dir, targets); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func release(dir string, targets []string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	manual, err := manualFiles()
	if err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, target := range targets {
		name, archive, err := pack(target, manual)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		if err := os.WriteFile(filepath.Join(dir, name), archive, 0o666); err != nil {
			return err
		}
		fmt.Println(filepath.Join(dir, name))
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
	}
	return os.WriteFile(filepath.Join(dir, "SHA256SUMS"), sums.Bytes(), 0o666)
}

// pack returns the archive for one target, and its file name.
func pack(target string, manual []file) (name string, archive []byte, err error) {
	goos, goarch, ok := strings.Cut(target, "/")
	if !ok {
		return "", nil, fmt.Errorf("write a target as OS/ARCH, such as %s", allTargets)
	}
	binary, err := build(goos, goarch)
	if err != nil {
		return "", nil, err
	}
	info, err := buildinfo.Read(bytes.NewReader(binary.data))
	if err != nil {
		return "", nil, err
	}
	notices, err := licenceFiles(info)
	if err != nil {
		return "", nil, err
	}
	committed, err := commitTime()
	if err != nil {
		return "", nil, err
	}
	c := contents{
		folder: fmt.Sprintf("cistron_%s_%s_%s", strings.TrimPrefix(info.Main.Version, "v"), goos, goarch),
		time:   committed,
		files:  append(append([]file{binary}, manual...), notices...),
	}
	if goos == "windows" {
		archive, err = c.zip()
		return c.folder + ".zip", archive, err
	}
	archive, err = c.tarGz()
	return c.folder + ".tar.gz", archive, err
}

// build compiles a binary that needs no C library and runs on the oldest
// processor of its architecture, whatever the maintainer's own settings.
func build(goos, goarch string) (file, error) {
	temp, err := os.MkdirTemp("", "cistron-release-")
	if err != nil {
		return file{}, err
	}
	defer os.RemoveAll(temp)
	binary := file{name: "cistron", executable: true}
	if goos == "windows" {
		binary.name += ".exe"
	}
	path := filepath.Join(temp, binary.name)
	cmd := exec.Command("go", "build", "-trimpath", "-buildvcs=true", "-ldflags=-s -w", "-o", path, "./cmd/cistron")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+goos, "GOARCH="+goarch, "GOAMD64=v1", "GOARM64=v8.0")
	if _, err := output(cmd); err != nil {
		return file{}, err
	}
	binary.data, err = os.ReadFile(path)
	return binary, err
}

// output runs cmd and returns its standard output without the last line end.
func output(cmd *exec.Cmd) (string, error) {
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", cmd, err)
	}
	return strings.TrimSpace(string(out)), nil
}
