#!/bin/sh
# Runs testlib programs by the ICPC protocol.
#
# Usage: run INPUT ANSWER FEEDBACK_DIR [WORTH] [ARGUMENT...]
#
# Where the programs give scores, WORTH is the test's points. As =POINTS it is
# also the score of any accepted output.
here=$(dirname "$0")
input=$1 answer=$2 feedback=$3
shift 3
scored=false refuses_points=false worth=1
# WORTH
score=${worth#=}
output=$feedback/team.out
message=$feedback/judgemessage.txt
trap 'rm -f "$output"' EXIT
# An interactor then meets the end of its input, and rejects, where it would have died.
trap '' PIPE
: >"$output"

# award NUMBER IS_PERCENT rejects an output that earns too little, and else sets the score.
award() {
	if $refuses_points; then
		echo "The source showed no call of quitp or _pc, so this package expects no points." >>"$message"
		exit 1
	fi
	earned=$(awk -v n="$1" -v percent="$2" -v worth="${worth#=}" -v scored=$scored 'BEGIN {
		if (n !~ /^[0-9.]+([eE][-+]?[0-9]+)?$/ || percent == "true" && n + 0 > 100) exit 1
		if (n + 0 == 0 || percent == "true" && scored == "false" && n + 0 < 100) exit 43
		printf "%.12g", percent == "true" ? n / 100 * worth : n
	}') || exit
	[ "$worth" != "${worth#=}" ] || score=$earned
}

# step POINTS_ARE_PERCENT PROGRAM ARGUMENT... returns only if the program accepts.
step() {
	percent=$1
	shift
	"$@" 2>"$message"
	code=$?
	exec </dev/null >/dev/null
	partial=$(sed -n '1s/^partially correct (\([^ )]*\)).*/\1/p' "$message")
	if [ -n "$partial" ]; then
		award "$partial" true
		return
	fi
	case $code in
	0) ;;
	7) award "$(sed -n '1s/^points \([^ ]*\).*/\1/p' "$message")" "$percent" ;;
	1 | 2 | 4 | 8)
		# Python exits with 1 when it crashes.
		if grep -q '^Traceback (most recent call last)' "$message"; then
			exit 1
		fi
		exit 43
		;;
	*) exit 1 ;;
	esac
}

# STEPS
if $scored; then
	echo "$score" >"$feedback/score.txt"
fi
exit 42
