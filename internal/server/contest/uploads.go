package contest

import (
	"github.com/onlinejudge/onlinejudge/internal/server/core"
	"github.com/onlinejudge/onlinejudge/problems"
)

func (c *Contest) wording() core.Wording {
	return core.Wording{Languages: c.Languages, Staff: "the jury"}
}

func (c *Contest) uploads() core.Uploads {
	return core.Uploads{MaxSize: c.Config.SubmissionSize, Wording: c.wording()}
}

// TooLarge is the refusal of a submission that passes the size limit.
func (c *Contest) TooLarge() error { return c.uploads().TooLarge() }

// Unpack is [core.Uploads.Unpack] within the contest's limits.
func (c *Contest) Unpack(sent []problems.File) ([]problems.File, error) {
	return c.uploads().Unpack(sent)
}

// Unzip unpacks a submission that came as a zip with no name.
func (c *Contest) Unzip(data []byte) ([]problems.File, error) {
	return c.Unpack([]problems.File{{Name: "submission.zip", Data: data}})
}

// Zip packs files, as the Contest API carries a submission.
func Zip(files []problems.File) ([]byte, error) { return core.Zip(files) }
