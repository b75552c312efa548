package sandbox

import (
	"strings"
	"testing"
)

func TestAContainerWithVersion1CgroupsOffersRootToOtherUsers(t *testing.T) {
	for _, root := range []bool{false, true} {
		if got := cgroupRemedy(true, true, root); strings.Contains(got, "sudo judge") == root || !strings.Contains(got, "docker run") {
			t.Errorf("root is %v: %s", root, got)
		}
	}
}
