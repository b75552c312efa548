// Package cgroup limits and measures runs with Linux control groups, of either
// version. It creates groups only beneath the one that the process is in.
package cgroup
