package sandbox

// Level is a strength of isolation.
type Level string

// The levels, strongest first.
const (
	// Full uses namespaces, seccomp and cgroups.
	Full Level = "full"
	// Namespaces uses namespaces and seccomp, and watches memory from outside.
	Namespaces Level = "namespaces"
	// Landlock uses Landlock and seccomp, and watches memory from outside.
	Landlock Level = "landlock"
	// None applies the limits and isolates nothing.
	None Level = "none"
)
