/** The log of what operators changed. An operation that changes something calls {@code AuditLog.record}. */
package dev.barid.infra.audit;
