// Package asmgen holds the avo programs that write cistron's vector kernels,
// one folder for each package that has some. It is a module of its own, so that
// users need none of its dependencies. Run "go generate ./..." here.
package asmgen
