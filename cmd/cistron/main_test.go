package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/cistron-hmm/cistron/internal/testenv"
)

// TestMain puts this test binary on the PATH as cistron, for the scripts and
// for tests that call exec.Command("cistron", ...).
func TestMain(m *testing.M) {
	// The race detector otherwise holds every successful run back for a second.
	_ = os.Setenv("GORACE", "atexit_sleep_ms=0 "+os.Getenv("GORACE"))
	if filepath.Base(os.Args[0]) == "prodigal" { // A link that a script has made.
		main()
	}
	testscript.Main(m, map[string]func(){"cistron": main})
}

// TestScripts runs testdata/script/*.txtar. Beyond testscript's own language,
// a script has
//
//	$TESTDATA           the project's testdata folder
//	$REPO               the project's root
//	status N CMD ARG... runs CMD like exec, and requires exit status N
//	need TOOL...        skips the script if a program is missing, or fails in CI
//	python VAR MODULE   likewise sets $VAR to a Python that has MODULE
//	shared VAR PATH     likewise sets $VAR to a file of the shared data
func TestScripts(t *testing.T) {
	repo, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	type testKey struct{}
	test := func(ts *testscript.TestScript) testing.TB {
		tb, _ := ts.Value(testKey{}).(testing.TB)
		return tb
	}
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: os.Getenv("CISTRON_UPDATE") != "",
		Setup: func(env *testscript.Env) error {
			env.Values[testKey{}] = env.T()
			env.Setenv("REPO", repo)
			env.Setenv("TESTDATA", filepath.Join(repo, "testdata"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				got, err := 0, ts.Exec(args[1], args[2:]...)
				if exit, ok := errors.AsType[*exec.ExitError](err); ok {
					got, err = exit.ExitCode(), nil
				}
				ts.Check(err)
				if strconv.Itoa(got) != args[0] {
					ts.Fatalf("exit status %d, want %s", got, args[0])
				}
			},
			"need": func(ts *testscript.TestScript, _ bool, args []string) {
				for _, tool := range args {
					testenv.Tool(test(ts), tool)
				}
			},
			"python": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Setenv(args[0], testenv.Python(test(ts), args[1]))
			},
			"shared": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Setenv(args[0], testenv.Shared(test(ts), args[1]))
			},
		},
	})
}
