package record

import (
	"slices"

	"github.com/hookcert/hookcert/internal/wording"
)

// The faults that a receiver meets while it waits behind lock-user.
const (
	LockCancelled    Fault = "lock-cancelled"
	LockDisconnected Fault = "lock-disconnected"
	LockDeadlocked   Fault = "lock-deadlocked"
	LockKept         Fault = "lock-kept"
	LockRival        Fault = "lock-rival"
)

// IsLock says whether the fault needs lock-user.
func (f Fault) IsLock() bool {
	return slices.Contains([]Fault{LockCancelled, LockDisconnected, LockDeadlocked, LockKept, LockRival}, f)
}

// FailsWrites says whether the fault always makes a write to storage fail.
func (f Fault) FailsWrites() bool { return f != Kill && f != LockKept && f != LockRival }

// Stood says what happens to a receiver that meets a fault of the lock, as in "its connection is lost".
func (f Fault) Stood() wording.Message { return wording.Say("stood." + string(f)) }
