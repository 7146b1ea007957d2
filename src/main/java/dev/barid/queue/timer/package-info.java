/** What happens when time passes: due timers and lapsed leases go to their handlers, and idle lanes with work are woken. */
package dev.barid.queue.timer;
