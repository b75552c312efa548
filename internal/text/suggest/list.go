package suggest

import (
	"fmt"
	"strings"
)

// List joins names for a message. Past the first most of them, it only says how many more there are.
func List(names []string, most int) string {
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
