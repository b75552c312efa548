package printout

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/kballard/go-shellquote"
)

// maxMessage bounds the bytes that are kept of a command's standard error.
const maxMessage = 1000

// ParseCommand splits a command into words as a shell would, but expands nothing. The program must exist.
func ParseCommand(line string) ([]string, error) {
	words, err := shellquote.Split(line)
	if err != nil {
		return nil, fmt.Errorf("%w; correct the quotes", err)
	}
	if len(words) == 0 {
		return nil, errors.New("the command is empty; give one that prints its standard input, such as lp")
	}
	for _, operator := range []string{"|", "||", "&&", ";", "<", ">", ">>"} {
		if slices.Contains(words, operator) {
			return nil, fmt.Errorf("%s needs a shell; use sh -c '...', or put the command in a script", operator)
		}
	}
	if _, err := exec.LookPath(words[0]); err != nil {
		return nil, fmt.Errorf("%w; install the program, or give its path", err)
	}
	return words, nil
}

// Print runs the command with the job's text on its standard input, and its details in the environment. When ctx
// ends, it kills the command with its children. An error includes the command's standard error. Standard output is
// discarded, as it may repeat the team's text.
func Print(ctx context.Context, command []string, job Job) error {
	var message messageBuffer
	process := exec.CommandContext(ctx, command[0], command[1:]...)
	process.Stdin = strings.NewReader(job.Text())
	process.Stderr = &message
	process.Env = append(os.Environ(),
		"JUDGE_PRINT_ID="+strconv.Itoa(job.ID),
		"JUDGE_PRINT_PAGES="+strconv.Itoa(Pages(job.Body)),
		"JUDGE_PRINT_TEAM_ID="+job.TeamID,
		"JUDGE_PRINT_TEAM_NAME="+job.TeamName,
		"JUDGE_PRINT_TEAM_LABEL="+job.TeamLabel,
		"JUDGE_PRINT_FILE_NAME="+job.Name,
	)
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	process.Cancel = func() error { return syscall.Kill(-process.Process.Pid, syscall.SIGKILL) }
	process.WaitDelay = time.Second
	err := process.Run()
	// The command has succeeded even if a child that it left running still holds a pipe.
	if process.ProcessState != nil && process.ProcessState.Success() {
		return nil
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	if text := strings.TrimSpace(strings.ToValidUTF8(string(message), "\uFFFD")); text != "" {
		return fmt.Errorf("%w\n%s", err, text)
	}
	return err
}

// messageBuffer keeps the last maxMessage bytes that are written to it.
type messageBuffer []byte

func (m *messageBuffer) Write(data []byte) (int, error) {
	all := slices.Concat(*m, data)
	*m = all[max(0, len(all)-maxMessage):]
	return len(data), nil
}
