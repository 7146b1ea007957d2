/**
 * Heap budgets in bytes, which make large requests and messages wait instead of exhausting the heap. A new budget or
 * large cache takes its size from {@code HeapShare}.
 */
package dev.barid.infra.memory;
