/**
 * Who may call what: API keys and inbox tokens on the public port, and operators' logins, roles and sessions on the
 * management port. A rule for a new management path goes into {@code ManagementSecurity}.
 */
package dev.barid.api.auth;
