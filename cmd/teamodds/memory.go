package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// bytesPerCore is the memory in which an ordinary question is answered.
const bytesPerCore = 120 << 20

// limitMemory has garbage collected before it takes the program past its usual memory. The largest missions keep
// more than that, and a fixed limit would have them do little but collect. So it is set again after each collection.
func limitMemory() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	usual := int64(max(runtime.GOMAXPROCS(0), 2)) * bytesPerCore
	debug.SetMemoryLimit(max(usual, int64(live[0].Value.Uint64())*3/2))
	// The next collection frees this. It holds a pointer so that it is not packed with other tiny objects.
	runtime.AddCleanup(new(*int), func(struct{}) { limitMemory() }, struct{}{})
}
