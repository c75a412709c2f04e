package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"github.com/prometheus/procfs"
)

// Memory is read from /proc. Where there is none it is zero, which the report gives as not measured.

const memoryPoll = 50 * time.Millisecond

// peakMemory is the most that a live process has held resident.
func peakMemory(pid int) int64 {
	process, err := procfs.NewProc(pid)
	if err != nil {
		return 0
	}
	status, _ := process.NewStatus()
	return int64(status.VmHWM)
}

// watchFamily raises peak to the most that a process and its descendants, except Postgres, hold at once.
func watchFamily(peak *int64) func(pid int) (stop func()) {
	return func(pid int) func() {
		done := make(chan struct{})
		var watching sync.WaitGroup
		watching.Go(func() {
			for {
				*peak = max(*peak, familyMemory(pid), peakMemory(pid))
				select {
				case <-done:
					return
				case <-time.After(memoryPoll):
				}
			}
		})
		return func() { close(done); watching.Wait() }
	}
}

func familyMemory(root int) int64 {
	processes, _ := procfs.AllProcs()
	children, resident := map[int][]int{}, map[int]int64{}
	for _, process := range processes {
		if stat, err := process.Stat(); err == nil && stat.Comm != "postgres" {
			children[stat.PPID] = append(children[stat.PPID], stat.PID)
			resident[stat.PID] = int64(stat.ResidentMemory())
		}
	}
	var total int64
	for family := []int{root}; len(family) > 0; family = append(family[1:], children[family[0]]...) {
		total += resident[family[0]]
	}
	return total
}

// folderSize skips files that vanish meanwhile, as an index's do when it merges.
func folderSize(dir string) int64 {
	var total int64
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
		if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() {
			total += info.Size()
		}
		return nil
	})
	return total
}

func hardware() string {
	text := fmt.Sprintf("%s/%s, %d cores", runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0))
	proc, err := procfs.NewDefaultFS()
	if err != nil {
		return text
	}
	if cpus, err := proc.CPUInfo(); err == nil && len(cpus) > 0 && cpus[0].ModelName != "" {
		text += " of " + cpus[0].ModelName
	}
	if memory, err := proc.Meminfo(); err == nil && memory.MemTotalBytes != nil {
		text += fmt.Sprintf(", %.0f GB of memory", float64(*memory.MemTotalBytes)/1e9)
	}
	return text
}
