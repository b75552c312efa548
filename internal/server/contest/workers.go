package contest

import "github.com/onlinejudge/onlinejudge/internal/cluster/status"

// Workers returns the cluster's status, or nil if the server judges alone.
func (c *Contest) Workers() *status.Cluster {
	cluster, is := c.Judges.(interface {
		Status(waiting []string) status.Cluster
	})
	if !is {
		return nil
	}
	var waiting []string
	for _, task := range c.Queue() {
		if !task.Running {
			waiting = append(waiting, task.Language)
		}
	}
	return new(cluster.Status(waiting))
}
