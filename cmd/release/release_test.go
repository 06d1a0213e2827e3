package main

import (
	"archive/zip"
	"bytes"
	"debug/elf"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/cistron-hmm/cistron/internal/testenv"
)

func run(t *testing.T, dir string, command ...string) string {
	t.Helper()
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = dir
	out, err := output(cmd)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

// checkout returns the top of the checkout, if there is a git history to release.
func checkout(t *testing.T) string {
	if runtime.GOOS != "linux" || testing.Short() {
		t.Skip("builds Linux binaries")
	}
	testenv.Tool(t, "git")
	root := testenv.Root(t)
	if _, err := os.Stat(filepath.Join(root, ".git")); err != nil {
		t.Skip("needs a git checkout")
	}
	return root
}

// checkBinary sees that a binary is static, and annotates a genome in an empty
// folder with an empty environment.
func checkBinary(t *testing.T, binary, genome string) {
	t.Helper()
	program, err := elf.Open(binary)
	if err != nil {
		t.Fatal(err)
	}
	defer program.Close()
	if libraries, err := program.ImportedLibraries(); err != nil || len(libraries) > 0 {
		t.Errorf("the binary needs the libraries %v (%v)", libraries, err)
	}
	if genes := strings.Count(run(t, t.TempDir(), "env", "-i", binary, "annotate", "-q", genome), "\tCDS\t"); genes < 500 {
		t.Errorf("found %d genes in 929 kb", genes)
	}
}

func TestArchive(t *testing.T) {
	t.Chdir(checkout(t))
	dist := t.TempDir()
	if err := release(dist, []string{"linux/" + runtime.GOARCH}); err != nil {
		t.Fatal(err)
	}
	archive, _, _ := strings.Cut(run(t, dist, "sha256sum", "--check", "--strict", "SHA256SUMS"), ":")
	run(t, dist, "tar", "-xzf", archive)
	folder := filepath.Join(dist, strings.TrimSuffix(archive, ".tar.gz"))
	checkBinary(t, filepath.Join(folder, "cistron"), filepath.Join(folder, "testdata/genome.fna.gz"))
	for _, name := range []string{"LICENSE", "licenses/github.com/spf13/cobra/LICENSE.txt", "docs/batch.md", "workflow/Snakefile"} {
		if _, err := os.Stat(filepath.Join(folder, name)); err != nil {
			t.Error(err)
		}
	}
}

// The module's public path is pointed at a file URL of this repository, so "go
// install" goes the way it does for users: git, a module zip, no checkout.
func TestInstallFromGitURL(t *testing.T) {
	const module = "github.com/cistron-hmm/cistron"
	root, temp := checkout(t), t.TempDir()
	// Dependencies come from the usual cache, which this version must not enter.
	proxy := "file://" + run(t, root, "go", "env", "GOMODCACHE") + "/cache/download," + run(t, root, "go", "env", "GOPROXY")
	run(t, temp, "git", "clone", "--quiet", "--bare", root, "cistron.git")
	run(t, temp, "git", "-C", "cistron.git", "tag", "--force", "v0.999.0")
	run(t, temp, "env", "CGO_ENABLED=0", "GOBIN="+temp, "GOMODCACHE="+filepath.Join(temp, "modules"),
		"GOPROXY="+proxy, "GONOPROXY="+module, "GOSUMDB=off",
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://"+temp+"/cistron.git.insteadOf", "GIT_CONFIG_VALUE_0=https://"+module,
		"GIT_ALLOW_PROTOCOL=file",
		"go", "install", "-modcacherw", "-trimpath", module+"/cmd/cistron@v0.999.0")
	checkBinary(t, filepath.Join(temp, "cistron"), filepath.Join(root, "testdata/genome.fna.gz"))
}

func TestZip(t *testing.T) {
	data, err := contents{"top", time.Unix(1e9, 0), []file{{"docs/a.md", []byte("text"), false}}}.zip()
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := fs.ReadFile(archive, "top/docs/a.md"); string(got) != "text" {
		t.Errorf("read %q, %v", got, err)
	}
}
