/** Helpers that e-mail providers share: sender addresses, status codes and the causes of bounces. */
package dev.barid.provider.support.email;
