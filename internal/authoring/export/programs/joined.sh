#!/bin/sh
# Runs several input validators as one.
#
# Usage: run [GROUP] < INPUT
#
# Without GROUP it checks the rules of no group in particular.
here=$(dirname "$0")
input=$(mktemp) || exit 1
trap 'rm -f "$input"' EXIT
cat >"$input" || exit 1

# check CODES PROGRAM ARGUMENT... returns only if the program exits with one of the codes.
check() {
	valid=$1
	shift
	"$@" <"$input"
	case ,$valid, in
	*,$?,*) ;;
	*) exit 43 ;;
	esac
}

case $* in
# CASES
*)
	echo "unknown group: $*" >&2
	exit 1
	;;
esac
exit 42
