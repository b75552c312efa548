// Judge runs programs against the tests of a problem and reports their verdicts.
//
// Each command has a file, which parses flags, calls the packages that do the
// work and prints. The manual is docs/run.md.
package main

import (
	"context"
	"errors"
	"os"
	"runtime/debug"

	"github.com/urfave/cli/v2"
)

func main() {
	ctx := watchSignals()
	err := execute(ctx, os.Args[1:])
	if errors.Is(err, errStopped) {
		err = nil
	} else if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	os.Exit(finish(err))
}

// commands lists every command. Its ArgsUsage is more than help: the number of
// arguments is checked against it, and the shell completes by it.
func commands() []*cli.Command {
	return []*cli.Command{
		runCommand(),
		listCommand(),
		showCommand(),
		printCommand(),
		newCommand(),
		verifyCommand(),
		exportCommand(),
		stressCommand(),
		formatCommand(),
		strengthenCommand(),
		gradeCommand(),
		serveCommand(),
		contestCommand(),
		courseCommand(),
		submitCommand(),
		workerCommand(),
		doctorCommand(),
		completionCommand(),
	}
}

func execute(ctx context.Context, args []string) error {
	root := &cli.Command{
		Name:        "judge",
		Usage:       "judge programs against the tests of a problem, in a sandbox",
		UsageText:   "judge COMMAND [flags] [arguments]",
		Subcommands: commands(),
		Flags:       []cli.Flag{cli.VersionFlag},
	}
	if len(args) > 0 && args[0] == completeCommand {
		return complete(root, args[1:])
	}
	if len(args) == 1 && args[0] == manualCommand {
		return printText(manualPage(root))
	}
	args, err := normalise(root, args)
	if err != nil {
		return err
	}
	configureCommands(root.Subcommands)
	app := &cli.App{
		Name:      root.Name,
		HelpName:  root.Name,
		Usage:     root.Usage,
		UsageText: root.UsageText,
		Version:   version(),
		Commands:  root.Subcommands,
		// The library would split values on commas, and choose exit codes itself.
		DisableSliceFlagSeparator: true,
		ExitErrHandler:            func(*cli.Context, error) {},
		OnUsageError:              onUsageError,
	}
	return app.RunContext(ctx, args)
}

// configureCommands stops the library from treating an argument named h or help as a command, and from
// printing help on stdout after a usage error. It also makes every command apply --encoding.
func configureCommands(commands []*cli.Command) {
	for _, c := range commands {
		c.HideHelpCommand = true
		c.OnUsageError = onUsageError
		c.Before = applyEncoding
		configureCommands(c.Subcommands)
	}
}

func onUsageError(_ *cli.Context, err error, _ bool) error { return invalid(err) }

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
