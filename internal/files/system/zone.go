package system

import (
	"os"
	"strings"
)

// ZoneName returns the name that this host gives its time zone, or "" if it has none. The name may be unknown to
// the IANA database.
func ZoneName() string {
	if name, isSet := os.LookupEnv("TZ"); isSet && name == "" {
		return "UTC"
	} else if name = strings.TrimPrefix(name, ":"); isSet && name != localZoneFile {
		return zoneOfPath(name)
	}
	if target, err := os.Readlink(localZoneFile); err == nil {
		return zoneOfPath(target)
	} else if os.IsNotExist(err) {
		return "UTC"
	}
	name, _ := os.ReadFile("/etc/timezone") // Without it, nothing names the copy in localZoneFile.
	return strings.TrimSpace(string(name))
}

const localZoneFile = "/etc/localtime"

// zoneOfPath returns Europe/Berlin for /usr/share/zoneinfo/Europe/Berlin, and any other text as it is.
func zoneOfPath(path string) string {
	if _, name, found := strings.Cut(path, "zoneinfo/"); found {
		return strings.TrimPrefix(name, "posix/")
	}
	return path
}
