package store

import "context"

// Room holds the records of balloons and printouts.
type Room struct{}

func (db *DB) loadRoom(context.Context, *Room) error { return nil }
