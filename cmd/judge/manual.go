package main

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"
)

// manualCommand prints the manual page judge(1), for "make dist". The library's own page would leave out the
// commands' arguments and descriptions.
const manualCommand = "__manual"

const manualEnd = `.SH EXIT STATUS
.TP
%d
Success.
.TP
%d
A verdict or a check failed.
.TP
%d
Bad usage or input.
.TP
%d
The judge itself failed.
.SH SEE ALSO
The full manual starts at \fI/usr/share/doc/judge/README.md\fR.
`

// roffEscaper keeps text literal, so that a command copied from the page works.
var roffEscaper = strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "`", `\(ga`, `"`, `\(dq`, "~", `\(ti`)

// manualPage describes the commands in roff.
func manualPage(root *cli.Command) string {
	var page strings.Builder
	fmt.Fprintf(&page, ".TH JUDGE 1 \"\" \"judge %s\"\n.nh\n.ad l\n", roffEscaper.Replace(version()))
	fmt.Fprintf(&page, ".SH NAME\n%s \\- %s\n", root.Name, roffEscaper.Replace(root.Usage))
	fmt.Fprintf(&page, ".SH SYNOPSIS\n%s.SH COMMANDS\n", roffLine(root.UsageText))
	writeManualSections(&page, root.Name, root.Subcommands)
	fmt.Fprintf(&page, manualEnd, exitOK, exitFailed, exitInvalid, exitJudgeError)
	return page.String()
}

func writeManualSections(page *strings.Builder, parent string, commands []*cli.Command) {
	for _, command := range commands {
		path := parent + " " + command.Name
		fmt.Fprintf(page, ".SS %s\n", roffEscaper.Replace(strings.TrimSpace(path+" "+command.ArgsUsage)))
		page.WriteString(roffLine(strings.ToUpper(command.Usage[:1]) + command.Usage[1:] + "."))
		for paragraph := range strings.SplitSeq(command.Description, "\n\n") {
			page.WriteString(roffParagraph(paragraph))
		}
		for _, flag := range command.VisibleFlags() {
			names, usage, _ := strings.Cut(flag.String(), "\t")
			fmt.Fprintf(page, ".TP\n\\fB%s\\fR\n%s", roffEscaper.Replace(names), roffLine(usage))
		}
		writeManualSections(page, path, command.Subcommands)
	}
}

// roffParagraph lets prose be wrapped anew, and keeps the lines of text that is indented or set in columns.
func roffParagraph(text string) string {
	if text == "" {
		return ""
	}
	var lines strings.Builder
	for line := range strings.SplitSeq(text, "\n") {
		lines.WriteString(roffLine(line))
	}
	if strings.Contains(text, "  ") {
		return ".PP\n.nf\n" + lines.String() + ".fi\n"
	}
	return ".PP\n" + lines.String()
}

// roffLine starts with an empty character, as roff reads a line that starts with a dot as a request.
func roffLine(text string) string {
	return `\&` + roffEscaper.Replace(text) + "\n"
}
